from dataclasses import astuple
from typing import Any

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import progress_bars, show_table

_MEASURES = ("precision", "recall", "F")


@click.command("thesis")
@click.option("--dataset", metavar="NAME", required=True, help="A folder with expected-*.csv.")
@options.data_root
@options.fast
@options.device
@options.config
def command(**given: Any) -> None:
    """Print the narrative-charts thesis's tables for a labelled dataset."""
    from b2m_torch.bench.thesis import thesis_tables

    with progress_bars() as progress:
        tables = thesis_tables(progress=progress, **given)
    for title, table in tables.items():
        rows = [(name, *(astuple(m) if m else [None] * 3)) for name, m in table.items()]
        show_table((title, *_MEASURES), rows, digits=3)
        click.echo()
