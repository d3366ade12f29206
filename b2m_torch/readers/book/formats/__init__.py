"""One module for each kind of file. All give a ``Manuscript``."""

import re
from pathlib import Path

from b2m_torch.errors import InputError
from b2m_torch.readers.book.formats.furniture import without_furniture
from b2m_torch.readers.book.formats.gutenberg import without_licence
from b2m_torch.readers.book.formats.text import text_blocks
from b2m_torch.readers.book.manuscript import Manuscript
from b2m_torch.readers.plain_text import MEGABYTE, read_text
from b2m_torch.readers.subtitles import subtitle_format

MAX_TEXT_BYTES = 100 * MEGABYTE

_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
BOOK_SUFFIXES = (".txt", ".epub", *_MARKDOWN, *_HTML)

_OTHER_SUFFIXES = {".pdf", ".mobi", ".azw", ".azw3", ".kfx", ".doc", ".docx", ".odt", ".rtf"}
_OTHER_SUFFIXES |= {".fb2", ".djvu", ".lit", ".pages"}
_CONVERT = "convert it to EPUB or plain text, for instance with Calibre"


def read_manuscript(path: Path, heading_pattern: re.Pattern[str] | None) -> Manuscript:
    """The blocks of a book's file, without its licence, page numbers and running heads."""
    return without_furniture(without_licence(_read(path, heading_pattern)))


def _read(path: Path, heading_pattern: re.Pattern[str] | None) -> Manuscript:
    # The parsers of markup are imported on use: most books are plain text, and start-up counts.
    suffix = path.suffix.lower()
    if suffix in _OTHER_SUFFIXES and path.exists():
        raise InputError(path, f"{suffix[1:].upper()} books can't be read: {_CONVERT}")
    if suffix in (".epub", ".zip"):
        from b2m_torch.readers.book.formats.epub import read_epub

        return read_epub(path)
    text = read_text(path, MAX_TEXT_BYTES)
    _refuse_other_text(path, text)
    if suffix in _HTML:
        from b2m_torch.readers.book.formats.html import read_page

        return read_page(path, text)
    if suffix in _MARKDOWN:
        from b2m_torch.readers.book.formats.markdown import read_markdown

        return read_markdown(path, text, heading_pattern)
    return Manuscript(path, "", text_blocks(text, heading_pattern))


def _refuse_other_text(path: Path, text: str) -> None:
    if text.startswith(("%PDF", "{\\rtf")):
        raise InputError(path, f"this is a PDF or RTF file under another name: {_CONVERT}")
    if subtitle_format(text):
        raise InputError(path, "this is a subtitle file, not a book: give it with --subtitles")
