"""Paths through a layered graph: one recurrence, in the min-plus and the log semiring.

A path visits one state in each layer. Edges are never stored whole: they are made, a layer at a
time, from a matrix that all layers share.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from b2m_torch.ops import kernels

_CELLS_PER_BATCH = 1 << 20


class LayeredGraph(NamedTuple):
    """A batch of graphs that differ in their node costs. An infinite cost forbids.

    Attributes:
        nodes: (batch, layers, states), the cost of visiting. Edges from a source and to a sink
            are added to the first and the last layer.
        steps: (states, states), the cost of going from the row's state to the column's.
        scales: (layers - 1, 1 or states, 1 or states), positive factors on ``steps``.
        stays: (layers - 1,), the cost of a further edge from each state to itself.
    """

    nodes: Tensor
    steps: Tensor
    scales: Tensor | None = None
    stays: Tensor | None = None

    def reversed(self) -> "LayeredGraph":
        return LayeredGraph(
            self.nodes.flip(1),
            self.steps.T,
            None if self.scales is None else self.scales.flip(0).mT,
            None if self.stays is None else self.stays.flip(0),
        )


class Semiring(NamedTuple):
    """How the costs of alternative routes combine."""

    either: Callable[[Tensor, Tensor], Tensor]
    prepare: Callable[[Tensor], Tensor]
    """Puts edge costs (states, states) in the form that ``advance`` takes."""
    advance: Callable[[Tensor, Tensor], Tensor]
    """Carries costs (batch, states) over the prepared edges."""


def _log_advance(costs: Tensor, likelihoods: Tensor) -> Tensor:
    least = costs.amin(1, keepdim=True).detach()
    reached = (least - costs).exp() @ likelihoods
    return least - reached.clamp(min=torch.finfo(costs.dtype).tiny).log()


MIN_PLUS = Semiring(
    either=torch.minimum,
    prepare=lambda edges: edges,
    advance=lambda costs, edges: (costs.unsqueeze(2) + edges).amin(1),
)
LOG = Semiring(
    either=lambda one, other: -torch.logaddexp(-one, -other),
    prepare=lambda edges: (-edges).exp(),
    advance=_log_advance,
)


class Paths(NamedTuple):
    """``states`` (batch, layers) and what each path ``costs`` (batch,)."""

    states: Tensor
    costs: Tensor


def arrivals(graph: LayeredGraph, semiring: Semiring) -> Tensor:
    """(batch, layers, states): the cost of the routes to each node, less the node's own."""
    if _suits_kernel(graph):
        from b2m_torch.ops.kernels.layered import sweep

        return sweep(*graph, soft=semiring is LOG).arrivals
    columns = graph.nodes.unbind(1)
    scales = () if graph.scales is None else graph.scales.unbind()
    stays = () if graph.stays is None else graph.stays.unbind()
    unscaled = semiring.prepare(graph.steps)
    arrived = [torch.zeros_like(columns[0])]
    for layer, column in enumerate(columns[:-1]):
        costs = arrived[-1] + column
        edges = semiring.prepare(graph.steps * scales[layer]) if scales else unscaled
        moved = semiring.advance(costs, edges)
        arrived.append(semiring.either(moved, costs + stays[layer]) if stays else moved)
    return torch.stack(arrived, 1)


@torch.inference_mode()
def shortest_paths(graph: LayeredGraph) -> Paths:
    """The cheapest path through each graph. Ties go to the lowest state, from the end back."""
    if _suits_kernel(graph):
        from b2m_torch.ops.kernels.layered import sweep

        arrived, states = sweep(*graph, soft=False)
        return Paths(states, (arrived[:, -1] + graph.nodes[:, -1]).amin(1))
    batches = graph.nodes.split(max(1, _CELLS_PER_BATCH // graph.steps.numel()))
    parts = [_trace_back(graph._replace(nodes=nodes)) for nodes in batches]
    return Paths(*map(torch.cat, zip(*parts, strict=True)))


def log_marginals(graph: LayeredGraph) -> Tensor:
    """(batch, layers, states): the log probability of each node, if paths weigh exp(-cost)."""
    onward = arrivals(graph.reversed(), LOG).flip(1)
    return (-(arrivals(graph, LOG) + graph.nodes + onward)).log_softmax(2)


def _trace_back(graph: LayeredGraph) -> Paths:
    *earlier, last = (arrivals(graph, MIN_PLUS) + graph.nodes).unbind(1)
    total, state = last.min(1)
    incoming = graph.steps.T.contiguous()
    scales = () if graph.scales is None else graph.scales.mT.expand(-1, len(incoming), -1).unbind()
    states = [state]
    for layer, costs in reversed(list(enumerate(earlier))):
        edges = incoming.index_select(0, state)
        if scales:
            edges *= scales[layer].index_select(0, state)
        if graph.stays is not None:
            stay = graph.stays[layer].expand(len(state), 1)
            edges.scatter_reduce_(1, state[:, None], stay, "amin")
        state = edges.add_(costs).argmin(1)
        states.append(state)
    return Paths(torch.stack(states[::-1], 1), total)


def _suits_kernel(graph: LayeredGraph) -> bool:
    """The kernel has no backward pass, so training uses the tensor version."""
    learning = torch.is_grad_enabled() and any(p is not None and p.requires_grad for p in graph)
    return kernels.run_on(graph.nodes) and not learning
