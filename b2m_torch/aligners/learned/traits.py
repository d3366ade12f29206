"""What kind of adaptation a title is, estimated from its own alignment and without labels."""

from typing import NamedTuple

import torch
from torch import Tensor

from b2m_torch.cues.grid import Grid

# Each trait starts at a usual value, which a few scenes of evidence outweigh.
_USUAL_SPREAD, _LEAST_SPREAD = 0.3, 0.02
_USUAL_BACKWARD_SHARE, _PRIOR_MOVES = 0.25, 2.4
_USUAL_EVIDENCE, _MOST_EXTRA_EVIDENCE, _PRIOR_SIZE = 2.0, 2.0, 5.0
_CLEARLY_INVENTIVE = 0.15
_OFF_COURSE_SHARE = 0.1


class Traits(NamedTuple):
    course: Tensor
    """(spans, chapters): the log odds of each chapter, from where the title should be by then."""
    backwardness: Tensor
    """(): the log of how much more often than usual it moves back in the book."""
    strictness: Tensor
    """(), 0 to 1: high if it both quotes its book and invents, so that weak evidence means none."""


def usual_traits(grid: Grid) -> Traits:
    """Before any alignment: it runs loosely from the start of the book to the end."""
    progress, positions = _axes(grid)
    zero = progress.new_zeros(())
    return Traits(_course(positions, progress, _USUAL_SPREAD), zero, zero)


def estimate_traits(grid: Grid, scores: Tensor, probabilities: Tensor) -> Traits:
    """From ``scores`` (spans, chapters) and a pass's ``probabilities`` (spans, chapters + 1)."""
    share, size = grid.rhythm.share, grid.rhythm.size
    in_book, invented = probabilities[:, :-1], probabilities[:, -1]
    mass = in_book * share[:, None]

    progress, positions = _axes(grid)
    line = _trend(progress, positions, mass * in_book)
    missed = (mass * (positions - line[:, None]).abs()).sum()
    spread = (missed + _USUAL_SPREAD) / (mass.sum() + 1) + _LEAST_SPREAD

    a_scene = max(1, round(len(share) / float(share.sum())))
    moves = in_book[:-a_scene].T @ mass[a_scene:]
    back, forward = moves.tril(-1).sum(), moves.triu(1).sum()
    backward_share = (back + _USUAL_BACKWARD_SHARE * _PRIOR_MOVES) / (back + forward + _PRIOR_MOVES)

    evidence = (in_book * scores).sum(1) @ size.sign() / (in_book.sum(1) @ size + _PRIOR_SIZE)
    faithful = ((evidence - _USUAL_EVIDENCE) / _MOST_EXTRA_EVIDENCE).clamp(0, 1)
    inventive = (invented @ share / share.sum() / _CLEARLY_INVENTIVE).clamp(max=1)
    return Traits(
        _course(positions, line, spread),
        (backward_share / _USUAL_BACKWARD_SHARE).log(),
        faithful * inventive,
    )


def _axes(grid: Grid) -> tuple[Tensor, Tensor]:
    """How far into the adaptation each span lies, and into the book each chapter, from 0 to 1."""
    share, lengths = grid.rhythm.share, grid.passages_per_chapter.float()
    progress, positions = ((each.cumsum(0) - each / 2) / each.sum() for each in (share, lengths))
    return progress, positions


def _trend(progress: Tensor, positions: Tensor, weights: Tensor) -> Tensor:
    """(spans,): the rising line of least absolute error through ``weights`` (spans, chapters)."""
    reweighted = weights
    for _ in range(3):
        joint = (reweighted + 1e-9) / (reweighted + 1e-9).sum()
        by_span, centre = joint.sum(1), joint.sum(0) @ positions
        time = progress - by_span @ progress
        slope = time @ joint @ (positions - centre) / (by_span @ time.square() + 1e-4)
        line = centre + slope.clamp(min=0) * time
        reweighted = weights / ((positions - line[:, None]).abs() + 0.05)
    return line


def _course(positions: Tensor, line: Tensor, spread: Tensor | float) -> Tensor:
    near = torch.softmax(-(positions - line[:, None]).abs() / spread, 1) * len(positions)
    odds = ((1 - _OFF_COURSE_SHARE) * near + _OFF_COURSE_SHARE).log()
    # The best chapter gets 0: a narrow course is no evidence that a scene is in the book at all.
    return odds - odds.amax(1, keepdim=True)
