"""How closely each moment is tied to each passage of the book."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from b2m_torch.analysis.search.bm25 import Floats
from b2m_torch.story import Book, Segment
from b2m_torch.text.passages import Passage, cut_passages

PASSAGE_WORDS = 120
# A passage outside the aligned paragraphs still counts for this share, as they may be misplaced.
ELSEWHERE = 0.5
REACH = 3.0  # In passages: how quickly a tie fades to that share.


class Prose:
    """The passages of the chapters that the segments come from, or may come from.

    There is a tie from ``owners[i]`` (a segment) to ``targets[i]`` (a passage) of ``strengths[i]``.
    """

    def __init__(self, book: Book, segments: Sequence[Segment]) -> None:
        used = {chapter for segment in segments for chapter, _ in _chapters(segment)}
        self.passages = [p for p in cut_passages(book, PASSAGE_WORDS) if p.chapter in used]
        by_chapter: dict[int, list[int]] = defaultdict(list)
        for index, passage in enumerate(self.passages):
            by_chapter[passage.chapter].append(index)

        owners: list[int] = []
        targets: list[int] = []
        strengths: list[float] = []
        for owner, segment in enumerate(segments):
            for chapter, probability in _chapters(segment):
                own = by_chapter[chapter]
                owners += [owner] * len(own)
                targets += own
                nearness = _nearness(segment, [self.passages[index] for index in own])
                strengths += (probability * (ELSEWHERE + (1 - ELSEWHERE) * n) for n in nearness)
        self.owners = np.array(owners, dtype=np.intp)
        self.targets = np.array(targets, dtype=np.intp)
        self.strengths = np.sqrt(strengths)  # Softened: the words of a query are evidence too.
        self._count = len(segments)

    def best(self, scores: Floats) -> Floats:
        """(segments,): from a score for each tie, the highest once weighed by its strength."""
        best = np.zeros(self._count)
        np.maximum.at(best, self.owners, self.strengths * scores)
        return best

    def best_passage(self, owner: int, scores: Floats) -> Passage | None:
        """The passage that gives a segment its ``best`` score, or else its nearest."""
        ties = np.flatnonzero(self.owners == owner).tolist()
        if not ties:
            return None
        tie = max(ties, key=lambda tie: (self.strengths[tie] * scores[tie], self.strengths[tie]))
        return self.passages[int(self.targets[tie])]


def _chapters(segment: Segment) -> Iterator[tuple[int, float]]:
    sure = 1.0 if segment.confidence is None else segment.confidence
    for chapter, probability in ((segment.chapter, sure), *segment.alternatives):
        if chapter is not None:
            yield chapter, probability


def _nearness(segment: Segment, passages: Sequence[Passage]) -> list[float]:
    """For a chapter's passages: 1 within the aligned paragraphs, and nearer 0 away from them."""
    first, last = segment.first_paragraph or 0, segment.last_paragraph or 0
    within = [
        index
        for index, each in enumerate(passages)
        if each.chapter == segment.chapter
        and each.last_paragraph >= first
        and each.first_paragraph <= last
    ]
    if not within:
        return [0.0] * len(passages)
    gaps = (max(0, within[0] - index, index - within[-1]) for index in range(len(passages)))
    return [math.exp(-gap / REACH) for gap in gaps]
