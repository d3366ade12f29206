"""The picture of several adaptations of one book, as a file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from b2m_torch.chart import to_pdf, to_png
from b2m_torch.chart.comparison import comparison_figure
from b2m_torch.errors import SettingsError
from b2m_torch.result import Result
from b2m_torch.writers.loose_files import file_at, write_files

_FORMATS: dict[str, Callable[[str], bytes]] = {".svg": str.encode, ".png": to_png, ".pdf": to_pdf}


def write_comparison(results: Sequence[Result], names: Sequence[str], out: Path) -> None:
    """Draw runs of one book in an SVG, PNG or PDF file, or in a folder's ``comparison.svg``."""
    path = file_at(out, "comparison.svg")
    if not (encode := _FORMATS.get(path.suffix.lower())):
        raise SettingsError(f"{out}: name a folder, or a file ending in .svg, .png or .pdf")
    rows = {name: result.segments for name, result in zip(names, results, strict=True)}
    write_files({path: encode(comparison_figure(results[0].story.book, rows))}, results)
