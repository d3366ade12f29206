"""Cuts episodes into the spans that are aligned."""

from bisect import bisect, bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import ceil, inf
from typing import NamedTuple

from b2m_torch.story import Episode, Span

LINES_PER_SCENE = 20
LEAST_LINES_PER_SCENE = 6

# A shorter gap between two listed scenes is rounding, and no stretch of its own.
_LEAST_GAP = 2.0


class Pause(NamedTuple):
    """The silence before a line: where to cut it, how long it is, and if a heading lies in it."""

    at: float
    length: float
    has_heading: bool


def pauses(episode: Episode) -> list[Pause]:
    """The pause before each line but the first. It is cut at its heading, or else in half."""
    headings = [each.start for each in episode.directions if each.kind == "heading"]
    found = []
    ends = accumulate((line.end for line in episode.lines), max)
    for end, line in zip(ends, episode.lines[1:], strict=False):
        start = min(end, line.start)
        inside = headings[bisect_left(headings, start) : bisect(headings, line.start)]
        middle = (start + line.start) / 2
        at = inside[0] if inside else round(middle, 3) if episode.timed else ceil(middle)
        found.append(Pause(at, line.start - start, bool(inside)))
    return found


def strongest_cuts(strengths: Sequence[float], usual: float, least: int) -> list[int]:
    """Cut a row of items into pieces of about ``usual`` and at least ``least``.

    ``strengths`` lie between the items. Returns the index of each later piece's first item.
    """
    count = len(strengths) + 1
    edges = [0, count]
    # Among equal strengths, round positions win: that halves the pieces evenly.
    for index in sorted(range(1, count), key=lambda i: (strengths[i - 1], i & -i), reverse=True):
        after = bisect(edges, index)
        start, stop = edges[after - 1], edges[after]
        wanted = len(edges) - 1 < count / usual or stop - start > 3 * usual
        if wanted and min(index - start, stop - index) >= least:
            edges.insert(after, index)
    return edges[1:-1]


def dialog_cuts(episode: Episode, usual: float, least: int) -> list[float]:
    """Cut at headings and the longest pauses, into about ``usual`` lines and at least ``least``."""
    between = pauses(episode)
    strengths = [inf if pause.has_heading else pause.length for pause in between]
    return [between[index - 1].at for index in strongest_cuts(strengths, usual, least)]


def scene_cuts(scenes: Sequence[Span]) -> list[float]:
    """Cut where each scene starts, and where one ends well before the next."""
    ends = accumulate((scene.end for scene in scenes), max)
    starts = [scene.start for scene in scenes]
    followed = zip(ends, [*starts[1:], inf], strict=False)
    cuts = [*starts, *(end for end, start in followed if start - end >= _LEAST_GAP)]
    return [cut for cut in cuts if cut >= _LEAST_GAP]


def scene_spans(episode: Episode, corrections: Sequence[Span] = ()) -> list[Span]:
    """The episode's scenes, or else the pieces of its dialog between headings and long pauses."""
    cuts = scene_cuts(episode.scenes) or (
        dialog_cuts(episode, LINES_PER_SCENE, LEAST_LINES_PER_SCENE)
    )
    return tile(episode, cuts, corrections)


def tile(episode: Episode, cuts: Iterable[float], corrections: Sequence[Span] = ()) -> list[Span]:
    """Spans that cover the episode, cut at ``cuts`` and around each correction."""
    whole = episode.span
    pinned = (edge for c in corrections if c.episode == whole.episode for edge in (c.start, c.end))
    inside = {cut for cut in (*cuts, *pinned) if whole.start < cut < whole.end}
    edges = sorted({whole.start, *inside, whole.end})
    return [Span(episode.number, start, end) for start, end in pairwise(edges)]
