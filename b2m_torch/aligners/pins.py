"""A user's corrections as hard constraints."""

from collections.abc import Sequence

import torch
from torch import Tensor

from b2m_torch.cues.grid import Grid
from b2m_torch.spans import overlapping
from b2m_torch.story import Label


def forbidden(grid: Grid, corrections: Sequence[Label]) -> Tensor:
    """(spans, chapters + 1): true where a correction rules a column out. The last is "none"."""
    columns = len(grid.story.book.chapters) + 1
    pinned = {
        span: (correction.chapter or columns) - 1
        for correction in corrections
        for span in overlapping(correction, grid.spans)
    }
    wanted = grid.indices(pinned.get(span, -1) for span in grid.spans)[:, None]
    return (wanted >= 0) & (wanted != torch.arange(columns, device=grid.device))
