"""Which chapters and passages an adaptation uses, and for how long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Literal

from b2m_torch.story import Alignment, Book, Chapter, Segment

Fate = Literal["adapted", "cut", "unreached"]

SHORTEST_CUT_PASSAGE = 250  # In words.
# An opening or an ending is beyond the adaptation's reach if it is this much of the book...
_LEAST_UNREACHED = 0.25
# ...and has under this much of the time that its words would earn. That leaves room for strays.
_SPARSE = 0.25


@dataclass(frozen=True, slots=True)
class ChapterUse:
    """``length`` is in seconds, or lines; ``screen_share`` is of all that comes from the book."""

    number: int
    title: str
    fate: Fate
    words: int
    length: float
    book_share: float
    screen_share: float


@dataclass(frozen=True, slots=True)
class CutPassage:
    chapter: int
    first_paragraph: int
    last_paragraph: int
    words: int


def invented_share(segments: Sequence[Segment]) -> float:
    invented = sum(segment.length for segment in segments if segment.chapter is None)
    return invented / (sum(segment.length for segment in segments) or 1)


def chapter_uses(book: Book, segments: Sequence[Segment]) -> tuple[ChapterUse, ...]:
    """Screen time against words for each chapter."""
    by_chapter = _by_chapter(segments)
    words = [sum(_paragraph_words(chapter)) for chapter in book.chapters]
    lengths = [sum(each.length for each in by_chapter[c.number]) for c in book.chapters]
    book_shares, screen_shares = _shares(words), _shares(lengths)
    reached = reach(book_shares, screen_shares)
    return tuple(
        ChapterUse(
            chapter.number,
            chapter.title,
            "adapted" if lengths[index] else "cut" if chapter.number in reached else "unreached",
            words[index],
            round(lengths[index], 3),
            book_shares[index],
            screen_shares[index],
        )
        for index, chapter in enumerate(book.chapters)
    )


def unused_passages(book: Book, alignment: Alignment) -> Iterator[CutPassage]:
    """Long passages that no scene draws on, in chapters whose scenes all have their paragraphs."""
    by_chapter = _by_chapter(alignment.segments)
    quoted: defaultdict[int, set[int]] = defaultdict(set)
    for match in alignment.matches:
        quoted[match.source.chapter].add(match.source.paragraph)
    for chapter in book.chapters:
        scenes = by_chapter[chapter.number]
        ranges = [
            range(each.first_paragraph, (each.last_paragraph or each.first_paragraph) + 1)
            for each in scenes
            if each.first_paragraph
        ]
        if scenes and len(ranges) == len(scenes):
            yield from _long_gaps(chapter, quoted[chapter.number].union(*ranges))


def _long_gaps(chapter: Chapter, used: set[int]) -> Iterator[CutPassage]:
    words = dict(enumerate(_paragraph_words(chapter), start=1))
    for is_used, run in groupby(words, key=used.__contains__):
        numbers = list(run)
        size = sum(words[number] for number in numbers)
        if not is_used and size >= SHORTEST_CUT_PASSAGE:
            yield CutPassage(chapter.number, numbers[0], numbers[-1], size)


def reach(book_shares: Sequence[float], screen_shares: Sequence[float]) -> range:
    """The numbers of the chapters that the adaptation sets out to tell."""
    count = len(book_shares)
    if not any(screen_shares):
        return range(1, count + 1)
    opening = _sparse_opening(book_shares, screen_shares)
    ending = _sparse_opening(book_shares[::-1], screen_shares[::-1])
    return range(opening + 1, count - ending + 1)


def _sparse_opening(book_shares: Sequence[float], screen_shares: Sequence[float]) -> int:
    pairs = zip(book_shares, screen_shares, strict=True)
    shortfall = list(accumulate((_SPARSE * words - time for words, time in pairs), initial=0.0))
    count = shortfall.index(max(shortfall))
    return count if sum(book_shares[:count]) >= _LEAST_UNREACHED else 0


def _by_chapter(segments: Sequence[Segment]) -> defaultdict[int | None, list[Segment]]:
    groups: defaultdict[int | None, list[Segment]] = defaultdict(list)
    for segment in segments:
        groups[segment.chapter].append(segment)
    return groups


def _paragraph_words(chapter: Chapter) -> list[int]:
    return [len(paragraph.text.split()) for paragraph in chapter.paragraphs]


def _shares(amounts: Sequence[float]) -> list[float]:
    total = sum(amounts) or 1
    return [amount / total for amount in amounts]
