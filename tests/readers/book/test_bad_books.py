import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from b2m_torch.errors import InputError, SettingsError
from b2m_torch.readers.book import read_book
from b2m_torch.readers.book.formats import epub
from tests.readers.book.novels import quotes, write_epub

LOCK = '<encryption><CipherReference URI="a%20b/0.xhtml"/></encryption>'


def refusal(path, pattern=None):
    with pytest.raises(InputError) as caught:
        read_book([path], pattern)
    message = str(caught.value)
    assert message.startswith(str(path))
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("book.txt", None, "no such file"),
        ("book.epub", None, "no such file"),
        ("book.txt", b"", "empty"),
        ("book.txt", bytes(range(256)) * 20, "not a text file"),
        ("book.txt", b"* * *\n12\n", "no text"),
        ("book.txt", b"1\n00:00:01,000 --> 00:00:02,000\nHello.\n", "--subtitles"),
        ("book.txt", b"{\\rtf1 Hello.}", "convert it"),
        ("book.pdf", b"%PDF-1.4", "PDF books can't be read"),
        ("book.mobi", b"BOOKMOBI", "MOBI books can't be read"),
        ("book.docx", b"PK", "DOCX books can't be read"),
        ("book.epub", b"<html>404</html>", "not an EPUB"),
    ],
)
def test_files_that_are_no_book(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert cause in refusal(tmp_path / name)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"META-INF/encryption.xml": LOCK}, "DRM"),
        ({"META-INF/container.xml": None}, "lacks 'META-INF/container.xml'"),
        ({"a b/0.xhtml": None}, "lacks 'a b/0.xhtml'"),
        ({"a b/book.opf": "not markup"}, "a b/book.opf: this is not XML"),
        ({"a b/0.xhtml": "<img src='page.png'/>"}, "no text"),
    ],
)
def test_faulty_epubs(tmp_path, extra, cause):
    assert cause in refusal(write_epub(tmp_path / "book.epub", ["<p>Words.</p>"], extra=extra))


def test_an_epub_that_unpacks_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(epub, "MAX_UNPACKED_BYTES", 1_000_000)
    assert "limit of 1 MB" in refusal(write_epub(tmp_path / "book.epub", [" " * 400_000] * 3))


def test_damage_anywhere_in_an_epub_is_read_past_or_refused(tmp_path):
    path = write_epub(tmp_path / "book.epub", ["<p>Words.</p>"], [("One", "0.xhtml")])
    whole, refused = path.read_bytes(), 0
    places = range(0, len(whole), 3)
    for place in places:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x8D]) + whole[place + 1 :])
        try:
            assert read_book([path]).chapters
        except InputError:
            refused += 1
    assert refused > len(places) / 2


def test_faulty_patterns(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("Chapter 1\n\nIt rained.")
    assert "matches no line" in refusal(path, "Stave")
    with pytest.raises(SettingsError, match="not a regular expression"):
        read_book([path], "Chapter (")


def test_a_huge_sentence_and_a_thousand_like_lines(read):
    sentence = "and so on " * 5_000 + "for ever."
    book = read("\n".join(["Chapter 1", f'"{sentence}"', *['"No."'] * 1_000]))
    assert quotes(book.chapters[0]) == [sentence, *["No."] * 1_000]


LINES = ["Chapter 1", "Chapter 2", "I", "II", "3", "PART ONE", "PROLOGUE", "Epilogue", "CONTENTS"]
LINES += ["Appendix", "THE END", "MAUD", "TAM", "# A", "## 1", "---", "_", "", "Page 1", "T"]
LINES += ['"Go," said Maud.', "and a line that stops short of the end of its", "It rained. " * 20]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(LINES), max_size=40), st.sampled_from(["book.txt", "book.md"]))
def test_any_jumble_of_headings_gives_chapters(read, lines, name):
    book = read("\n".join([*lines, "It ended."]), name)
    assert [chapter.number for chapter in book.chapters] == list(range(1, len(book.chapters) + 1))
    assert all(chapter.paragraphs for chapter in book.chapters)
