"""What books, transcripts and recaps have in common as files."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from b2m_torch.errors import InputError
from b2m_torch.readers.plain_text import read_text
from b2m_torch.readers.subtitles import subtitle_format
from b2m_torch.text.sentences import ends_sentence

DOCUMENT_SUFFIXES = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages"),
    *(".mobi", ".azw", ".azw3", ".kfx", ".fb2", ".djvu", ".lit"),
)

_CONVERT = "convert it to plain text (or a book to EPUB), for instance with Calibre"
_WIDEST_MARGIN = 130
_BROKEN_SHARE = 0.02


def read_prose(path: Path, kind: str, max_bytes: int) -> str:
    """The text of a file given as a ``kind``, such as "book", unless it plainly isn't one."""
    if path.suffix.lower() in DOCUMENT_SUFFIXES and path.exists():
        raise InputError(path, f"{path.suffix[1:].upper()} {kind}s can't be read: {_CONVERT}")
    text = read_text(path, max_bytes)
    if text.startswith(("%PDF", "{\\rtf")):
        raise InputError(path, f"this is a PDF or RTF file under another name: {_CONVERT}")
    if subtitle_format(text):
        raise InputError(path, f"this is a subtitle file, not a {kind}: give it with --subtitles")
    return text


def is_hard_wrapped(lines: Sequence[str]) -> bool:
    """Whether sentences often run on from one line into the next."""
    broken = sum(
        0 < len(line) <= _WIDEST_MARGIN
        and following.lstrip()[:1].islower()
        and ":" not in following
        and not ends_sentence(line)
        for line, following in pairwise(lines)
    )
    return broken > _BROKEN_SHARE * sum(map(bool, lines))
