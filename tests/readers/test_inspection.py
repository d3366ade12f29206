import json
import subprocess
import sys

import pytest

from b2m_torch.readers.inspection import inspect_file

BOOK = "".join(
    f'{name}\n\nThe ferry was late again that morning.\n\n"We walk," {name.title()} said.\n\n'
    for name in ("ADA", "BEN", "ADA", "BEN")
)
SUBTITLES = "1\n00:00:01,000 --> 00:00:02,000\nADA: We walk.\n"


@pytest.mark.parametrize(
    ("name", "text", "kind", "key"),
    [
        ("tale.txt", BOOK, "book", "chapters"),
        ("tale.txt", SUBTITLES, "subtitles", "cues"),
        ("tale.txt", "ADA: We walk.\nBEN: No.\n", "transcript", "turns"),
        ("recaps/1.txt", "Ada walks.\n", "recap", "scenes"),
        ("a.csv", "start,end,chapter\n0,1,2\n", "table", "labels"),
        ("a.csv", "start,end\n0,1\n", "table", "scenes"),
        ("shots.csv", "start,end\n0,1\n", "table", "shots"),
        ("a.csv", "name,aliases\nAda,\n", "table", "cast"),
        ("a.csv", "name,within\nQuay,Town\n", "table", "places"),
    ],
)
def test_each_kind_is_recognised(b2m, tmp_path, name, text, kind, key):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    assert json.loads(b2m("inspect", path, "--json").stdout)[key]
    assert b2m("inspect", path).stdout.startswith(f"read as: {kind}\n")


def test_a_books_chapters_and_quotes(tmp_path):
    path = tmp_path / "tale.txt"
    path.write_text(BOOK)
    chapters = inspect_file(path).content["chapters"]
    assert [(each["title"], each["quotes"]) for each in chapters[:2]] == [
        ("ADA", ["We walk,"]),
        ("BEN", ["We walk,"]),
    ]
    assert inspect_file(path, kind="recap").kind == "recap"


@pytest.mark.parametrize("name", ["a.txt", "a.srt", "a.csv", "a.epub", "a.xlsx", "a.fountain"])
@pytest.mark.parametrize(
    "content", [None, b"", bytes(range(256))], ids=["missing", "empty", "binary"]
)
def test_bad_input_is_one_line(b2m, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = b2m("inspect", tmp_path / name)
    assert result.exit_code == 1
    assert result.stderr.count("\n") == 1
    assert name in result.stderr


def test_torch_is_not_imported(tmp_path):
    path = tmp_path / "a.srt"
    path.write_text(SUBTITLES)
    command = [sys.executable, "-X", "importtime", "-m", "b2m_torch", "inspect", path]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Ada (1)" in result.stdout
    assert " torch\n" not in result.stderr
