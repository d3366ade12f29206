"""Book2Movie (Tapaswi, Bäuml and Stiefelhagen, CVPR 2015) and the baselines of its Table 2.

Every solver takes ``rewards`` (batch, scenes, chapters + 1), whose last column is "not in the
book", and gives a column per scene (batch, scenes).
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import pad

from b2m_torch.config import Method, PaperSettings
from b2m_torch.ops.layered import LayeredGraph, shortest_paths

Solver = Callable[[Tensor, PaperSettings], Tensor]

# Far more than any path can gain, yet finite: a correction still outweighs it.
_BARRED = 1e6
# Costs are rounded to this, so that a device's last-digit differences can't break a tie.
_COST_GRAIN = 2.0**-24


def rewards_of(similarities: Tensor, weights: Tensor) -> Tensor:
    """What Eq. 8 and 9 take off the edges into each node.

    Args:
        similarities: (cues, scenes, chapters).
        weights: (batch, cues), a row for each setting to try.
    """
    null = (1 - similarities.sum(2, keepdim=True)).clamp(min=0)
    return _rounded(torch.tensordot(weights, torch.cat([similarities, null], 2), dims=1))


def paper_graph(rewards: Tensor, settings: PaperSettings) -> LayeredGraph:
    """The graph of Fig. 3: a layer per scene, and a state per chapter and for none."""
    scenes, chapters = rewards.shape[1], rewards.shape[2] - 1
    scene = torch.arange(1, scenes + 1, dtype=rewards.dtype, device=rewards.device)[:, None]
    chapter = torch.arange(1, chapters + 1, dtype=rewards.dtype, device=rewards.device)

    local = (chapter - chapter[:, None]).square() / (2 * chapters)
    steps = _rounded(settings.alpha + pad(local, (0, 1, 0, 1)))  # Eq. 6

    offsets = scene - (chapter * scenes / chapters).ceil()
    prior = 2 - (-offsets.square() / (2 * scenes**2)).exp()  # Eq. 7
    if not settings.global_prior:
        prior = torch.ones_like(prior)
    null = prior.mean() if settings.null_entry == "product" else 1 + prior.mean() / settings.alpha
    scales = _rounded(torch.cat([prior, null.expand(scenes, 1)], 1))

    nodes = -rewards
    nodes[:, 0] += settings.alpha * scales[0]  # From the source.
    nodes[:, -1] += settings.alpha * scales[-1]  # To the sink.
    return LayeredGraph(nodes, steps, scales[1:, None])


def shortest_path(rewards: Tensor, settings: PaperSettings) -> Tensor:
    return shortest_paths(paper_graph(rewards, settings)).states


def best_or_null(rewards: Tensor, _: PaperSettings) -> Tensor:
    """MAX + ∅: each scene alone takes its best column."""
    return rewards.argmax(2)


def best_chapter(rewards: Tensor, _: PaperSettings) -> Tensor:
    """MAX: each scene alone takes its best chapter."""
    return _without_null(rewards).argmax(2)


def monotone_path(rewards: Tensor, _: PaperSettings) -> Tensor:
    """DTW3: from the first chapter to the last, each scene stays or moves on by one.

    With fewer scenes than chapters, it may move on by as many as it needs to get there.
    """
    scenes, chapters = rewards.shape[1], rewards.shape[2] - 1
    stride = max(1, math.ceil((chapters - 1) / max(1, scenes - 1)))
    chapter = torch.arange(chapters + 1, device=rewards.device)
    advance = chapter - chapter[:, None]
    steps = ((advance < 0) | (advance > stride)).to(rewards.dtype) * _BARRED
    steps[-1] = steps[:, -1] = _BARRED
    nodes = -_without_null(rewards)
    nodes[:, 0, 1:] += _BARRED
    nodes[:, -1, : chapters - 1] += _BARRED
    return shortest_paths(LayeredGraph(nodes, steps)).states


SOLVERS: dict[Method, Solver] = {
    "paper": shortest_path,
    "max": best_chapter,
    "max-null": best_or_null,
    "dtw3": monotone_path,
}


def _without_null(rewards: Tensor) -> Tensor:
    return torch.cat([rewards[..., :-1], rewards[..., -1:] - _BARRED], 2)


def _rounded(costs: Tensor) -> Tensor:
    return (costs / _COST_GRAIN).round() * _COST_GRAIN
