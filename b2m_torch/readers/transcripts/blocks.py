"""Cuts a script into blocks: a heading, a label with its first paragraph, or another paragraph."""

from collections.abc import Sequence
from dataclasses import dataclass

from b2m_torch.readers.transcripts.labels import COLON, Label
from b2m_torch.readers.transcripts.marks import STAGE_BUSINESS, is_heading
from b2m_torch.readers.transcripts.source import indent
from b2m_torch.readers.wrapping import is_hard_wrapped
from b2m_torch.text.sentences import ends_sentence

_DEDENT = 4


@dataclass(slots=True)
class Block:
    """Consecutive lines from line ``index``, counted from 0. A label's own words are left out."""

    index: int
    lines: list[str]
    label: Label | None = None
    heading: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def cut_blocks(
    lines: Sequence[str], labels: Sequence[Label], extent: range, screenplay: bool
) -> list[Block]:
    label_at = {label.index: label for label in labels}
    inline = sum(label.style is COLON and bool(label.rest) for label in labels)
    line_by_line = 2 * inline > len(labels) and not is_hard_wrapped(
        lines[extent.start : extent.stop]
    )

    def breaks(block: Block, line: str) -> bool:
        previous = block.lines[-1]
        if block.heading or STAGE_BUSINESS.match(line):
            return True
        if screenplay and block.label and len(block.lines) > 1 and previous[-1:] != ")":
            return indent(line) + _DEDENT <= indent(previous)
        finished = previous.endswith(("]", ")", "-", "—")) or ends_sentence(previous)
        return line_by_line and finished and not _in_brackets(previous) and not indent(line)

    blocks: list[Block] = []
    for index in extent:
        line = lines[index]
        if label := label_at.get(index):
            blocks.append(Block(index, [_opening(label)], label))
        elif is_heading(line):
            blocks.append(Block(index, [line], heading=True))
        elif line and blocks and lines[index - 1] and not breaks(blocks[-1], line):
            blocks[-1].lines.append(line)
        elif line:
            blocks.append(Block(index, [line]))
    for block in blocks:
        _close_manner(block)
    return blocks


def _in_brackets(line: str) -> bool:
    return line.count("[") + line.count("(") > line.count("]") + line.count(")")


def _opening(label: Label) -> str:
    """What follows the name on its line, with the manner of speaking in brackets."""
    aside = label.aside.strip()
    if not aside or aside[0] in "([":
        return f"{aside} {label.rest}".strip()
    return (
        f"[{aside}] {label.rest}" if label.rest or ends_sentence(aside.rstrip("_")) else f"[{aside}"
    )


def _close_manner(block: Block) -> None:
    """After "IVAN, in a humble" the manner runs on to the line that ends with a full stop."""
    if block.label and block.label.aside and block.lines[0].count("[") > block.lines[0].count("]"):
        ends = (
            number for number, line in enumerate(block.lines[:-1]) if line.rstrip("_").endswith(".")
        )
        block.lines[next(ends, 0)] += "]"
