"""Where a moment of the adaptation, or a paragraph of the book, lies across the page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from b2m_torch.story import Book, Span
from b2m_torch.text.wording import from_to, moment

_EPISODE_GAP = 5.0
_TICK_ROOM = 70.0
_SECONDS_PER_TICK = (1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000)
_LINES_PER_TICK = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))


class FilmAxis:
    """The episodes end to end, on one scale."""

    def __init__(self, episodes: Sequence[Span], left: float, width: float, timed: bool) -> None:
        self.episodes = episodes
        self.timed = timed
        self.right = left + width
        gap = min(_EPISODE_GAP, width / 10 / max(len(episodes), 1))
        total = sum(episode.length for episode in episodes)
        self._scale = (width - gap * (len(episodes) - 1)) / (total or 1)
        lefts = accumulate((each.length * self._scale + gap for each in episodes), initial=left)
        self._origins = {
            episode.episode: (episode, x) for episode, x in zip(episodes, lefts, strict=False)
        }

    def extent(self, span: Span) -> tuple[float, float] | None:
        """The left and right of the part of ``span`` that is within its episode, if any is."""
        if span.episode not in self._origins:
            return None
        episode, left = self._origins[span.episode]
        start, end = max(span.start, episode.start), min(span.end, episode.end)
        if start >= end:
            return None
        return (
            left + (start - episode.start) * self._scale,
            left + (end - episode.start) * self._scale,
        )

    def ticks(self) -> Iterator[tuple[float, str]]:
        """The start of each episode or, if there is only one, round moments within it."""
        if len(self.episodes) != 1:
            yield from ((x, f"Episode {number}") for number, (_, x) in self._origins.items())
            return
        [(episode, left)] = self._origins.values()
        steps = _SECONDS_PER_TICK if self.timed else _LINES_PER_TICK
        step = next((step for step in steps if step * self._scale >= _TICK_ROOM), None)
        for value in range(0, int(episode.end), step) if step else ():
            if value >= episode.start:
                yield left + (value - episode.start) * self._scale, moment(value, self.timed)

    def describe(self, span: Span) -> str:
        return from_to(span, self.timed, in_series=len(self.episodes) > 1)


class BookAxis:
    """The chapters end to end, each as wide as it has words."""

    def __init__(self, book: Book, left: float, width: float) -> None:
        counts = {
            chapter.number: [len(each.text.split()) or 1 for each in chapter.paragraphs] or [1]
            for chapter in book.chapters
        }
        scale = width / (sum(map(sum, counts.values())) or 1)
        self._edges: dict[int, list[float]] = {}
        for chapter, words in counts.items():
            self._edges[chapter] = list(accumulate((each * scale for each in words), initial=left))
            left = self._edges[chapter][-1]

    def __contains__(self, chapter: int | None) -> bool:
        return chapter in self._edges

    def extent(self, chapter: int, first: int = 1, last: int | None = None) -> tuple[float, float]:
        """The left and right of a chapter, or of its paragraphs ``first`` to ``last``."""
        edges = self._edges[chapter]
        count = len(edges) - 1
        return edges[min(first, count) - 1], edges[min(last or count, count)]
