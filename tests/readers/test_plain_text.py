import pytest

from b2m_torch.errors import InputError
from b2m_torch.readers.plain_text import read_text

TEXT = "“The café won’t open,” she said.\nHow naïve.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, ending):
    path = tmp_path / "text.txt"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path, 1000) == TEXT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(range(256)), "not a text file"),
        (b"a" * 1001, "over the limit"),
    ],
)
def test_bad_files(tmp_path, content, message):
    path = tmp_path / "text.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"text.txt: .*{message}"):
        read_text(path, 1000)


def test_accents_are_composed_and_control_characters_go(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("The cafe\u0301 is \x1b[32mopen\x1b[0m.\n\ufeffCome in.\x1a", "utf-8")
    assert read_text(path, 1000) == "The café is open.\nCome in."
