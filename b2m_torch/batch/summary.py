"""What became of each title, and the table that compares them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Literal, Self

from b2m_torch.analysis.differences import find_differences
from b2m_torch.errors import B2MError
from b2m_torch.output import output_folder
from b2m_torch.run import Run
from b2m_torch.text.wording import one_line
from b2m_torch.writers.csv_file import write_csv

SUMMARY = "summary.csv"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A row of the summary. ``invented``, ``moved`` and ``accuracy`` are in percent.

    A title is "skipped" if its run was up to date; the figures are then that run's.
    """

    title: str
    status: Literal["aligned", "skipped", "failed"]
    episodes: int | None = None
    chapters: int | None = None
    chapters_used: int | None = None
    invented: float | None = None
    moved: float | None = None
    matches: int | None = None
    accuracy: float | None = None
    seconds: float | None = None
    notices: tuple[str, ...] = ()
    error: str | None = None

    @classmethod
    def of_run(cls, run: Run, seconds: float) -> Self:
        differences = find_differences(run)
        length = sum(segment.length for segment in run.segments)
        return cls(
            run.name,
            "aligned",
            episodes=len(run.story.episodes),
            chapters=run.record.counts.chapters,
            chapters_used=sum(use.fate == "adapted" for use in differences.chapters),
            invented=100 * differences.invented_share,
            moved=100 * sum(move.length for move in differences.moved) / length,
            matches=run.record.counts.dialog_matches,
            accuracy=run.evaluate().accuracy if run.labels else None,
            seconds=seconds,
            notices=run.story.notices,
        )

    @classmethod
    def of_error(cls, title: str, error: BaseException) -> Self:
        cause = str(error)
        if not isinstance(error, B2MError | OSError):
            kind = type(error).__name__
            cause = f"unexpected {kind} ({cause}): b2m align on this title shows where"
        return cls(title, "failed", error=one_line(cause))


def write_summary(outcomes: Sequence[Outcome], folder: Path) -> None:
    header = [field.name for field in fields(Outcome)]
    with output_folder(folder, [SUMMARY]) as draft:
        write_csv(draft / SUMMARY, header, map(astuple, outcomes))
