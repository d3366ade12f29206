from pathlib import Path

import pytest

from b2m_torch.errors import B2MError, InputError
from b2m_torch.readers.dataset import find_sources


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make_files(*names):
        for path in map(Path, names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("text")

    make_files("novel.txt")
    return make_files


def pairs(sources):
    return {each.number: [file.name for file in each.files] for each in sources.episodes}


def test_a_dataset_folder(make):
    used = [
        "book/2.txt",
        "book/10.txt",
        "Subtitles/a.SRT",
        "video/a.mkv",
        "Cast.csv",
        "faces/Ada/1.jpg",
    ]
    junk = [
        "Subtitles/._a.srt",
        "Subtitles/notes.txt",
        "video/sample.mkv",
        "video/a.nfo",
        "book/README.md",
    ]
    make(*(f"data/tale/{name}" for name in used + junk))
    sources = find_sources(dataset="tale")
    assert (sources.name, sources.faces) == ("tale", Path("data/tale/faces"))
    assert sources.files == tuple(Path("data/tale", name) for name in used)
    assert find_sources(dataset="data/tale") == sources


def test_named_files_replace_the_datasets(make):
    make("data/tale/book.txt", "data/tale/book.epub", "data/tale/scenes.csv", "mine.csv")
    with pytest.raises(InputError, match="--book"):
        find_sources(dataset="tale")
    sources = find_sources(dataset="tale", book="novel.txt", scenes="mine.csv")
    assert (sources.files, sources.episodes) == ((Path("novel.txt"), Path("mine.csv")), ())


@pytest.mark.parametrize(
    "given", ["subs [x]", "subs [x]/*", "**/e*.srt", ["subs [x]/e10.srt", Path("subs [x]/e2.srt")]]
)
def test_files_folders_and_globs(make, given):
    make("subs [x]/e2.srt", "subs [x]/e10.srt", "subs [x]/Thumbs.db")
    assert pairs(find_sources(book="novel.txt", subtitles=given)) == {1: ["e2.srt"], 2: ["e10.srt"]}


@pytest.mark.parametrize(
    ("subtitles", "video", "expected"),
    [
        (["s01e03.srt"], [], {3: ["s01e03.srt"]}),
        (
            ["b.S01E02.srt", "a 1x05.srt"],
            ["Show.s1.e5.mkv"],
            {2: ["b.S01E02.srt"], 5: ["a 1x05.srt", "Show.s1.e5.mkv"]},
        ),
        (
            ["Show.Season01.Episode04.srt"],
            ["Season 1, Episode 4.mkv"],
            {4: ["Show.Season01.Episode04.srt", "Season 1, Episode 4.mkv"]},
        ),
        (["Film.AAC.5.1x264.srt"], [], {1: ["Film.AAC.5.1x264.srt"]}),
        (["s02e01.srt", "s01e09.srt"], [], {1: ["s01e09.srt"], 2: ["s02e01.srt"]}),
        (["s01e04.srt"], ["rip.1920x1080.mkv"], {4: ["s01e04.srt", "rip.1920x1080.mkv"]}),
        (
            ["Tale.Part.One.srt", "Tale.Part.Two.srt"],
            [],
            {1: ["Tale.Part.One.srt"], 2: ["Tale.Part.Two.srt"]},
        ),
    ],
)
def test_pairing(make, subtitles, video, expected):
    make(*subtitles, *video)
    assert pairs(find_sources(book="novel.txt", subtitles=subtitles, video=video)) == expected


@pytest.mark.parametrize(
    ("subtitles", "video", "message"),
    [
        (["s01e01.en.srt", "s01e01.fr.srt"], [], "same episode"),
        (["film.srt", "film.en.vtt"], [], "same episode"),
        (["s01e01.srt", "extras.srt"], [], "extras.srt: .* S01E02"),
        (["a.srt", "b.srt"], ["a.mkv"], "can't pair 1 video"),
    ],
)
def test_doubtful_pairings_are_refused(make, subtitles, video, message):
    make(*subtitles, *video)
    with pytest.raises(InputError, match=message):
        find_sources(book="novel.txt", subtitles=subtitles, video=video)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"dataset": "got"}, r"data/got/book.epub .* data/got/subtitles .* --dataset demo"),
        ({"dataset": "got", "book": "novel.txt"}, "put one subtitle file per episode"),
        ({"dataset": "farewell-to-arms"}, "standardebooks.org"),
        ({}, "--book .* --dataset demo"),
        ({"book": "novel.txt"}, "--subtitles"),
        ({"book": "novel.txt", "subtitles": "*.srt"}, "no such file"),
        ({"book": "novel.txt", "video": "."}, "no video there"),
        ({"book": "novel.txt", "scenes": "scenes.csv"}, "no such file"),
    ],
)
def test_what_is_missing_is_named(make, given, message):
    with pytest.raises(B2MError, match=message):
        find_sources(**given)
    assert not Path("data").exists()


def test_the_demo_is_shipped_and_yields_to_the_users_own(make):
    shipped = find_sources(dataset="demo")
    assert shipped.episodes
    assert shipped.labels.is_file()
    make("data/demo/book.txt", "data/demo/scenes.csv")
    assert find_sources(dataset="demo").book == (Path("data/demo/book.txt"),)
