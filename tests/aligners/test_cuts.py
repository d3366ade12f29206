from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from b2m_torch.aligners.cuts import dialog_cuts, scene_spans, strongest_cuts
from b2m_torch.story import Direction, Episode, Label, Line, Scene


def edges(spans):
    return [(span.start, span.end) for span in spans]


@given(st.lists(st.integers(0, 3), max_size=200), st.integers(2, 20), st.integers(1, 2))
def test_pieces_are_neither_tiny_nor_huge(strengths, usual, least):
    cuts = [0, *strongest_cuts(strengths, usual, least), len(strengths) + 1]
    sizes = [end - start for start, end in pairwise(cuts)]
    assert len(sizes) == 1 or min(sizes) >= least
    assert max(sizes) <= 3 * usual


def test_dialog_is_cut_in_the_middle_of_its_longest_silence():
    lines = tuple(Line(1, start, start + 1, "Yes.") for start in (0, 2, 4, 15, 17, 20))
    assert dialog_cuts(Episode(1, lines=lines), usual=3, least=1) == [10]


def test_a_heading_outweighs_any_silence():
    lines = tuple(Line(1, start, start + 1, "Yes.") for start in (1, 3, 8, 40, 42, 44))
    play = Episode(1, False, lines, directions=(Direction(1, 5, 6, "ACT II", "heading"),))
    assert dialog_cuts(play, usual=3, least=1) == [5]


def test_gaps_overlaps_and_corrections_all_leave_the_episode_covered():
    scenes = Scene(1, 10, 30), Scene(1, 20, 25), Scene(1, 30.5, 50), Scene(1, 70, 90)
    spans = scene_spans(Episode(1, scenes=scenes), [Label(1, 75, 500, 3), Label(2, 1, 2, 3)])
    assert edges(spans) == list(pairwise([0, 10, 20, 30.5, 50, 70, 75, 90]))
