"""Tables in MediaWiki's markup, as on Wikipedia and Fandom."""

import re

from b2m_torch.result import Result
from b2m_torch.writers.exports.coverage import Table, coverage_tables

# Tags, entities, cells, templates and links; then emphasis, signatures, switches and addresses.
_MARKUP = re.compile(r"[<>&|{}\[\]]|(['~_!])(?=\1)|:(?=[^\s\d])")


def tables(result: Result) -> str:
    return "\n".join(map(_table, coverage_tables(result)))


def _table(table: Table) -> str:
    lines = ['{| class="wikitable sortable"', f"|+ {table.caption}"]
    lines += ["|-", "! " + " !! ".join(table.header)]
    for row in table.rows:
        lines += ["|-", "| " + " || ".join(map(_text, row))]
    return "\n".join([*lines, "|}\n"])


def _text(cell: str) -> str:
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", cell)
