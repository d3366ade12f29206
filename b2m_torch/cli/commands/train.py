from dataclasses import astuple
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING, Any

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import progress_bars, show_table

if TYPE_CHECKING:
    from b2m_torch.training import Training


@click.command("train", context_settings={"show_default": True})
@click.option(
    "--dataset",
    "datasets",
    multiple=True,
    metavar="NAME",
    help="A labelled dataset; repeatable.  [default: all in --data-root]",
)
@options.data_root
@click.option(
    "--novel", "novels", multiple=True, type=options.PATH, help="A further book to adapt."
)
@click.option("--generated", type=click.IntRange(0), default=25, help="Adaptations to generate.")
@click.option("--steps", type=click.IntRange(1), default=25, help="Steps in each round of fitting.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Decides what is generated.")
@click.option("--leave-one-out/--no-leave-one-out", default=True, help="Score unseen titles.")
@options.cues
@options.fast
@options.encoder
@click.option("--checkpoint", type=options.PATH, help="Weights to start from.")
@options.device
@options.config
@click.option("--out", type=options.PATH, default="runs/model.safetensors", help="File to write.")
def command(
    config: Path | None, encoder: str | None, checkpoint: Path | None, **given: Any
) -> None:
    """Fit the learned method's weights."""
    from b2m_torch.config import load_settings
    from b2m_torch.training import train

    settings = load_settings(None, config, encoder=encoder, checkpoint=checkpoint)
    with progress_bars() as progress:
        training = train(config=settings, progress=progress, **given)
    if training.validations:
        _show(training)
    click.echo(f"Wrote {given['out']}; use it with b2m align --checkpoint {given['out']}")


def _show(training: "Training") -> None:
    validations = training.validations
    rows = [(each.name, *astuple(each.scores), *each.baselines.values()) for each in validations]
    figures = zip(*(row[1:] for row in rows), strict=True)
    means = [None if None in column else mean(column) for column in figures]
    header = ("left out", "acc", "nb-pr", "nb-rc", *validations[0].baselines)
    show_table(header, [*rows, ("mean", *means)])
    click.echo(f"Calibration error: {training.calibration_error:.3f}")
