"""Speech between quotation marks, in one paragraph. A faulty mark never reaches beyond it."""

import re
from enum import Enum, auto
from typing import NamedTuple

_BEFORE_OPENING = " ([{"
_AFTER_CLOSING = " .,;:!?)]}"
_DASHES = "—–-"
_PAUSES = ".,;:!?…" + _DASHES
_ELISION = re.compile(
    r"(?:[Tt](?:is|was|were|will|would|ain|isn|wasn)|em|til|cause|cos|bout|n|im|ee|un|ud|d|ere"
    r"|ave|ad|appen|specially|spect|scuse|neath|gainst|\d\ds)\b"
)
_APOSTROPHE_ENDING = re.compile(r"(?i)(?:s|in|\b(?:o|an|th|wi|t|i|ol|ha|de))['’]$")


class Marks(NamedTuple):
    """A convention for quoting. A sign in both ``opening`` and ``closing`` is told by its place."""

    name: str
    opening: str
    closing: str
    apostrophes: bool = False


class Speech(NamedTuple):
    """A paragraph's quotes, and whether its first and last run on from and into its neighbours."""

    spans: list[tuple[int, int]]
    unopened: bool = False
    unclosed: bool = False


class _Side(Enum):
    OPEN = auto()
    CLOSE = auto()
    EITHER = auto()
    LIKELY_CLOSE = auto()  # the word ‘cat’ was
    LIKELY_APOSTROPHE = auto()  # the sailors’ maps


def quoted(text: str, marks: Marks) -> Speech:
    """The outermost quotes of a paragraph."""
    scanner = _Scanner(text, nests=not marks.apostrophes)
    for sign in re.finditer(f"[{marks.opening}{marks.closing}]", text):
        place = sign.start()
        if side := _single_side(text, place) if marks.apostrophes else _side(text, place, marks):
            scanner.step(place, side)
    return scanner.finish()


class _Scanner:
    """Pairs a paragraph's marks from left to right."""

    def __init__(self, text: str, nests: bool) -> None:
        self._text = text
        self._nests = nests
        self._spans: list[tuple[int, int]] = []
        self._unopened = False
        self._start: int | None = None
        self._depth = 0
        self._fallback: int | None = None  # where the open quote ends if no surer mark follows

    def step(self, place: int, side: _Side) -> None:
        if self._start is None:
            self._outside(place, side)
        else:
            self._inside(self._start, place, side)

    def finish(self) -> Speech:
        unclosed = self._start is not None and self._fallback is None
        if self._start is not None:
            self._spans.append((self._start, self._fallback or len(self._text)))
        return Speech(self._spans, self._unopened, unclosed)

    def _open(self, place: int) -> None:
        self._start, self._depth, self._fallback = place + 1, 0, None

    def _outside(self, place: int, side: _Side) -> None:
        if side in (_Side.OPEN, _Side.EITHER):
            self._open(place)
        elif side is _Side.CLOSE and self._text[place - 1] in _PAUSES:
            # The opening mark is in an earlier paragraph, or was lost after a "he said."
            start = self._spans[-1][1] + 1 if self._spans else 0
            resumption = self._text.find(". ", start, place) if self._spans else -1
            self._unopened |= not self._spans
            self._spans.append((start if resumption < 0 else resumption + 1, place))

    def _inside(self, start: int, place: int, side: _Side) -> None:
        if side is _Side.OPEN:
            lost_its_close = self._text[max(start, place - 2) : place] in (". ", "! ", "? ")
            if self._fallback or lost_its_close:
                self._spans.append((start, self._fallback or place))
                self._open(place)
            else:
                self._depth += self._nests
        elif side is _Side.LIKELY_APOSTROPHE:
            # Speech that opens its paragraph may well run on into the next.
            self._fallback = self._fallback or (place if start > 1 else None)
        elif side is _Side.LIKELY_CLOSE or self._depth:
            self._depth, self._fallback = max(self._depth - 1, 0), place
        else:
            self._spans.append((start, place))
            self._start = None


def _neighbours(text: str, place: int) -> tuple[str, str]:
    return text[place - 1] if place else " ", text[place + 1 : place + 2] or " "


def _side(text: str, place: int, marks: Marks) -> _Side:
    """A mark's place counts for more than its shape, which word processors often get wrong."""
    before, after = _neighbours(text, place)
    if place == 0:
        return _Side.OPEN
    if place == len(text) - 1 or (after == " " and before in ".,!?…" + _DASHES):
        return _Side.CLOSE
    if text[place] not in marks.closing or (before == " " and after.isupper()):
        return _Side.OPEN
    if text[place] not in marks.opening:
        return _Side.CLOSE
    if before in _BEFORE_OPENING:
        slipped = text[max(place - 2, 0)] in ",!?" and after.islower()  # "Come, "he said.
        return _Side.EITHER if after == " " or slipped else _Side.OPEN
    return _Side.CLOSE if after in _AFTER_CLOSING and before not in _DASHES else _Side.EITHER


def _single_side(text: str, place: int) -> _Side | None:
    """The side of a single mark, or None for what is surely an apostrophe."""
    sign, (before, after) = text[place], _neighbours(text, place)
    if before.isalnum() and after.isalnum():
        return None
    if before.isalnum():
        apostrophe = after == " " and _APOSTROPHE_ENDING.search(text, max(place - 3, 0), place + 1)
        at_end = place == len(text) - 1
        return _Side.LIKELY_APOSTROPHE if apostrophe and not at_end else _Side.LIKELY_CLOSE
    if after.isalnum():
        elided = place > 0 and (before in "'‘" or _ELISION.match(text, place + 1))
        return None if sign == "’" or elided else _Side.OPEN
    opens = sign != "’" and after != " " and (sign != "'" or before in _BEFORE_OPENING)
    return _Side.OPEN if opens or place == 0 else _Side.CLOSE
