"""The pace of an adaptation: how much each span holds, and what parts it from the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from b2m_torch.story import Direction, Line, Scene, Span, Story
from b2m_torch.text.tokens import tokenize

USUAL_WORDS, MOST_WORDS = 25, 60
SPANS_PER_SCENE = 5


class Rhythm(NamedTuple):
    """The first three fields are (spans,). The rest are (spans - 1,): between each and the next."""

    size: Tensor
    """Grows with the root of a span's words: 1 at the usual number, 0 with none."""
    excess: Tensor
    """The log of how far its words exceed those that ``size`` counts, as a recap's do."""
    share: Tensor
    """The part of a scene that a span is."""
    silence: Tensor
    """The log of one more than its seconds."""
    heading: Tensor
    new_scene: Tensor
    same_scene: Tensor

    @property
    def distance(self) -> Tensor:
        """(spans,): how far each lies from the first. A unit is about two spans of fluent talk."""
        gaps = 0.5 + 0.35 * self.silence + 3 * (self.heading + self.new_scene)
        return pad(gaps.double().cumsum(0), (1, 0))


def rhythm_of(
    story: Story,
    spans: Sequence[Span],
    lines: Sequence[Sequence[Line]],
    directions: Sequence[Sequence[Direction]],
    scenes: Sequence[Scene | None],
    device: torch.device,
) -> Rhythm:
    """``lines``, ``directions`` and ``scenes`` hold an entry for each span."""

    def column(values: Iterable[float]) -> Tensor:
        return torch.tensor(list(values), dtype=torch.float32, device=device)

    texts = map(texts_of, lines, directions)
    words = column(sum(len(tokenize(text)) for text in each) for each in texts)
    spans_in = Counter(scenes)
    homes = list(zip((span.episode for span in spans), scenes, strict=True))
    return Rhythm(
        size=(words.clamp(max=MOST_WORDS) / USUAL_WORDS).sqrt(),
        excess=(words / MOST_WORDS).clamp(min=1).log(),
        share=column(1 / (spans_in[scene] if scene else SPANS_PER_SCENE) for scene in scenes),
        silence=column(_silences(story, lines)).log1p(),
        heading=column(any(each.kind == "heading" for each in told) for told in directions[1:]),
        new_scene=column(one != other for one, other in pairwise(homes)),
        same_scene=column(one == other and one[1] is not None for one, other in pairwise(homes)),
    )


def texts_of(lines: Sequence[Line], directions: Sequence[Direction]) -> list[str]:
    """What a span gives to compare with the book."""
    return [line.text for line in lines] + [d.text for d in directions if d.kind != "heading"]


def _silences(story: Story, lines: Sequence[Sequence[Line]]) -> list[float]:
    """Where nothing is timed, each line of the file beyond the usual gap counts as two seconds."""
    untimed = {episode.number for episode in story.episodes if not episode.timed}
    gaps = [
        (after[0].start - max(line.end for line in before), after[0].episode in untimed)
        if before and after
        else (0.0, False)
        for before, after in pairwise(lines)
    ]
    usual = median([gap for gap, in_lines in gaps if in_lines] or [0.0])
    return [max(0.0, 2 * (gap - usual) if in_lines else gap) for gap, in_lines in gaps]
