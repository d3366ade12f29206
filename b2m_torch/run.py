"""``Run``: an alignment with its story, and what can be done with it."""

from dataclasses import fields
from pathlib import Path
from typing import Self

from b2m_torch.analysis.metrics import Scores, score
from b2m_torch.errors import InputError, SettingsError
from b2m_torch.readers.file_lists import PathName
from b2m_torch.readers.tables import read_labels
from b2m_torch.result import Result
from b2m_torch.writers import stored
from b2m_torch.writers.figures import alignment_svg
from b2m_torch.writers.run_folder import write_run


class Run(Result):
    """What ``b2m_torch.align`` returns. In a notebook it draws itself."""

    @classmethod
    def load(cls, folder: PathName) -> Self:
        """Open a run folder. It needs none of the files that the run was made from."""
        result = stored.load(Path(folder))
        return cls(**{field.name: getattr(result, field.name) for field in fields(result)})

    def save(self, folder: PathName) -> None:
        """Write the run folder. Only files that an earlier run wrote there are replaced."""
        write_run(self, Path(folder))

    def evaluate(self, labels: PathName | None = None) -> Scores:
        """Score against a table of labels; by default, against those that the run was given."""
        if labels is None and not self.labels:
            raise SettingsError("this run has no labels: give --labels FILE")
        rows = read_labels(Path(labels), len(self.story.book.chapters)) if labels else self.labels
        scores = score(self.segments, rows, self.story.shots)
        if labels and scores.accuracy is None:
            raise InputError(labels, "no row lies in an episode of this run: check the episodes")
        return scores

    def __repr__(self) -> str:
        chapters = len(self.story.book.chapters)
        return f"<Run {self.name!r}: {len(self.segments)} segments, {chapters} chapters>"

    def _repr_svg_(self) -> str:
        return alignment_svg(self)
