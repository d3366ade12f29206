import pytest

from b2m_torch.readers.book import read_book


@pytest.fixture
def read(tmp_path):
    """Save a text and read it as a book."""

    def save_and_read(text, name="book.txt", pattern=None):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return read_book([path], pattern)

    return save_and_read
