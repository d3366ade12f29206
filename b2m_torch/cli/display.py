"""Messages and progress bars, on standard error, and plain tables."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from b2m_torch.progress import Progress


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


def show_log() -> None:
    logger = logging.getLogger("b2m_torch")
    logger.handlers = [_Echo()]
    logger.setLevel(logging.INFO)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Yield a hook that draws a bar for each stage that lasts over a second."""
    from tqdm import tqdm

    bars: dict[str, tqdm] = {}

    def show(stage: str, done: float, total: float) -> None:
        if stage not in bars:
            layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
            bars[stage] = tqdm(desc=stage, total=total, delay=1, leave=False, bar_format=layout)
        bars[stage].update(done - bars[stage].n)
        if done >= total:
            bars.pop(stage).close()

    try:
        yield show
    finally:
        for bar in bars.values():
            bar.close()


def show_table(header: Sequence[str], rows: Sequence[Sequence[object]], digits: int = 1) -> None:
    from tabulate import tabulate

    click.echo(tabulate(rows, header, floatfmt=f".{digits}f", missingval="-"))
