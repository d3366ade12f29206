from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import show_json, show_table

if TYPE_CHECKING:
    from b2m_torch.analysis.comparison import Comparison

_TITLE_WIDTH = 50


@click.command("compare")
@click.argument("runs", nargs=-1, required=True, type=options.PATH, metavar="RUN RUN…")
@click.option("--out", type=options.PATH, help="Draw them: an SVG, PNG or PDF file, or a folder.")
@options.as_json
def command(runs: tuple[Path, ...], out: Path | None, as_json: bool) -> None:
    """Put several adaptations of one book side by side."""
    from b2m_torch.run import compare

    (show_json if as_json else _show)(compare(*runs, out=out))


def _show(comparison: "Comparison") -> None:
    adaptations = comparison.adaptations
    show_table(
        ("adaptation", "length", "chapters used", "not in the book %", "moved %"),
        [
            (
                each.name,
                f"{each.length / 60:.0f} min" if each.timed else f"{each.length:.0f} lines",
                each.chapters_used,
                100 * each.invented_share,
                100 * each.moved_share,
            )
            for each in adaptations
        ],
    )
    click.echo("\nEach chapter's share of the words, and of what each adaptation takes, in %:\n")
    show_table(
        ("chapter", "title", "book", *(each.name for each in adaptations)),
        [
            (
                chapter.number,
                shorten(chapter.title, _TITLE_WIDTH, placeholder="…"),
                100 * chapter.book_share,
                *(100 * share or None for share in chapter.screen_shares),
            )
            for chapter in comparison.chapters
            if any(chapter.screen_shares)
        ],
    )
    for who, chapters in (("all", comparison.used_by_all), ("none", comparison.used_by_none)):
        click.echo(f"\nChapters used by {who}: {', '.join(map(str, chapters)) or '-'}")
