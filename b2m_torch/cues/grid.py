"""What every cue compares: stretches of the adaptation against passages of the book."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from b2m_torch.config import Settings
from b2m_torch.cues.matches import DialogMatches
from b2m_torch.progress import Progress, silent
from b2m_torch.spans import group, locate
from b2m_torch.story import Direction, Line, Scene, Span, Story
from b2m_torch.text.names import NameIndex
from b2m_torch.text.passages import Passage


@dataclass(frozen=True)
class Evidence:
    """What an aligner is given."""

    story: Story
    dialog: DialogMatches
    settings: Settings
    device: torch.device
    progress: Progress = silent

    @cached_property
    def names(self) -> NameIndex:
        speakers = (line.speaker for line in self.story.lines if line.speaker)
        in_scenes = (name for scene in self.story.scenes for name in scene.characters)
        return NameIndex(self.story.cast, appearances=[*speakers, *in_scenes])


@dataclass(frozen=True)
class Grid:
    """The rows and columns of a cue's scores. ``spans`` cover each episode, in order."""

    evidence: Evidence
    spans: Sequence[Span]
    passages: Sequence[Passage]

    @property
    def story(self) -> Story:
        return self.evidence.story

    @property
    def device(self) -> torch.device:
        return self.evidence.device

    @cached_property
    def lines(self) -> list[list[Line]]:
        """What is said in each span."""
        return group(self.story.lines, self.spans)

    @cached_property
    def directions(self) -> list[list[Direction]]:
        """What is told of each span: sounds, stage directions, headings and recaps."""
        return group(self.story.directions, self.spans)

    @cached_property
    def scenes(self) -> list[Scene | None]:
        """The scene that each span lies in, if one is known."""
        scenes = self.story.scenes
        return [None if index is None else scenes[index] for index in locate(self.spans, scenes)]

    @cached_property
    def span_of_line(self) -> Tensor:
        """(lines,): the span of each of the story's lines."""
        return self.indices(index or 0 for index in locate(self.story.lines, self.spans))

    @cached_property
    def chapter_of_passage(self) -> Tensor:
        """(passages,), counting from 0."""
        return self.indices(passage.chapter - 1 for passage in self.passages)

    def indices(self, numbers: Iterable[int]) -> Tensor:
        return torch.tensor(list(numbers), dtype=torch.long, device=self.device)

    def table(self, rows: Sequence[Mapping[int, float]], width: int) -> Tensor:
        """(len(rows), width): each row's values, by column."""
        table = torch.zeros(len(rows), width, device=self.device)
        cells = self.indices(i * width + column for i, row in enumerate(rows) for column in row)
        values = [value for row in rows for value in row.values()]
        table.view(-1)[cells] = torch.tensor(values, dtype=table.dtype, device=self.device)
        return table
