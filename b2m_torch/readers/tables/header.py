"""Finds a table's header, and with it the separator, under any title."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

_SEPARATORS = ",;\t|"
_TITLE_LINES = 30
_SYNONYMS = {
    "ep": "episode",
    "start_time": "start",
    "end_time": "end",
    "alias": "aliases",
    "episode_number": "episode",
    "chapter_number": "chapter",
}
_UNIT = re.compile(r"[(\[](?:s|secs?|seconds|lines?|[hms:.]{4,})[)\]]")
_IN_BRACKETS = re.compile(r"[(\[]\D*[)\]]")


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]

    def is_echoed_by(self, cells: Sequence[str]) -> bool:
        """Whether a row holds the columns' units, or the header again where tables were joined."""
        units = (_IN_BRACKETS.fullmatch(c) or _UNIT.fullmatch(f"({c})") for c in cells if c)
        names = (_column_name(cell) == name for cell, name in zip(cells, self.names, strict=False))
        return ("start" in self.names and all(units)) or all(names)


def find_header(text: str, required: Sequence[str]) -> Header | None:
    """Of the opening lines that name the ``required`` columns, the one that names the most."""
    headers = [
        Header(number, separator, names)
        for number, line in enumerate(islice(io.StringIO(text), _TITLE_LINES), start=1)
        for separator in _SEPARATORS
        if len(line) < csv.field_size_limit()
        and set(required) <= set(names := _column_names(line, separator))
    ]
    return max(headers, key=lambda header: len(set(header.names) - {""}), default=None)


def _column_names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [_column_name(cell) for cell in cells]


def _column_name(cell: str) -> str:
    name = "_".join(re.findall(r"[^\s_:#*-]+", _UNIT.sub("", cell.casefold())))
    return _SYNONYMS.get(name, name)
