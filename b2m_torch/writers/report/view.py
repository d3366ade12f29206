"""What the report's templates ask of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from b2m_torch.chart import alignment_figure
from b2m_torch.result import Result
from b2m_torch.spans import locate
from b2m_torch.story import Span
from b2m_torch.text.wording import stretch
from b2m_torch.writers.report.data import SceneData

SURE = 0.7
_EXCERPT_LINES = 12


@dataclass(frozen=True, slots=True)
class Doubt:
    """A scene to check, with the likeliest answers and, if the method gives it, how likely."""

    index: int
    choices: dict[int | None, float | None]


class View:
    def __init__(self, result: Result) -> None:
        self._result = result
        self.timed = result.story.timed
        self.has_confidence = any(each.confidence is not None for each in result.segments)
        self.sure = SURE

    def ribbons(self) -> str:
        story, rows = self._result.story, {self._result.name: self._result.segments}
        episodes = [episode.span for episode in story.episodes]
        return alignment_figure(story.book, episodes, rows, timed=self.timed, title="")

    def when(self, span: Span) -> str:
        return stretch(span, self._result.story)

    def duration(self, length: float) -> str:
        if not self.timed:
            return f"{length:,.0f} lines"
        if length < 90:
            return f"{length:.0f} s"
        hours, minutes = divmod(round(length / 60), 60)
        return f"{hours} h {minutes} min" if hours else f"{minutes} min"

    def first_scene(self, span: Span) -> int:
        """The index of the segment in which a stretch starts."""
        return locate([Span(span.episode, span.start, span.start)], self._result.segments)[0] or 0

    def scene_of(self, line: Span) -> int:
        return locate([line], self._result.segments)[0] or 0

    def episode_chapters(self) -> Iterator[tuple[int, list[int]]]:
        for episode, segments in groupby(self._result.segments, lambda each: each.episode):
            yield episode, sorted({each.chapter for each in segments if each.chapter})

    def input_names(self) -> list[str]:
        return [PurePath(each.path).name for each in self._result.record.inputs]

    def excerpt(self, scene: SceneData) -> str:
        """A few words by which to know a scene: its recap, its first lines or who is in it."""
        told = [line.text for line in scene.lines if line.kind == "recap"]
        told = told or [line.text for line in scene.lines if not line.kind]
        told = told or [line.text for line in scene.lines if line.kind == "action"]
        return " ".join(told[:_EXCERPT_LINES]) or ", ".join([*scene.characters, *scene.places])

    def doubts(self, scenes: Sequence[SceneData]) -> list[Doubt]:
        """The least sure first or, without confidences, the longest that no line bears out."""
        open_ = [index for index, scene in enumerate(scenes) if not scene.corrected]
        if self.has_confidence:
            unsure = {i: c for i in open_ if (c := scenes[i].confidence) is not None and c < SURE}
            return [
                Doubt(i, dict([(scenes[i].chapter, unsure[i]), *scenes[i].alternatives]))
                for i in sorted(unsure, key=unsure.__getitem__)
            ]
        bare = [i for i in open_ if not any(line.paragraph for line in scenes[i].lines)]
        return [
            Doubt(i, dict.fromkeys(s.chapter for s in (scenes[i], *scenes[max(i - 1, 0) : i + 2])))
            for i in sorted(bare, key=lambda index: scenes[index].start - scenes[index].end)
        ]
