from pathlib import Path

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import show_json, show_scores


@click.command("evaluate")
@click.argument("run", type=options.PATH)
@click.option("--labels", type=options.PATH, help="[default: those that the run was given]")
@options.as_json
def command(run: Path, labels: Path | None, as_json: bool) -> None:
    """Score a run against labels."""
    from b2m_torch.run import Run

    (show_json if as_json else show_scores)(Run.load(run).evaluate(labels))
