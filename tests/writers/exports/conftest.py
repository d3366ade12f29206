import shutil
import subprocess

import pytest

from b2m_torch.story import Episode, Line, Scene, Segment
from tests.handmade import book_of, run_of

AWKWARD = [
    "<script>alert(1)</script> &amp; <b>x</b>",
    "=SUM(A1:A9); #1 = one",
    "00:00:01,000 --> 00:00:02,000 <!-- a --> b",
    "a | b || c !! d {{Delete}} [[Category:X]] ''e'' ~~~~ __TOC__ http://x.invalid",
    "*a* _b_ `c` [d](e) ~~f~~ $g$ {\\an8} \\N \\| Ünï 字 \\",
]


@pytest.fixture(params=AWKWARD)
def text(request):
    return request.param


@pytest.fixture
def awkward(text):
    """A film with the same awkward text as a title, a paragraph, a line, a name and a place."""
    book = book_of(["First.", text, "Third."], ["Cut."], titles=[f"On {text}", "Left Out"])
    lines = (Line(1, 1.0, 2.5, text, text), Line(1, 3661.25, 3662.0, "Nobody's line."))
    scenes = (Scene(1, 0, 60, (text,), text), Scene(1, 60, 3700))
    segments = [
        Segment(1, 0, 30, 1, 0.9, 2, 3),
        Segment(1, 30, 60, 1, 0.6),
        Segment(1, 60, 3700, None, 0.8),
    ]
    return run_of(book, [Episode(1, lines=lines, scenes=scenes)], segments)


@pytest.fixture
def exported(tmp_path):
    def export(run, to):
        [path] = run.export(to, tmp_path / "exports")
        return path

    return export


@pytest.fixture(scope="session")
def ffmpeg():
    """Run ffmpeg or ffprobe, and return what it prints."""
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")

    def run(*arguments, program="ffmpeg"):
        command = [program, "-v", "error", *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout

    return run
