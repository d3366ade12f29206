"""Linear support vector machines, any number of them trained at once on the same features."""

import torch
from torch import Tensor

_STEPS = 150
_LINE_SEARCH_STEPS = 3


def fit_svms(features: Tensor, signs: Tensor, costs: Tensor) -> Tensor:
    """Minimise ``|w|² / 2 + Σ cost · max(0, 1 - sign · score)²`` for each machine.

    This is LIBLINEAR's problem, in which the bias is one more weight. It is solved by conjugate
    gradients, for a fixed number of steps so that the device is never waited for.

    Args:
        features: ``(examples, d)``, of about unit length.
        signs: ``(examples, machines)``, 1 or -1.
        costs: ``(examples, machines)``. An example that costs 0 is left out of that machine.

    Returns:
        ``(d + 1, machines)``: the weights, with the biases in the last row.
    """
    rows = torch.nn.functional.pad(features, (0, 1), value=1.0)
    tiny = torch.finfo(rows.dtype).tiny
    weights = rows.new_zeros(rows.shape[1], signs.shape[1])
    shortfall = torch.ones_like(costs)  # 1 - sign · score
    direction, gradient = torch.zeros_like(weights), torch.ones_like(weights)
    for _ in range(_STEPS):
        previous, gradient = gradient, weights - 2 * rows.T @ (costs * signs * shortfall.relu())
        momentum = _dot(gradient, gradient - previous) / _dot(previous, previous).clamp(min=tiny)
        direction = momentum.relu() * direction - gradient
        gain = signs * (rows @ direction)
        # Along the line the objective is piecewise quadratic, so Newton's method is soon exact.
        for _ in range(_LINE_SEARCH_STEPS):
            pull = 2 * costs * gain * (shortfall > 0)
            slope = _dot(weights, direction) - _dot(pull, shortfall)
            step = -slope / (_dot(direction, direction) + _dot(pull, gain)).clamp(min=tiny)
            weights = weights + step * direction
            shortfall = shortfall - step * gain
    return weights


def svm_scores(features: Tensor, weights: Tensor) -> Tensor:
    """``(examples, machines)``: positive on a machine's own side, and 1 at its margin."""
    return features @ weights[:-1] + weights[-1]


def _dot(one: Tensor, other: Tensor) -> Tensor:
    return (one * other).sum(dim=0)
