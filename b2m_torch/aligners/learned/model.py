"""The learned aligner: cues score the passages, and a chain turns scores into probabilities."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from b2m_torch.aligners.learned.chain import Chain
from b2m_torch.aligners.learned.traits import Traits, estimate_traits, usual_traits
from b2m_torch.cues.base import Cue, make_cue
from b2m_torch.cues.grid import Grid

Measured = Mapping[str, Tensor]
"""One block's features, by cue."""


class ChapterScores(NamedTuple):
    """Each chapter's best score and the passage that has it. Both are (spans, chapters)."""

    scores: Tensor
    passages: Tensor


class AlignmentModel(nn.Module):
    def __init__(self, cues: Sequence[str]) -> None:
        super().__init__()
        self.cues = nn.ModuleDict({name: make_cue(name) for name in cues})
        self.chain = Chain()
        self.sharpness = nn.Buffer(torch.ones((), device="cpu"))

    @torch.no_grad()
    def measure(self, grid: Grid) -> Iterator[Measured]:
        """Yield each block's features, for the cues that find any evidence in this story."""
        measuring = {name: cast(Cue, cue).measure(grid) for name, cue in self.cues.items()}
        for _ in grid.blocks:
            blocks = {name: next(each, None) for name, each in measuring.items()}
            yield {name: block for name, block in blocks.items() if block is not None}

    def score(self, grid: Grid, measured: Iterable[Measured]) -> ChapterScores:
        parts = []
        for block, features in zip(grid.blocks, measured, strict=True):
            scores = torch.zeros(block.stop - block.start, len(grid.passages), device=grid.device)
            for name, each in features.items():
                scores = scores + self.cues[name](each)
            best = _best_passages(grid, scores.detach())
            parts.append((scores.gather(1, best), best))
        return ChapterScores(*map(torch.cat, zip(*parts, strict=True)))

    @torch.no_grad()
    def adapt(self, grid: Grid, scores: Tensor, forbidden: Tensor | None = None) -> Traits:
        """Estimate the title's traits, by aligning it as if it were a usual one."""
        first_pass = self.chain(grid, scores, usual_traits(grid), forbidden)
        return estimate_traits(grid, scores, first_pass)

    @torch.no_grad()
    def forward(self, grid: Grid, scores: Tensor, forbidden: Tensor | None = None) -> Tensor:
        """(spans, chapters + 1): the calibrated probability of each chapter and, last, of none."""
        probabilities = self.chain(grid, scores, self.adapt(grid, scores, forbidden), forbidden)
        return tempered(probabilities, self.sharpness)


def tempered(probabilities: Tensor, sharpness: Tensor) -> Tensor:
    """Flatten each row, keeping its order. A chain can be too sure, as neighbours err alike."""
    return normalize(probabilities**sharpness, p=1, dim=-1)


def _best_passages(grid: Grid, scores: Tensor) -> Tensor:
    """(spans, chapters): in each chapter, the first passage with its highest score."""
    counts = grid.passages_per_chapter
    within = [part.argmax(1) for part in scores.split(counts.tolist(), 1)]
    return torch.stack(within, 1) + counts.cumsum(0) - counts
