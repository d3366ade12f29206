"""Lines that repeat the book's nearly word for word."""

from collections.abc import Iterator
from types import MappingProxyType

import torch
from torch import Tensor

from b2m_torch.cues.base import Cue, register_cue
from b2m_torch.cues.grid import Grid

_CHANCE_SCORE = 25  # Unrelated lines often reach this much of Eq. 4.
_RIVAL_SCALE = 5


@register_cue("dialog")
class DialogCue(Cue):
    """A line counts for its best match in a chapter, and less if another chapter has a better."""

    features = MappingProxyType({"matched here": 1.0, "matched nearby": 0.0})

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        dialog = grid.evidence.dialog
        line, score = dialog.table.line, dialog.table.best.float()
        if not len(line):
            return
        best = score.new_zeros(len(dialog.lines)).scatter_reduce(0, line, score, "amax")
        worth = (score / _CHANCE_SCORE).clamp(min=1).log() * (
            (score - best[line]) / _RIVAL_SCALE
        ).exp()
        sources = (dialog.sources[index] for index in dialog.table.source.tolist())
        passage = grid.passage_of((source.chapter, source.paragraph) for source in sources)
        span = grid.span_of_line[line]

        for block in grid.blocks:
            inside = (block.start <= span) & (span < block.stop)
            sums = score.new_zeros(len(grid.passages), block.stop - block.start)
            sums.index_put_((passage[inside], span[inside] - block.start), worth[inside], True)
            here = grid.with_neighbours(sums).T
            yield torch.stack([here, (grid.in_context(here, block) - here).clamp(min=0)]).log1p()
