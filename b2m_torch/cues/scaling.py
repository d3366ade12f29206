"""Puts raw scores (spans, passages) on scales that mean the same for every title."""

from math import sqrt

from torch import Tensor
from torch.linalg import vector_norm
from torch.nn.functional import normalize

_TINY = 1e-3
# With few spans, a passage that scores well with most of them is their source and no mere hub.
_PRIOR_SPANS = 30
_DAMPED_BEYOND = 16


def standing_out(scores: Tensor, slight: float = 0.0) -> Tensor:
    """How far each passage stands out from a span's others: 1 is about four deviations.

    A passage loses what it scores with every span. The deviation leaves out the best passages,
    which would hide themselves in a short book, and very high scores are damped. So is a span
    whose raw scores deviate by no more than ``slight``: one shared word proves little.
    """
    scores = centred(scores.contiguous())
    raw_deviation = _deviation(scores)
    scores /= raw_deviation + _TINY
    scores -= scores.sum(0) / (len(scores) + _PRIOR_SPANS)
    mean, deviation = scores.new_zeros(()), _deviation(scores)
    for _ in range(2):
        bulk = scores.minimum(mean + 2 * deviation)
        mean = bulk.mean(1, keepdim=True)
        deviation = _deviation(bulk.sub_(mean))
    scores = scores.sub_(mean).div_(deviation + _TINY)
    scores *= scores.abs().div_(_DAMPED_BEYOND).add_(1).rsqrt_()
    return scores.mul_(raw_deviation / (raw_deviation + slight + _TINY) / 4)


def centred(scores: Tensor) -> Tensor:
    return scores - scores.mean(1, keepdim=True)


def likeness(counts: Tensor, others: Tensor) -> Tensor:
    """The Bhattacharyya coefficient of each row of ``counts`` with each row of ``others``."""
    return normalize(counts.sqrt()) @ normalize(others.sqrt()).T


def _deviation(centred_scores: Tensor) -> Tensor:
    """Several times quicker than ``std``."""
    norms: Tensor = vector_norm(centred_scores, dim=1, keepdim=True)
    return norms / sqrt(centred_scores.shape[1])
