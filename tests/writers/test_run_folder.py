import json
import subprocess
import sys
from dataclasses import replace
from xml.etree.ElementTree import parse

import pytest

import b2m_torch
from b2m_torch.errors import OutputError
from b2m_torch.story import Episode, FaceTrack, Segment, Span
from tests.handmade import book_of, run_of


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    b2m_torch.align("demo", method="paper", out=folder)
    return folder


def scenes_of(chart):
    return {each.get("data-scene") for each in parse(chart).iter()} - {None}


def test_a_series_has_its_charts(demo):
    assert len(scenes_of(demo / "chart.svg")) == 22
    assert len(scenes_of(demo / "charts/episode-02.svg")) == 11
    assert "Bettany Varrow" in (demo / "charts/book.svg").read_text()
    assert (demo / "chart.json").read_text() == b2m_torch.Run.load(demo).chart().json()


def test_scripts_can_read_the_differences(demo):
    assert json.loads((demo / "differences.json").read_text())["cut_chapters"] == [4]


def test_a_film_replaces_the_charts_of_a_series(demo, tmp_path):
    b2m_torch.Run.load(demo).save(tmp_path)
    film = Episode(1, shots=(Span(1, 0, 9),))
    run_of(book_of(["Rain."]), [film], [Segment(1, 0, 9, 1)]).save(tmp_path)
    assert {path.name for path in tmp_path.rglob("*.svg")} == {"chart.svg", "alignment.svg"}


def test_a_comparison_does_not_replace_a_picture_of_a_run(demo):
    with pytest.raises(OutputError, match="belongs to a run"):
        b2m_torch.compare(demo, demo, out=demo / "alignment.svg")


def test_face_tracks_are_listed(demo, tmp_path):
    run = b2m_torch.Run.load(demo)
    first, second = run.story.episodes
    seen = replace(second, tracks=(FaceTrack(2, 1, 3.5, 7, "Ida Varrow", 0.5),))
    replace(run, story=replace(run.story, episodes=(first, seen))).save(tmp_path)
    assert (tmp_path / "tracks.csv").read_text().splitlines()[1] == "2,7,1,3.5,Ida Varrow,0.5"
    assert not (demo / "tracks.csv").exists()


def test_a_loaded_run_gives_the_same_report_without_torch(demo, tmp_path):
    script = (
        "import sys, b2m_torch; run = b2m_torch.Run.load(sys.argv[1]); run.save(sys.argv[2]);"
        "b2m_torch.compare(run, run); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, demo, tmp_path], check=True)
    assert (tmp_path / "report.html").read_bytes() == (demo / "report.html").read_bytes()
