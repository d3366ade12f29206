"""Speech between quotation marks, in one paragraph. Faulty marks never reach beyond it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Side = Literal["open", "close", "either", "close or apostrophe"]

_BEFORE_OPENING = " ([{"
_AFTER_CLOSING = " .,;:!?)]}"
_PAUSES = ".,;:!?…—–-"
_ELISION = re.compile(
    r"(?i)(?:em|tis|twas|twere|twill|twould|tain|tisn|twasn|til|cause|cos|bout|n|im|ee|un|ud|d"
    r"|ere|ave|ad|appen|specially|spect|scuse|neath|gainst|\d\ds?)\b"
)


class Marks(NamedTuple):
    """A convention for quoting. A sign in both ``opening`` and ``closing`` is told by its place."""

    name: str
    opening: str
    closing: str
    apostrophes: bool = False


class Speech(NamedTuple):
    """A paragraph's quotes, and whether its first and last run on from and into its neighbours."""

    spans: list[tuple[int, int]]
    unopened: bool
    unclosed: bool


def quoted(text: str, marks: Marks, signs: re.Pattern[str]) -> Speech:
    """The outermost quotes of a paragraph. ``signs`` finds the convention's marks."""
    spans: list[tuple[int, int]] = []
    start: int | None = None
    doubtful: int | None = None  # where the open quote ends, unless a surer mark follows
    unopened, depth, last = False, 0, 0
    for place, side in _sides(text, marks, signs):
        if start is None:
            if side in ("open", "either"):
                start, doubtful = place + 1, None
            elif (
                side == "close" and place and (text[place - 1] in _PAUSES or not text[place + 1 :])
            ):
                # Its opening mark is in an earlier paragraph, or lost.
                unopened = unopened or not spans
                spans.append((_resumption(text, last, place) if spans else 0, place))
                last = place + 1
        elif side == "close or apostrophe":
            doubtful = doubtful or place
        elif side == "open" and doubtful:
            spans.append((start, doubtful))
            start, doubtful = place + 1, None
        elif side == "open":
            if _interrupts(text, start, place):
                spans.append((start, place))
                start = place + 1
            elif not marks.apostrophes:
                depth += 1
        elif depth:
            depth -= 1
        else:
            spans.append((start, place))
            start, last = None, place + 1
    if start is not None:
        spans.append((start, doubtful if doubtful and start > 1 else len(text)))
    return Speech(spans, unopened, start is not None and spans[-1][1] == len(text))


def _interrupts(text: str, start: int, place: int) -> bool:
    """Whether a second opening mark starts new speech, the first having lost its closing mark."""
    return text[max(start, place - 2) : place].rstrip().endswith((".", "!", "?"))


def _resumption(text: str, start: int, stop: int) -> int:
    """Where speech that lost its opening mark resumes: after the sentence that interrupts it."""
    end = text.find(". ", start, stop)
    return start if end < 0 else end + 2


def _sides(text: str, marks: Marks, signs: re.Pattern[str]) -> Iterator[tuple[int, Side]]:
    for match in signs.finditer(text):
        place, sign = match.start(), match[0]
        before, after = text[place - 1] if place else " ", text[place + 1 : place + 2] or " "
        if marks.apostrophes:
            if side := _single_side(text, place, before, after):
                yield place, side
        elif sign not in marks.closing:
            yield place, "open"
        elif sign not in marks.opening:
            # French repeats the closing mark at the head of each further paragraph.
            yield place, "close" if place else "open"
        else:
            yield place, _side_by_place(text, place, before, after)


def _side_by_place(text: str, place: int, before: str, after: str) -> Side:
    if place == 0:
        return "open"
    if place == len(text) - 1:
        return "close"
    if before in _BEFORE_OPENING:
        return "either" if after == " " else "open"
    return "close" if after in _AFTER_CLOSING else "either"


def _single_side(text: str, place: int, before: str, after: str) -> Side | None:
    """The side of a single mark, or None for an apostrophe."""
    sign = text[place]
    if before.isalnum():
        return None if after.isalnum() else "close or apostrophe"
    if after.isalnum():
        elided = _ELISION.match(text, place + 1) and place > 0
        return None if sign == "’" or elided or (place and before in "'‘") else "open"
    if sign == "‘" or (sign == "'" and before in _BEFORE_OPENING and after != " "):
        return "open"
    return "close"
