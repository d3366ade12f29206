"""Puts raw scores (spans, passages) on scales that mean the same for every title."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

_TINY = 1e-3
# With few spans, a passage that scores well with most of them is their source and no mere hub.
_PRIOR_SPANS = 30


def standing_out(scores: Tensor, slight: float = 0.0) -> Tensor:
    """How far each passage stands out from a span's others: 1 is about four deviations.

    A passage loses what it scores with every span. The deviation leaves out the best passages,
    which would hide themselves in a short book, and very high scores are damped. So is a span
    whose raw scores deviate by no more than ``slight``: one shared word proves little.
    """
    raw_deviation = scores.std(1, correction=0, keepdim=True)
    scores = _standardised(scores, by=scores)
    scores = scores - scores.sum(0) / (len(scores) + _PRIOR_SPANS)
    bulk = scores
    for _ in range(2):
        deviation, mean = torch.std_mean(bulk, 1, correction=0, keepdim=True)
        bulk = scores.minimum(mean + 2 * deviation)
    return (
        2
        * (_standardised(scores, by=bulk) / 8).asinh()
        * raw_deviation
        / (raw_deviation + slight + _TINY)
    )


def centred(scores: Tensor) -> Tensor:
    return scores - scores.mean(1, keepdim=True)


def likeness(counts: Tensor, others: Tensor) -> Tensor:
    """The Bhattacharyya coefficient of each row of ``counts`` with each row of ``others``."""
    return normalize(counts.sqrt()) @ normalize(others.sqrt()).T


def _standardised(scores: Tensor, by: Tensor) -> Tensor:
    deviation, mean = torch.std_mean(by, 1, correction=0, keepdim=True)
    return (scores - mean) / (deviation + _TINY)
