"""Writes one table so that a spreadsheet shows its text as text."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

Cell = str | float | tuple[str, ...] | None

# A spreadsheet runs a cell that starts like this. The table reader drops the added apostrophe.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(header)
        table.writerows([_text(cell) for cell in row] for row in rows)


def _text(cell: Cell) -> str:
    match cell:
        case None:
            return ""
        case tuple():
            return _text(";".join(cell))
        case str():
            return f"'{cell}" if _FORMULA.match(cell) else cell
        case _:
            return f"{cell:.3f}".rstrip("0").rstrip(".")
