from pathlib import Path
from typing import Any

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import progress_bars, show_table

_COLUMNS = {
    "title": "title",
    "status": "status",
    "episodes": "episodes",
    "chapters": "chapters",
    "chapters_used": "used",
    "invented": "invented %",
    "moved": "moved %",
    "matches": "matches",
    "accuracy": "acc",
    "seconds": "seconds",
}


@click.command("batch")
@click.argument("data_root", type=options.PATH)
@click.argument("titles", nargs=-1)
@click.option(
    "--out",
    type=options.PATH,
    default="runs",
    show_default=True,
    help="The folder for the runs and summary.csv.",
)
@options.method
@options.fast
@options.device
@options.config
@click.option("--force", is_flag=True, help="Also align the titles that are up to date.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--wait",
    type=click.FloatRange(min=0),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="How long the cluster may be without a worker.",
)
def command(data_root: Path, out: Path, **given: Any) -> None:
    """Align a folder of datasets, and compare them.

    Each folder in DATA_ROOT is a dataset; TITLES chooses among them. A title that is up to date
    is skipped. One that fails does not stop the rest, and makes the exit status 1.
    """
    from b2m_torch.batch import align_all

    with progress_bars() as progress:
        outcomes = align_all(data_root, out, progress=progress, **given)
    rows = [[getattr(outcome, field) for field in _COLUMNS] for outcome in outcomes]
    show_table(list(_COLUMNS.values()), rows)
    click.echo(f"Wrote {out / 'summary.csv'}")
    failed = [outcome for outcome in outcomes if outcome.error]
    for outcome in failed:
        click.echo(f"{outcome.title}: {outcome.error}", err=True)
    if failed:
        raise click.ClickException(f"{len(failed)} of {len(outcomes)} titles failed")
