"""Finds the narrative paragraphs near confident matches, and ranks them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from b2m_torch.analysis.descriptions.marks import Kind, Mark, Marker
from b2m_torch.analysis.stretches import stretches_of
from b2m_torch.result import Result
from b2m_torch.spans import locate, overlapping
from b2m_torch.story import Line, Match, Paragraph, Span, Still
from b2m_torch.text.tokens import tokenize

PARAGRAPHS = 3
SHOTS = 5
SECONDS = 20.0  # Without shots. Five shots last 17 or 18 seconds in the paper's two adaptations.
LINES = 10.0  # Where nothing is timed.
LEAST_CONFIDENCE = 0.5
LEAST_WORDS = 10

_WEIGHTS: dict[Kind, float] = {"adjective": 2.0, "verb": 1.0, "character": 1.0}
# Added to a paragraph's length, so that a phrase of three marked words doesn't come first.
_WORDS_ADDED = 40


@dataclass(frozen=True, slots=True)
class Description(Span):
    """A paragraph of the book, and the stretch around the matched ``line`` that it may describe."""

    chapter: int
    paragraph: int
    score: float
    text: str
    marks: tuple[Mark, ...]
    line: Line
    frame: Still | None


class _Anchor(NamedTuple):
    """A confident match, and the unbroken stretch of its chapter that holds it."""

    match: Match
    confidence: float
    stretch: Span


def find_descriptions(result: Result) -> list[Description]:
    """Every description, the richest first. A paragraph is given once, at its nearest match."""
    nearest = _nearest_anchors(result)
    if not nearest:
        return []
    marker, chapters = Marker(result.story), result.story.book.chapters
    episodes = {episode.number: episode for episode in result.story.episodes}
    whole = {number: episode.span for number, episode in episodes.items()}
    found = []
    for (chapter, number), (match, confidence, stretch) in sorted(nearest.items()):
        paragraph, line = chapters[chapter - 1].paragraphs[number - 1], match.line
        if not _is_narrative(paragraph):
            continue
        episode, offset = episodes[line.episode], number - match.source.paragraph
        start, end = _around(line, episode.shots, SECONDS if episode.timed else LINES)
        span = Span(line.episode, max(start, stretch.start), min(end, stretch.end))
        marks = marker.marks(paragraph)
        score = confidence * _richness(paragraph, marks) / (1 + abs(offset) / (2 * PARAGRAPHS))
        moment = line.start if offset < 0 else line.end if offset > 0 else line.middle
        stills = stills_within(span, result.pictures.stills)
        # One long shot may have its still outside the span.
        stills = stills or stills_within(whole[line.episode], result.pictures.stills)
        found.append(
            Description(
                span.episode,
                round(span.start, 3),
                round(span.end, 3),
                chapter,
                number,
                round(score, 3),
                paragraph.text,
                marks,
                line,
                _nearest_still(stills, moment),
            )
        )
    return sorted(found, key=lambda description: -description.score)


def stills_within(span: Span, stills: Sequence[Still]) -> Sequence[Still]:
    """``stills`` are in order of episode and time."""
    first, last = (
        bisect_left(stills, (span.episode, time), key=lambda still: (still.episode, still.time))
        for time in (span.start, span.end)
    )
    return stills[first:last]


def _nearest_still(stills: Sequence[Still], moment: float) -> Still | None:
    return min(stills, key=lambda still: abs(still.time - moment), default=None)


def _nearest_anchors(result: Result) -> dict[tuple[int, int], _Anchor]:
    """By chapter and paragraph: the nearest anchor in reach and, of those, the best matched."""
    anchors = sorted(_anchors(result), key=lambda anchor: -anchor.match.score)
    nearest: dict[tuple[int, int], _Anchor] = {}
    for distance in range(PARAGRAPHS + 1):
        for anchor in anchors:
            source = anchor.match.source
            count = len(result.story.book.chapters[source.chapter - 1].paragraphs)
            for number in (source.paragraph - distance, source.paragraph + distance):
                if 1 <= number <= count:
                    nearest.setdefault((source.chapter, number), anchor)
    return nearest


def _anchors(result: Result) -> Iterator[_Anchor]:
    """The matches that pass the paper's threshold and that the alignment bears out."""
    stretches = stretches_of(result.segments)
    threshold = result.record.settings.paper.threshold
    matches = [match for match in result.alignment.matches if match.score >= threshold]
    for match, at in zip(matches, locate([m.line for m in matches], result.segments), strict=True):
        if at is not None and (segment := result.segments[at]).chapter == match.source.chapter:
            confidence = 1.0 if segment.confidence is None else segment.confidence
            if confidence >= LEAST_CONFIDENCE:
                yield _Anchor(match, confidence, overlapping(segment, stretches)[0])


def _around(line: Line, shots: Sequence[Span], reach: float) -> tuple[float, float]:
    at = bisect_right(shots, line.middle, key=lambda shot: shot.end)
    if at == len(shots) or line.middle < shots[at].start:
        return line.start - reach, line.end + reach
    return shots[max(0, at - SHOTS)].start, shots[min(at + SHOTS, len(shots) - 1)].end


def _is_narrative(paragraph: Paragraph) -> bool:
    """True if most of it, and at least a sentence's worth, is not direct speech."""
    words = len(tokenize(paragraph.text))
    spoken = sum(len(tokenize(paragraph.text[q.start : q.end])) for q in paragraph.quotes)
    return words - spoken >= max(LEAST_WORDS, spoken)


def _richness(paragraph: Paragraph, marks: Sequence[Mark]) -> float:
    """Weighted marks in ten words."""
    words = len(tokenize(paragraph.text))
    return 10 * sum(_WEIGHTS[mark.kind] for mark in marks) / (words + _WORDS_ADDED)
