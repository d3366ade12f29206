"""Small runs built from their parts, for tests of what is done with a run."""

import re

from b2m_torch.config import Settings
from b2m_torch.result import Counts, Pictures, Record
from b2m_torch.run import Run
from b2m_torch.story import Alignment, Book, Chapter, Paragraph, Quote, Story


def book_of(*chapters, titles=None):
    """Each chapter is a list of paragraphs. What stands in “ ” is direct speech."""

    def paragraph(text):
        return Paragraph(text, tuple(Quote(*m.span(1)) for m in re.finditer("“(.*?)”", text)))

    titles = titles or [f"Chapter {number}" for number in range(1, len(chapters) + 1)]
    numbered = enumerate(zip(titles, chapters, strict=True), start=1)
    return Book(
        "A Book",
        tuple(Chapter(n, title, tuple(map(paragraph, texts))) for n, (title, texts) in numbered),
    )


def run_of(book, episodes, segments, matches=(), cast=(), stills=(), inputs=(), fast=True):
    counts = Counts(len(book.chapters), 0, 0, len(matches))
    return Run(
        "handmade",
        Story(book, tuple(episodes), tuple(cast)),
        Alignment(tuple(segments), tuple(matches)),
        Record(tuple(inputs), Settings(fast=fast), "cpu", counts, {}),
        pictures=Pictures(tuple(stills)),
    )
