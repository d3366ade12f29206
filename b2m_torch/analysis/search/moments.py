"""The stretches that search ranks, each with what the adaptation itself shows there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from b2m_torch.analysis.stretches import main_scene
from b2m_torch.result import Result
from b2m_torch.spans import group
from b2m_torch.story import Direction, Line, Segment, Span

LONGEST_SECONDS = 180.0
LONGEST_LINES = 120.0


@dataclass(frozen=True, slots=True)
class Moment(Span):
    """A segment, or an even part of a long one. ``names`` are of who is there, and where."""

    timed: bool
    segment: Segment
    parts: tuple[Line | Direction, ...]
    names: tuple[str, ...]

    @property
    def words(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def text(self) -> str:
        return f"{', '.join(self.names)}. {self.words}"


def cut_moments(result: Result) -> list[Moment]:
    story = result.story
    timed = {episode.number: episode.timed for episode in story.episodes}
    cuts = [(each, span) for each in result.segments for span in _cut(each, timed[each.episode])]
    spans = [span for _, span in cuts]
    parts: Sequence[Line | Direction] = [*story.lines, *story.directions]
    moments = []
    for (segment, span), held in zip(cuts, group(parts, spans), strict=True):
        scene = main_scene(span, story.scenes)
        speakers = (part.speaker for part in held if isinstance(part, Line))
        names = dict.fromkeys(filter(None, (*scene.characters, *speakers, scene.location)))
        in_order = tuple(sorted(held, key=lambda part: part.start))
        when = span.episode, span.start, span.end, timed[span.episode]
        moments.append(Moment(*when, segment, in_order, tuple(names)))
    return moments


def _cut(span: Span, timed: bool) -> Iterator[Span]:
    count = max(1, math.ceil(span.length / (LONGEST_SECONDS if timed else LONGEST_LINES)))
    edges = (round(span.start + span.length * index / count, 3) for index in range(count + 1))
    return (Span(span.episode, start, end) for start, end in pairwise(edges))
