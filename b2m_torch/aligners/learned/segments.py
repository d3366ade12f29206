"""Joins spans into segments, each with its confidence and its paragraphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from torch import Tensor

from b2m_torch.aligners.cuts import strongest_cuts
from b2m_torch.aligners.learned.model import ChapterScores
from b2m_torch.cues.grid import Grid
from b2m_torch.story import Segment

SPANS_PER_SEGMENT, LEAST_SPANS_PER_SEGMENT = 7, 3
ALTERNATIVES, LEAST_ALTERNATIVE = 3, 0.02
REACH = 10  # In paragraphs.


def decode(grid: Grid, probabilities: Tensor, best: ChapterScores) -> list[Segment]:
    """Give each span its most probable column of ``probabilities`` (spans, chapters + 1)."""
    chapters = [*range(1, probabilities.shape[1]), None]
    columns = probabilities.argmax(1)
    runs = list(_runs(grid, columns.tolist()))
    sources = _Sources(grid, best, columns.clamp(max=len(chapters) - 2))

    owner = grid.indices(index for index, run in enumerate(runs) for _ in run)
    lengths = probabilities.new_tensor([span.length for span in grid.spans])
    means = probabilities.new_zeros(len(runs), len(chapters))
    means.index_add_(0, owner, probabilities * lengths[:, None])
    ranked = (means / means.sum(1, keepdim=True)).sort(descending=True, stable=True)
    odds, choices = (each[:, : ALTERNATIVES + 1].tolist() for each in ranked)

    segments = []
    for run, (confidence, *other_odds), (column, *others) in zip(runs, odds, choices, strict=True):
        first, last, chapter = grid.spans[run[0]], grid.spans[run[-1]], chapters[column]
        start, end = sources.paragraphs(run, chapter) if chapter else (None, None)
        alternatives = tuple(
            (chapters[other], round(probability, 3))
            for other, probability in zip(others, other_odds, strict=True)
            if probability >= LEAST_ALTERNATIVE
        )
        where = first.episode, first.start, last.end
        segments.append(Segment(*where, chapter, round(confidence, 3), start, end, alternatives))
    return segments


def _runs(grid: Grid, columns: Sequence[int]) -> Iterator[range]:
    """Spans of one chapter and one scene. Where no scenes are known, long pauses part them."""
    rhythm = grid.rhythm
    scenes = accumulate(rhythm.new_scene.tolist(), initial=0.0)
    pauses = (rhythm.silence + 10 * rhythm.heading).tolist()
    for _, group in groupby(enumerate(zip(columns, scenes, strict=True)), key=lambda each: each[1]):
        first, *rest = (index for index, _ in group)
        stop = first + len(rest) + 1
        inside = pauses[first : stop - 1] if grid.scenes[first] is None else []
        cuts = strongest_cuts(inside, SPANS_PER_SEGMENT, LEAST_SPANS_PER_SEGMENT)
        edges = [first, *(first + cut for cut in cuts), stop]
        yield from (range(start, end) for start, end in pairwise(edges))


class _Sources:
    """Where in its chapter each span lies: at its matched lines, or else at its best passage."""

    def __init__(self, grid: Grid, best: ChapterScores, columns: Tensor) -> None:
        self._grid = grid
        self._scores, self._passages = (
            each.gather(1, columns[:, None]).squeeze(1).tolist() for each in best
        )
        dialog, spans = grid.evidence.dialog, grid.span_of_line.tolist()
        self._matched: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for line, index in zip(
            dialog.table.line.tolist(), dialog.table.source.tolist(), strict=True
        ):
            source = dialog.sources[index]
            self._matched[spans[line], source.chapter].append(source.paragraph)

    def paragraphs(self, run: range, chapter: int) -> tuple[int, int]:
        """The first and the last; with no evidence at all, the whole chapter's."""
        found = [paragraph for span in run for paragraph in self._matched[span, chapter]]
        scored = sorted((s for s in run if self._scores[s]), key=lambda s: -self._scores[s])
        for span in scored:
            passage = self._grid.passages[self._passages[span]]
            own = passage.first_paragraph, passage.last_paragraph
            # Without a matched line, only a likely passage near the others counts.
            if not found or (
                self._scores[span] > 0
                and not self._matched[span, chapter]
                and min(found) - REACH <= own[1]
                and own[0] <= max(found) + REACH
            ):
                found += own
        found = found or [1, len(self._grid.story.book.chapters[chapter - 1].paragraphs)]
        return min(found), max(found)
