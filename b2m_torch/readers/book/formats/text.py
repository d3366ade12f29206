"""Plain text: a paragraph a line, or hard-wrapped with or without blank lines."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import quantiles

from b2m_torch.readers.book.formats.furniture import PAGE_NUMBER
from b2m_torch.readers.book.labels import is_title, label_of, role_of
from b2m_torch.readers.book.manuscript import SPEECH_STARTS, Block, is_finished, tidy

_FULL_LINE = 35  # characters; no book is wrapped narrower
_WRAPPED_SHARE = 0.3  # of full lines that stop in mid-sentence
_LONGEST_PARAGRAPH = 60  # wrapped lines; a text of longer runs doesn't part them by blank lines
_SHORT_LINE = 0.75  # of the width
_WIDEST = 200  # characters; a longer line was never wrapped
_PAGE_BREAK = 3  # blank lines that a form feed stands for

_PICTURE = re.compile(r"\[(?:Illustration|Footnote|Sidenote|Pg )(?:[^\[\]]|\[[^\[\]]*\]){0,2000}\]")
_ITALICS = re.compile(r"(?<![^\W_])_+(?=\S)|(?<=\S)_+(?![^\W_])")
_HASH_HEADING = re.compile(r"(#{1,6}) +(.*?[^\s#])[ #]*")
_RULE = re.compile(r"[-=]{3,}")
_LIST_ENTRY = re.compile(r"(?:\. ?\.|\s\s|\t)\s?\d+$")
_LEADERS = re.compile(r"(?: ?\.){2,} ?")
_SPLIT_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n([^\W\d_]+)")
_RUN_IN_HEADING = re.compile(
    r"^[ \t]*(CHAPTER [A-Z\d-]+\.?(?: +[A-Z][A-Z'’,-]*)*) +(?=[\"'“‘]?[A-Z]['’]?[a-z].{400})",
    re.MULTILINE,
)


@dataclass(slots=True)
class _Line:
    text: str
    indent: int
    gap: int
    is_list_entry: bool


def text_blocks(text: str, heading_pattern: re.Pattern[str] | None) -> list[Block]:
    """The paragraphs of a text. A line that ``heading_pattern`` matches stands alone."""
    lines = list(_lines(_cleaned(text)))
    paragraphs = _unwrap(lines, heading_pattern) if _is_wrapped(lines) else ([x] for x in lines)
    vocabulary = cache(lambda: frozenset(re.findall(r"\w+", text.lower())))
    blocks = [_block(paragraph, vocabulary) for paragraph in paragraphs]
    for above, block in pairwise(blocks):
        if block.gap == 0 and above.is_short and _RULE.fullmatch(block.text):
            above.level = above.level or (1 if block.text[0] == "=" else 2)
    return blocks


def _cleaned(text: str) -> str:
    text = _PICTURE.sub("", text)
    if "``" in text and "''" in text:
        text = text.replace("``", "“").replace("''", "”")
    return _RUN_IN_HEADING.sub(r"\1\n", text) if "CHAPTER" in text else text


def _lines(text: str) -> Iterator[_Line]:
    gap = 0
    for raw in text.replace("\f", "\n" * (_PAGE_BREAK + 1)).splitlines():
        if line := tidy(raw):
            entry = line[-1].isdigit() and _LIST_ENTRY.search(raw.rstrip()[-10:]) is not None
            line = _LEADERS.sub(" ", line) if entry else line
            yield _Line(line, len(raw) - len(raw.lstrip()), gap, entry)
        gap = 0 if line else gap + 1


def _block(lines: list[_Line], vocabulary: Callable[[], frozenset[str]]) -> Block:
    def rejoin(halves: re.Match[str]) -> str:
        """A hyphen at a line's end is the printer's if the book has the word without it."""
        word = halves[1] + halves[2]
        return word if word.lower() in vocabulary() else f"{halves[1]}-{halves[2]}"

    text = "\n".join(line.text for line in lines)
    text = (_SPLIT_WORD.sub(rejoin, text) if "-\n" in text else text).replace("\n", " ")
    if "_" in text:
        text = _ITALICS.sub("", text).strip() or text
    if text[0] == "#" and (heading := _HASH_HEADING.fullmatch(text)):
        return Block(heading[2], lines[0].gap, level=len(heading[1]))
    return Block(text, lines[0].gap)


def _is_wrapped(lines: list[_Line]) -> bool:
    full = [line.text for line in lines if len(line.text) >= _FULL_LINE]
    return sum(not is_finished(text) for text in full) > _WRAPPED_SHARE * len(full)


def _unwrap(lines: list[_Line], pattern: re.Pattern[str] | None) -> Iterator[list[_Line]]:
    _undo_double_spacing(lines)
    lengths = [len(line.text) for line in lines]
    width = quantiles(lengths, n=10)[-1] if len(lines) > 1 else lengths[0]
    spaced = len(lines) < _LONGEST_PARAGRAPH / 3 * (1 + sum(line.gap > 0 for line in lines))
    ends_paragraph = _break_test(lines, width)
    paragraph = [lines[0]]
    for above, line in pairwise(lines):
        if (
            line.gap
            or _stands_alone(line, pattern)
            or _stands_alone(above, pattern)
            or (len(paragraph) == 1 and _is_heading_line(above, line, width))
            or (len(line.text) < _FULL_LINE and _interrupts(above, line))
            or (not spaced and ends_paragraph(above, line))
        ):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _undo_double_spacing(lines: list[_Line]) -> None:
    """Some converters leave a blank line under every line, even inside a sentence."""
    gaps = [line.gap for line in lines if line.text[0].islower()]
    if sum(gap > 0 for gap in gaps) > max(len(gaps) / 2, len(lines) / 5):
        for line in lines:
            line.gap //= 2


def _stands_alone(line: _Line, pattern: re.Pattern[str] | None) -> bool:
    text = line.text
    if line.is_list_entry or len(text) > _WIDEST or (pattern and pattern.match(text)):
        return True
    if text[-1].isdigit() and PAGE_NUMBER.fullmatch(text):
        return True
    return text[0] in "#=-" and bool(_HASH_HEADING.fullmatch(text) or _RULE.fullmatch(text))


def _is_heading_line(line: _Line, below: _Line, width: float) -> bool:
    """Whether a paragraph's first line is a heading with no blank line under it."""
    if len(line.text) > _SHORT_LINE * width or below.text[0].islower():
        return False
    if label := label_of(line.text):
        runs_on = label.title and below.text.isupper() and len(line.text) > width / 2
        return not runs_on or label_of(below.text) is not None
    return _is_display(line.text) or role_of(line.text) is not None


