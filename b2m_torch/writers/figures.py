"""A run's pictures."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from b2m_torch.analysis.metrics import counted
from b2m_torch.chart import (
    Chart,
    Selection,
    alignment_figure,
    book_chart,
    chapter_marks,
    narrative_chart,
    to_pdf,
    to_png,
)
from b2m_torch.chart.comparison import comparison_figure
from b2m_torch.errors import SettingsError
from b2m_torch.output import output_folder
from b2m_torch.result import Result

CHART, CHART_JSON, MORE_CHARTS = "chart.svg", "chart.json", "charts"

# Every run draws its charts, so the slow ones are kept small. `b2m chart` has no such limits.
_MANY_SCENES, _CAST_OF_MANY_SCENES = 150, 20
_LETTERS_OF_A_SHORT_BOOK = 400_000

_PICTURE_FORMATS: dict[str, Callable[[str], bytes]] = {
    ".svg": str.encode,
    ".png": to_png,
    ".pdf": to_pdf,
}


@dataclass(frozen=True, slots=True)
class ChartFile:
    """A drawn chart, with its place in the run folder and its name in the report."""

    path: str
    label: str
    chart: Chart
    svg: str
    is_of_book: bool = False


def alignment_svg(result: Result) -> str:
    """The paper's Fig. 1 and, with labels, its Fig. 4."""
    story = result.story
    return alignment_figure(
        story.book,
        [episode.span for episode in story.episodes],
        {result.record.settings.method: result.segments},
        counted(result.labels, result.segments, story.shots),
        timed=all(episode.timed for episode in story.episodes),
    )


def adaptation_chart(result: Result, selection: Selection | None = None) -> Chart:
    """The narrative chart of the adaptation, with each scene's chapter beneath it."""
    story = result.story
    marks = chapter_marks(story.book, result.scene_chapters)
    return narrative_chart(story.scenes, story.cast, story.places, marks, selection)


def run_charts(result: Result) -> list[ChartFile]:
    """The whole adaptation's chart, then each episode's of a series, then a short book's own."""
    story = result.story
    marks = chapter_marks(story.book, result.scene_chapters)

    def drawn(path: str, label: str, scenes: int, *episodes: int) -> ChartFile:
        selection = Selection(episodes, top=_CAST_OF_MANY_SCENES if scenes > _MANY_SCENES else None)
        chart = narrative_chart(story.scenes, story.cast, story.places, marks, selection)
        return ChartFile(path, label, chart, chart.svg())

    files = [drawn(CHART, "Whole adaptation", len(story.scenes))]
    counts = Counter(scene.episode for scene in story.scenes)
    if len(counts) > 1:
        files += [
            drawn(f"{MORE_CHARTS}/episode-{number:02d}.svg", f"Episode {number}", scenes, number)
            for number, scenes in counts.items()
        ]
    letters = sum(len(each.text) for chapter in story.book.chapters for each in chapter.paragraphs)
    if story.cast and letters <= _LETTERS_OF_A_SHORT_BOOK:
        chart = book_chart(story.book, story.cast, story.places)
        path = f"{MORE_CHARTS}/book.svg"
        files.append(ChartFile(path, "The book", chart, chart.svg(), is_of_book=True))
    return files


def write_charts(charts: Sequence[ChartFile], folder: Path) -> None:
    for each in charts:
        (folder / each.path).parent.mkdir(exist_ok=True)
        (folder / each.path).write_text(each.svg, encoding="utf-8")
    (folder / CHART_JSON).write_text(charts[0].chart.json(), encoding="utf-8")


def write_comparison(results: Sequence[Result], names: Sequence[str], out: Path) -> None:
    """Draw runs of one book in an SVG, PNG or PDF file, or in a folder's ``comparison.svg``."""
    path = out / "comparison.svg" if out.is_dir() or not out.suffix[1:].isalpha() else out
    if not (encode := _PICTURE_FORMATS.get(path.suffix.lower())):
        raise SettingsError(f"{out}: name a folder, or a file ending in .svg, .png or .pdf")
    rows = {name: result.segments for name, result in zip(names, results, strict=True)}
    with output_folder(path.parent, [path.name]) as draft:
        (draft / path.name).write_bytes(encode(comparison_figure(results[0].story.book, rows)))
