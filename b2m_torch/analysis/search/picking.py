"""From ranked moments to hits, so that one event takes one place in the list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from b2m_torch.analysis.search.moments import Moment
from b2m_torch.story import Span

LONGEST_SECONDS = 300.0
LONGEST_LINES = 200.0
# A neighbour is part of the same event if it has this share of the best moment's score.
NEARLY_AS_GOOD = 0.7


@dataclass(slots=True)
class Pick:
    """The moments from ``first`` to ``last``, around the ``best`` of them."""

    best: int
    first: int
    last: int

    def span(self, moments: Sequence[Moment]) -> Span:
        return Span(moments[self.best].episode, moments[self.first].start, moments[self.last].end)


def pick(
    ranked: Iterable[int], moments: Sequence[Moment], scores: Sequence[float], top: int
) -> list[Pick]:
    """The best ``top``. A moment beside a better one joins it, or is left out if of its segment."""
    picks: list[Pick] = []
    for index in ranked:
        beside = [each for each in picks if index in (each.first - 1, each.last + 1)]
        if host := next((each for each in beside if _may_join(each, index, moments, scores)), None):
            host.first, host.last = min(host.first, index), max(host.last, index)
        elif len(picks) >= top:
            break
        elif not any(_shares_segment(each, index, moments) for each in beside):
            picks.append(Pick(index, index, index))
    return picks


def _may_join(host: Pick, index: int, moments: Sequence[Moment], scores: Sequence[float]) -> bool:
    best, moment = moments[host.best], moments[index]
    length = moments[max(host.last, index)].end - moments[min(host.first, index)].start
    return (
        (moment.episode, moment.segment.chapter) == (best.episode, best.segment.chapter)
        and length <= (LONGEST_SECONDS if moment.timed else LONGEST_LINES)
        and scores[index] >= NEARLY_AS_GOOD * scores[host.best]
    )


def _shares_segment(other: Pick, index: int, moments: Sequence[Moment]) -> bool:
    return moments[index].segment in (moments[other.first].segment, moments[other.last].segment)
