"""Tells what is said from what is done."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import regex

from b2m_torch.readers.transcripts.blocks import Block
from b2m_torch.readers.transcripts.marks import STAGE_BUSINESS
from b2m_torch.readers.transcripts.styles import COLON
from b2m_torch.text.tokens import WORD

# Printers leave the bracket open where a direction ends its line: "Farewell.   [Exit."
_IN_BRACKETS = r"""
    \[[^\[\]]*+\] | \{[^{}]*+\} | \A[^\[\]]*+\] | \[_[^\[_]*+_\.?$ | \A\s*+\[[^\[]*+\Z
    | \[[^\[\n]*+$ | (?<=\ \ \ )_?(?:Exit|Exeunt)\b.*
"""
_IN_PARENTHESES = r"\((?:[^()]|\([^()]*+\))*+\) | （[^（）]*+） | \A\s*+\([^()]*+\Z"
_DIRECTION = regex.compile(f"{_IN_BRACKETS} | {_IN_PARENTHESES}", regex.VERBOSE | regex.MULTILINE)
_SPOKEN_PARENTHESIS = regex.compile(r"(?<=[\p{L},;]\s+)\((?!_)")
_ITALIC_PARAGRAPH = regex.compile(r"\s*+([_*])[\s\S]*\1[.,]?")
_VERSE = regex.compile(r"(?:\s++_?[\p{Lu}'].*(?:\n|\Z)){3,}")
_QUOTED = regex.compile(r'"[^"]*"|“[^“”]*”')
_PERSONAL = regex.compile(
    r"[?!]|\bI\b|(?i:\b(?:me|my|we|our|you|your|thou|thee|thy|je|tu|vous|ich|du)\b)"
)
_UPPER_NAME = regex.compile(r"\b\p{Lu}{3,}\b")
_OPENING_BLOCKS = 50
_NOT_NAMES = {"the", "a", "and", "of", "all", "both", "one", "first", "second", "old", "young"}
_NOT_A_BREAK = regex.compile(r"[^\n]")


class Aside(NamedTuple):
    """A direction within a block, from one of its lines to before another, counted from 0."""

    start: int
    end: int
    text: str


class Conventions:
    """How one script sets its directions."""

    def __init__(
        self, blocks: Sequence[Block], speakers: Collection[str], screenplay: bool
    ) -> None:
        self._screenplay = screenplay
        words = {word.casefold() for name in speakers for word in name.split()}
        self._names = words - _NOT_NAMES
        text = "\n".join(block.text for block in blocks)
        is_play = not any(
            block.label and block.label.style is COLON for block in blocks[:_OPENING_BLOCKS]
        )
        self._parentheses_are_spoken = is_play and text.count("[") > text.count("(")
        loose = list(_loose_paragraphs(blocks))
        marked = sum(_is_marked(paragraph) for paragraph in loose)
        self._marks_action = marked > (len(loose) - marked) / 2

    def goes_on_speaking(self, paragraph: str) -> bool:
        """Whether a paragraph without a label belongs to the turn before it."""
        if self._screenplay or is_action(paragraph):
            return False
        spoken = _QUOTED.sub("", _DIRECTION.sub("", paragraph))
        if _PERSONAL.search(spoken):
            return True
        opening = WORD.search(spoken)
        names = _UPPER_NAME.findall(spoken)
        if opening and not paragraph[:1].isspace() and spoken[opening.end() :][:1] == " ":
            names.append(opening[0])
        return self._marks_action and not any(name.casefold() in self._names for name in names)

    def take_apart(self, text: str) -> tuple[list[str], list[Aside]]:
        """A block's lines with the directions blanked, and those directions."""
        asides: list[Aside] = []
        line = position = 0

        def take(match: regex.Match[str]) -> str:
            nonlocal line, position
            if self._parentheses_are_spoken and _SPOKEN_PARENTHESIS.match(text, match.start()):
                return str(match[0])
            line += text.count("\n", position, match.start())
            position = match.start()
            asides.append(Aside(line, line + match[0].count("\n") + 1, match[0]))
            return str(_NOT_A_BREAK.sub(" ", match[0]))

        return _DIRECTION.sub(take, text).split("\n"), asides


def is_action(paragraph: str) -> bool:
    """Whether a paragraph is a direction wherever it stands. Songs are set in italics too."""
    if STAGE_BUSINESS.match(paragraph.partition("\n")[0]):
        return True
    return bool(_ITALIC_PARAGRAPH.fullmatch(paragraph)) and not _VERSE.fullmatch(paragraph)


def _loose_paragraphs(blocks: Sequence[Block]) -> Iterator[str]:
    """Those that follow a turn's first words, and so may be either speech or action."""
    has_spoken = in_turn = False
    for block in blocks:
        if block.label or block.heading:
            has_spoken, in_turn = False, not block.heading
        elif has_spoken:
            yield block.text
        has_spoken = has_spoken or (in_turn and not _is_marked(block.text))


def _is_marked(paragraph: str) -> bool:
    return is_action(paragraph) or not WORD.search(_DIRECTION.sub("", paragraph))
