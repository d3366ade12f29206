"""The demo's files, saved again as other programs and people do, give the same alignment."""

import csv
import io
import re
import textwrap
from datetime import timedelta

import pysubs2
import pytest

import b2m_torch

RECAP = """Tomas Reed talks Captain Holt into taking him aboard while the crates are loaded.

Ida and her grandfather find sea water in the lamp oil, and don't know who has put it there.
"""


def table(text, separator, time):
    header, *rows = csv.reader(io.StringIO(text))
    is_time = [name in ("start", "end") for name in header]
    rows = [[time(c) if t else c for c, t in zip(row, is_time, strict=True)] for row in rows]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, lineterminator="\n")
    writer.writerows([["The Gannet Light"], [], [name.title() for name in header], *rows, [""] * 3])
    return saved.getvalue()


def on_windows(suffix, text):
    """A word processor's apostrophes, and a German spreadsheet."""
    if suffix == ".csv":
        text = table(text, ";", lambda seconds: seconds.replace(".", ","))
    return text.replace("'", "’").replace("\n", "\r\n").encode("cp1252")


def as_unicode_text(suffix, text):
    if suffix == ".csv":
        text = table(text, "\t", lambda seconds: timedelta(seconds=float(seconds)))
    return text.replace("\n", " \r\n").encode("utf-16")


def by_converters(suffix, text):
    """WebVTT, and hard-wrapped prose with straight quotes."""
    if suffix == ".srt":
        text = pysubs2.SSAFile.from_string(text).to_string("vtt")
    elif suffix == ".txt" and not text.startswith("["):
        lines = re.sub("[“”]", '"', text).split("\n")
        text = "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in lines)
    return text.rstrip().encode("utf-8-sig")


@pytest.mark.parametrize("resave", [on_windows, as_unicode_text, by_converters])
@pytest.mark.parametrize("with_scenes", [True, False])
def test_resaved_files_give_the_same_alignment(demo, resave, with_scenes):
    def aligned():
        run = b2m_torch.align(str(demo), fast=True)
        return run.segments, run.story.scenes, run.record.counts, run.evaluate()

    if not with_scenes:
        (demo / "scenes.csv").unlink()
        (demo / "recaps").mkdir()
        (demo / "recaps/s01e01.txt").write_text(RECAP)
    clean = aligned()
    for path in demo.rglob("*.*"):
        path.write_bytes(resave(path.suffix, path.read_text("utf-8")))
    assert aligned() == clean