def _interrupts(above: _Line, line: _Line) -> bool:
    """Whether a line is a chapter's heading with no blank line above it."""
    label = label_of(line.text) if is_finished(above.text) else None
    return label is not None and label.rank == "chapter"


def _break_test(lines: list[_Line], width: float) -> Callable[[_Line, _Line], bool]:
    """How paragraphs part where no blank line does: by indents, else by lines that stop short."""
    indents = sum(line.indent > above.indent for above, line in pairwise(lines))
    indented = indents > len(lines) / _LONGEST_PARAGRAPH

    def ends_paragraph(above: _Line, line: _Line) -> bool:
        short = len(above.text) < _SHORT_LINE * width
        if line.text[0].islower():
            return short and _is_display(above.text)
        if short or (len(line.text) < _SHORT_LINE * width and _is_display(line.text)):
            return True
        if not is_finished(above.text):
            return False
        if indented:
            return line.indent > 0
        next_word_fits = len(above.text) + len(line.text.partition(" ")[0]) < 0.9 * width
        return next_word_fits or line.text.startswith(SPEECH_STARTS)

    return ends_paragraph


def _is_display(text: str) -> bool:
    """Whether a short line is a heading or a page number, and not the end of a sentence."""
    return not is_finished(text) and (text.isupper() or text[-1].isdigit() or is_title(text))
