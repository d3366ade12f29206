import textwrap

import pytest

from b2m_torch.readers.recaps import read_recap

SCENES = [
    "At the quay, Ada waits for a ferry that does not come. She decides to walk the long way.",
    "On the road a guard stops her, and she talks her way past him with a forged letter.",
]
WRAPPED = [textwrap.fill(scene, 50) for scene in SCENES]
WIKITEXT = """{{Episode
|summary = Ada walks to town, and is stopped on the way there.
}}
==Plot==
[[File:Quay.jpg|thumb|[[Ada]] waits.]]
At the [[Marrow Quay|quay]], '''Ada''' waits for a ferry that does not come.<ref>Book 1.</ref> \
She decides to walk the long way.{{Cite|1}}

On the road a [[guard]] stops her, and she talks her way past him with a forged letter.
[[Category:Episodes]]"""


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("\n\n".join(SCENES), [(1, 2), (3, 4)]),
        ("\n".join(SCENES), [(1, 2), (2, 3)]),
        ("\n\n".join(WRAPPED), [(1, 3), (4, 6)]),
        ("\n".join(WRAPPED), [(1, 3), (3, 5)]),
        (f"Episode 1\n\n## Plot\n{SCENES[0]}[1]\n* * *\n{SCENES[1]}", [(4, 5), (6, 7)]),
        (f"1. {SCENES[0]}\n2. {SCENES[1]}\n", [(1, 2), (2, 3)]),
        (f"Plot[edit | edit source]\n{SCENES[0]}[note 1]\n{SCENES[1]}", [(2, 3), (3, 4)]),
        (WIKITEXT, [(6, 7), (8, 9)]),
    ],
)
def test_a_paragraph_is_a_scene(tmp_path, text, spans):
    path = tmp_path / "recap.txt"
    path.write_text(text)
    episode = read_recap(path, 2)
    assert (episode.number, episode.timed) == (2, False)
    assert [(each.kind, each.text) for each in episode.directions] == [("recap", s) for s in SCENES]
    assert [(each.start, each.end) for each in episode.directions] == spans


def test_real_recap(data):
    assert len(read_recap(data / "got-recap/recaps/s01e01.txt", 1).directions) == 35
