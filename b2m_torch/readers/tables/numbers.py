"""Numbers and times as people and spreadsheets write them.

Cells come in lower case. A ``ValueError`` finishes a sentence that starts with the cell's text.
"""

import math
import re
from collections.abc import Iterable

_PLAIN = re.compile(r"\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.\s'’])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMALS = re.compile(r"\d([.,])\d+$")
_CLOCK = re.compile(r"(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:[.,]\d+)?)\s*(?:([ap])m)?")
_WITH_UNITS = re.compile(r"(?=\d)(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(?:([\d.,]+) ?s(?:ec)?)?")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The table's decimal mark, if the cells that leave no doubt agree on one."""
    certain = (cell for cell in cells if not _EITHER_WAY.fullmatch(cell) and ":" not in cell)
    marks = {match[1] for cell in certain if (match := _DECIMALS.search(cell))}
    return marks.pop() if len(marks) == 1 else None


def parse_number(cell: str, mark: str | None) -> float:
    """``mark`` is the table's decimal mark and settles "1,234". Without one, "1.234" is small."""
    if _EITHER_WAY.fullmatch(cell):
        if mark is None and "," in cell:
            whole, small = cell.replace(",", ""), cell.replace(",", ".")
            raise ValueError(f"can be read in two ways: write {whole} or {small}")
        cell = cell.replace("." if mark == "," else ",", "")
    elif grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace(grouped[1], "")
    cell = cell.replace(",", ".")
    if not _PLAIN.fullmatch(cell) or not math.isfinite(float(cell)):
        raise ValueError("is not a number from 0 up: correct it")
    return float(cell)


def parse_time(cell: str, mark: str | None) -> float:
    """Seconds, from "62.5", "1:02.5", "0:01:02,500", "12:01:02 am" or "1m 2.5s"."""
    if clock := _CLOCK.fullmatch(cell):
        hours, minutes, seconds, half = clock.groups(default="0")
        if half != "0":
            hours = str(int(hours) % 12 + (12 if half == "p" else 0))
        return _seconds(hours, minutes, float(seconds.replace(",", ".")))
    if units := _WITH_UNITS.fullmatch(cell):
        hours, minutes, seconds = units.groups(default="0")
        return _seconds(hours, minutes, parse_number(seconds, mark))
    if not cell or ":" in cell or not (cell[0].isdigit() or cell[0] in "+.,"):
        raise ValueError("is not a time: write seconds from the start, or h:mm:ss")
    return parse_number(cell, mark)


def _seconds(hours: str, minutes: str, seconds: float) -> float:
    # Rounding makes 1:02.04 the very same number as 62.04.
    return round(int(hours) * 3600 + int(minutes) * 60 + seconds, 6)
