"""Markdown. Paragraphs part as in plain text, since a novel's indents and dashes are no markup."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from b2m_torch.readers.book.formats.text import text_blocks
from b2m_torch.readers.book.manuscript import Manuscript, tidy

_METADATA = re.compile(r"---\n(\w+:.{0,5000}?)\n(?:---|\.\.\.)\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']?$""", re.MULTILINE)
_BLOCK_QUOTE = re.compile(r"^ {0,3}(?:> ?)+", re.MULTILINE)
_ATTRIBUTES = re.compile(r" *\{[#.-][^{}]*\}$|\[\^\w+\]")
_INLINE_MARKUP = re.compile(r"[*`\\\[<&]")


def read_markdown(path: Path, text: str, heading_pattern: re.Pattern[str] | None) -> Manuscript:
    """The blocks of a Markdown text, as they read once rendered."""
    title = ""
    if metadata := _METADATA.match(text):
        text = text[metadata.end() :]
        title = match[1] if (match := _TITLE.search(metadata[1])) else ""
    parser = MarkdownIt()
    blocks = text_blocks(_BLOCK_QUOTE.sub("", text), heading_pattern)
    for block in blocks:
        if block.level or "[^" in block.text:
            block.text = _ATTRIBUTES.sub("", block.text)
        if _INLINE_MARKUP.search(block.text):
            tokens = parser.parseInline(block.text)[0].children or []
            block.text = tidy(
                "".join(t.content for t in tokens if t.type in ("text", "code_inline"))
            )
    blocks = [block for block in blocks if block.text]
    outermost = [block for block in blocks if block.level == 1]
    if not title and len(outermost) == 1:
        title = outermost[0].text
    return Manuscript(path, title, blocks)
