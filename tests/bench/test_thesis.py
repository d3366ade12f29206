import shutil

import pytest

from b2m_torch.bench.thesis import thesis_tables
from b2m_torch.bench.thesis.references import Measures, measure
from b2m_torch.readers.downloads import SHIPPED

RECAP = """\
On the wharf, Tomas Reed asks Holt for work and is hired at sixpence a day.
In the Lighthouse, Ida complains that the can is heavy. Tomas Varrow finds sea water in the oil.
"""
TRANSCRIPT = """\
TOMAS REED: Please, Captain, I heard you were short of a hand.
HOLT: Sixpence a day and all the biscuit you can break.
IDA: This can's too heavy, Grandfather.
TOMAS VARROW: Sea water. An inch of good oil on top.
"""
SUBTITLES = """\
1
00:00:01,000 --> 00:00:03,000
I heard you were short of a hand.

2
00:00:04,000 --> 00:00:06,000
Sixpence a day.

3
00:00:20,000 --> 00:00:22,000
(Gulls cry)

4
00:00:30,000 --> 00:00:32,000
This can's too heavy.

5
00:00:33,000 --> 00:00:35,000
Sea water.
"""
FILES = {
    "recaps/1.txt": RECAP,
    "transcripts/1.txt": TRANSCRIPT,
    "subtitles/1.srt": SUBTITLES,
    "places.csv": "name\nThe Wharf\nThe Lighthouse\n",
    "cast.csv": "name\nTomas Reed\nHolt\nIda\nTomas Varrow\nOdo\n",
    "expected-lines.csv": "start,end,turn\n1,3,1\n4,6,2\n20,22,\n30,32,3\n33,35,4\n",
    "expected-turns.csv": "turn,scene\n1,1\n2,1\n3,2\n4,2\n",
    "expected-scenes.csv": "scene,characters,location\n1,Tomas Reed;Holt;Odo,\n"
    "2,Ida;Tomas Varrow,lighthouse\n",
}


def test_measures_count_pairs_of_the_items_that_have_answers():
    found = {1: "ab", 2: "c", 9: "z"}
    assert measure(found, {1: "a", 2: "", 3: "de"}) == Measures(1 / 3, 1 / 3, 1 / 3)
    assert measure({}, {1: "a"}) == Measures(0, 0, 0)


def test_a_table_for_each_step_with_answers(b2m, tmp_path):
    for name, text in FILES.items():
        (tmp_path / "tiny" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tiny" / name).write_text(text)
    shutil.copy(SHIPPED / "demo" / "book.txt", tmp_path / "tiny")
    (tmp_path / "no-model.yaml").write_text("method: paper\ntranscripts: {spacy_model: xx_missing}")

    options = ("--data-root", tmp_path, "--fast", "--config", tmp_path / "no-model.yaml")
    result = b2m("thesis", "--dataset", "tiny", *options)
    tables = [[row.split() for row in table.splitlines()] for table in result.stdout.split("\n\n")]
    lines, turns, characters, locations = filter(None, tables)
    assert lines[2:] == [["DTW", "0.800", "1.000", "0.889"], ["b2m", "1.000", "1.000", "1.000"]]
    assert ["lemmas", "#2'", "-", "-", "-"] in turns
    assert "lemmas #2' is left out" in result.stderr
    assert turns[-1] == ["b2m", "1.000", "1.000", "1.000"]
    assert characters[-1] == ["b2m", "1.000", "0.800", "0.889"]
    assert locations[-1][2] == "1.000"


def test_a_dataset_without_answers_is_refused(b2m, tmp_path):
    result = b2m("thesis", "--dataset", "empty", "--data-root", tmp_path)
    assert result.exit_code == 1
    assert "expected-scenes.csv" in result.stderr


def test_the_recap_of_a_real_episode(data):
    # Without spaCy's model, since lemmatising the book is slow.
    config = {"method": "paper", "transcripts": {"spacy_model": "xx_missing"}}
    tables = thesis_tables("got-recap", data_root=data, fast=True, config=config)
    assert tables["Characters"]["b2m"].f >= 0.8
    assert tables["Locations"]["b2m"].f >= 0.8
    assert tables["Scenes to chapters"]["TF-IDF"].f == pytest.approx(0.41, abs=0.05)
