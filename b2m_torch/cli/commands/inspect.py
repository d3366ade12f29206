"""``b2m inspect``"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import show_table

if TYPE_CHECKING:
    from b2m_torch.readers.file_kinds import FileKind
    from b2m_torch.readers.inspection import Inspection

_CELL_WIDTH = 60


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.as_json
@click.option(
    "--as",
    "kind",
    type=click.Choice(["book", "subtitles", "transcript", "recap", "table"]),
    help="Read the file as this kind instead of guessing.",
)
@options.reading
def command(
    file: Path,
    as_json: bool,
    kind: "FileKind | None",
    heading_pattern: str | None,
    subtitle_fps: str | None,
    video_fps: str | None,
) -> None:
    """Show what b2m reads in a book, subtitles, a transcript, a recap or a table."""
    from b2m_torch.config import ReadingSettings
    from b2m_torch.readers.inspection import inspect_file

    settings = ReadingSettings(
        heading_pattern=heading_pattern, subtitle_fps=subtitle_fps, video_fps=video_fps
    )
    inspection = inspect_file(file, settings, kind)
    if as_json:
        click.echo(json.dumps({"kind": inspection.kind, **inspection.content}, indent=1))
    else:
        _show(inspection)


def _show(inspection: "Inspection") -> None:
    for name, value in {"read as": inspection.kind, **inspection.facts}.items():
        if text := _text(value):
            click.echo(f"{name.replace('_', ' ')}: {text}")
    if inspection.overview:
        click.echo()
        rows = [[_cell(value) for value in row.values()] for row in inspection.overview]
        show_table(list(inspection.overview[0]), rows)


def _cell(value: object) -> object:
    if not isinstance(value, str | tuple):
        return value
    text = _text(value)
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"


def _text(value: object) -> str:
    """A file's control characters must not reach the terminal."""
    text = "; ".join(value) if isinstance(value, tuple) else str(value)
    return "".join(character if character.isprintable() else " " for character in text)
