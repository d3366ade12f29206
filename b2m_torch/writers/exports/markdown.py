"""Tables in GitHub's Markdown."""

import re
from collections.abc import Iterable

from b2m_torch.result import Result
from b2m_torch.writers.exports.coverage import Table, coverage_tables

_MARKUP = re.compile(r"[\\`*_~\[\]<>&|$]")


def tables(result: Result) -> str:
    return "\n".join(map(_table, coverage_tables(result)))


def _table(table: Table) -> str:
    rows = (table.header, ["---"] * len(table.header), *table.rows)
    return f"## {table.caption}\n\n" + "".join(map(_row, rows))


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(_MARKUP.sub(r"\\\g<0>", cell) for cell in cells) + " |\n"
