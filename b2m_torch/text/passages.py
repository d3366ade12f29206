"""Runs of whole paragraphs, as the stretches of a book that are compared and searched."""

from collections.abc import Iterator
from dataclasses import dataclass

from b2m_torch.story import Book, Chapter


@dataclass(frozen=True, slots=True)
class Passage:
    """Whole paragraphs of one chapter, from the first to the last."""

    chapter: int
    first_paragraph: int
    last_paragraph: int
    text: str


def cut_passages(book: Book, words: float = float("inf")) -> tuple[Passage, ...]:
    """Cut each chapter into even passages of about so many words; by default, into one."""
    return tuple(passage for chapter in book.chapters for passage in _passages(chapter, words))


def _passages(chapter: Chapter, words: float) -> Iterator[Passage]:
    texts = [paragraph.text for paragraph in chapter.paragraphs]
    sizes = [paragraph.words for paragraph in chapter.paragraphs]
    total = sum(sizes)
    share = total / max(1, round(total / words))
    first, done, goal = 0, 0, share
    for index, size in enumerate(sizes):
        if index > first and done + size / 2 > goal:
            yield Passage(chapter.number, first + 1, index, "\n".join(texts[first:index]))
            first, goal = index, (round(done / share) + 1) * share
        done += size
    yield Passage(chapter.number, first + 1, len(texts), "\n".join(texts[first:]))
