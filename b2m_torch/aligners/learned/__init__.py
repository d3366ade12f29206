"""The default method: a linear-chain model over learned cues."""

from collections.abc import Sequence

import torch

from b2m_torch.aligners.learned.grid import fine_grid
from b2m_torch.aligners.learned.mismatch import check_match
from b2m_torch.aligners.learned.model import AlignmentModel, ChapterScores
from b2m_torch.aligners.learned.segments import decode
from b2m_torch.aligners.pins import forbidden
from b2m_torch.cues.grid import Evidence, Grid
from b2m_torch.errors import SettingsError
from b2m_torch.progress import reported
from b2m_torch.story import Label, Segment


@torch.no_grad()
def align_learned(
    model: AlignmentModel, evidence: Evidence, corrections: Sequence[Label] = ()
) -> list[Segment]:
    if evidence.settings.check_match and not corrections:
        check_match(evidence)
    grid = fine_grid(evidence, corrections)
    model = model.to(evidence.device)
    shown = reported(grid.blocks, "Comparing", evidence.progress)
    best = model.score(grid, (block for _, block in zip(shown, model.measure(grid), strict=True)))
    if not (best.scores.any() or corrections):
        raise SettingsError(
            f"the cues ({', '.join(model.cues)}) find nothing to go by: give subtitles, "
            "a transcript, a recap, or scenes with their characters"
        )
    return segments_from(model, grid, best, corrections)


def segments_from(
    model: AlignmentModel, grid: Grid, best: ChapterScores, corrections: Sequence[Label] = ()
) -> list[Segment]:
    return decode(grid, model(grid, best.scores, forbidden(grid, corrections)), best)
