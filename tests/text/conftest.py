from importlib.resources import files

import pytest

from b2m_torch.readers.book import read_book
from b2m_torch.readers.book.quotes import mark_speech
from b2m_torch.story import Book, Chapter


@pytest.fixture(scope="session")
def demo_book():
    return read_book([files("b2m_torch") / "datasets" / "demo" / "book.txt"])


@pytest.fixture
def make_book():
    """A book from each chapter's text, one paragraph a line."""

    def make(*chapters):
        _, marked = mark_speech([[line.strip() for line in c.splitlines()] for c in chapters])
        return Book("", tuple(Chapter(n, "", each) for n, each in enumerate(marked, start=1)))

    return make
