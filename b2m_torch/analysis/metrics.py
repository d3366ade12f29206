"""The measures of the paper: accuracy, and precision and recall of "not in the book"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from b2m_torch.spans import locate, overlap, overlapping
from b2m_torch.story import Label, Segment, Span

Votes = defaultdict[int | None, float]
"""How many shots, or how much time, the labels give to each chapter."""

_NO_PART_OF_THE_STORY = ("titles", "credits")


@dataclass(frozen=True, slots=True)
class Scores:
    """In percent. A figure is None where there is nothing to take a share of."""

    accuracy: float | None
    null_precision: float | None
    null_recall: float | None


class Reference:
    """Labels, weighed by shots in episodes that have them and else by length.

    Without shots, rows noted as titles or credits don't count. Nor do episodes that the spans
    lack; within an episode, what the spans fail to cover counts as wrong.
    """

    def __init__(self, labels: Sequence[Label], spans: Sequence[Span], shots: Sequence[Span] = ()):
        self.votes: list[Votes] = [defaultdict(float) for _ in spans]
        self.totals: Votes = defaultdict(float)
        index_of = {span: index for index, span in enumerate(spans)}
        for chapter, span, weight in _weighed(labels, spans, shots):
            self.totals[chapter] += weight
            if span is not None:
                self.votes[index_of[span]][chapter] += weight

    def score(self, chapters: Sequence[int | None]) -> Scores:
        """Score one chapter for each span."""
        answers = list(zip(chapters, self.votes, strict=True))
        right = sum(votes.get(chapter, 0) for chapter, votes in answers)
        called_null = [votes for chapter, votes in answers if chapter is None]
        rightly_null = sum(votes.get(None, 0) for votes in called_null)
        return Scores(
            _percent(right, sum(self.totals.values())),
            _percent(rightly_null, sum(sum(votes.values()) for votes in called_null)),
            _percent(rightly_null, self.totals[None]),
        )

    def best_possible(self) -> list[int | None]:
        """The chapter that most of each span is labelled with: the paper's "scenes upper"."""
        return [max(votes, key=votes.__getitem__, default=None) for votes in self.votes]


def score(
    segments: Sequence[Segment], labels: Sequence[Label], shots: Sequence[Span] = ()
) -> Scores:
    return Reference(labels, segments, shots).score([segment.chapter for segment in segments])


def counted(labels: Sequence[Label], spans: Sequence[Span], shots: Sequence[Span]) -> list[Label]:
    """The labels that a score takes into account."""
    aligned, with_shots = {span.episode for span in spans}, {shot.episode for shot in shots}
    return [
        label
        for label in labels
        if label.episode in aligned
        and (label.episode in with_shots or label.note.casefold() not in _NO_PART_OF_THE_STORY)
    ]


def _weighed(
    labels: Sequence[Label], spans: Sequence[Span], shots: Sequence[Span]
) -> Iterator[tuple[int | None, Span | None, float]]:
    """Each labelled shot or stretch: its chapter, the span that holds it, and its weight."""
    labels = counted(labels, spans, shots)
    for label, span in zip(locate(shots, labels), locate(shots, spans), strict=True):
        if label is not None:
            yield labels[label].chapter, None if span is None else spans[span], 1
    with_shots = {shot.episode for shot in shots}
    for row in (row for row in labels if row.episode not in with_shots):
        shares = {span: overlap(row, span) for span in overlapping(row, spans)}
        yield from ((row.chapter, span, share) for span, share in shares.items())
        yield row.chapter, None, max(0.0, row.length - sum(shares.values()))


def _percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None
