"""Cuts a story into the small spans and passages among which the model finds its boundaries."""

from bisect import bisect
from collections.abc import Sequence

from b2m_torch.aligners.cuts import dialog_cuts, scene_cuts, tile
from b2m_torch.cues.grid import Evidence, Grid
from b2m_torch.story import Episode, Label
from b2m_torch.text.passages import cut_passages

LINES_PER_SPAN, LEAST_LINES_PER_SPAN = 4, 2
WORDS_PER_PASSAGE, LEAST_WORDS_PER_PASSAGE = 150, 30
# A short book gets shorter passages: one can stand out only from many.
ENOUGH_PASSAGES = 200


def fine_grid(evidence: Evidence, corrections: Sequence[Label] = ()) -> Grid:
    story = evidence.story
    spans = [span for each in story.episodes for span in tile(each, _cuts(each), corrections)]
    words = sum(p.words for c in story.book.chapters for p in c.paragraphs)
    length = min(max(words / ENOUGH_PASSAGES, LEAST_WORDS_PER_PASSAGE), WORDS_PER_PASSAGE)
    return Grid(evidence, spans, cut_passages(story.book, length))


def _cuts(episode: Episode) -> list[float]:
    """Where a scene starts in a pause, that is the pause's only cut."""
    middles = [line.middle for line in episode.lines]
    given = scene_cuts(episode.scenes)
    taken = {bisect(middles, cut) for cut in given}
    in_pauses = dialog_cuts(episode, LINES_PER_SPAN, LEAST_LINES_PER_SPAN)
    return given + [cut for cut in in_pauses if bisect(middles, cut) not in taken]
