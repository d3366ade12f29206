"""Chapter titles for pictures, where the number is written already."""

from b2m_torch.readers.book.labels import label_of


def bare_title(title: str) -> str:
    """The "Bad Oil" of "Chapter 1. Bad Oil". It is empty for a heading that is only a number."""
    label = label_of(title) if title else None
    return label.title if label and label.rank in ("chapter", "bare") else title
