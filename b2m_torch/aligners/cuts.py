"""Cuts episodes into the spans that are aligned."""

from bisect import bisect, bisect_left, insort
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import ceil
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


def dialog_cuts(episode: Episode, usual: float, least: int) -> list[float]:
    """Cut at headings and the longest pauses, into about ``usual`` lines and at least ``least``."""
    lines, between = episode.lines, pauses(episode)

    def strength(index: int) -> tuple[bool, float, int]:
        # Among equal pauses, those at round positions win: that halves the pieces evenly.
        return between[index - 1].has_heading, between[index - 1].length, index & -index

    edges = [0, len(lines)]
    for index in sorted(range(1, len(lines)), key=strength, reverse=True):
        after = bisect(edges, index)
        wanted = len(edges) - 1 < len(lines) / usual or edges[after] - edges[after - 1] > 3 * usual
        if wanted and min(index - edges[after - 1], edges[after] - index) >= least:
            insort(edges, index)
    return [between[index - 1].at for index in edges[1:-1]]


def scene_cuts(scenes: Sequence[Span]) -> list[float]:
    """Cut where each scene starts, and where one ends well before the next."""
    ends = accumulate((scene.end for scene in scenes), max)
    starts = [scene.start for scene in scenes]
    followed = zip(ends, [*starts[1:], float("inf")], strict=False)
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
