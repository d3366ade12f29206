"""Paths through a layered graph: one recurrence, in the min-plus and the log semiring.

A path visits one state in each layer. Edges are never stored whole: they are made, a layer at a
time, from a matrix that all layers share.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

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


class Paths(NamedTuple):
    """``states`` (batch, layers) and what each path ``costs`` (batch,)."""

    states: Tensor
    costs: Tensor


class Semiring(NamedTuple):
    """How the costs of alternative routes combine."""

    lift: Callable[[Tensor], Tensor]
    """Puts edge costs in the form that ``advance`` takes."""
    advance: Callable[[Tensor, Tensor, Tensor | None], Tensor]
    """Carries costs (batch, states) over the lifted steps (states, states) and stay ()."""


def _cheapest_route(costs: Tensor, steps: Tensor, stay: Tensor | None) -> Tensor:
    moved = (costs.unsqueeze(2) + steps).amin(1)
    return moved if stay is None else moved.minimum(costs + stay)


def _all_routes(costs: Tensor, steps: Tensor, stay: Tensor | None) -> Tensor:
    least = costs.amin(1, keepdim=True)
    mass = (least - costs).exp_()
    reached = mass @ steps
    return least - (reached if stay is None else reached.addcmul_(mass, stay)).log_()


MIN_PLUS = Semiring(lift=lambda costs: costs, advance=_cheapest_route)
LOG = Semiring(lift=lambda costs: (-costs).exp(), advance=_all_routes)


@torch.inference_mode()
def shortest_paths(graph: LayeredGraph) -> Paths:
    """The cheapest path through each graph. Ties go to the lowest state, from the end back."""
    if kernels.run_on(graph.nodes):
        from b2m_torch.ops.kernels.layered import sweep

        arrived, states = sweep(*graph, soft=False)
        return Paths(states, (arrived[:, -1] + graph.nodes[:, -1]).amin(1))
    batches = graph.nodes.split(max(1, _CELLS_PER_BATCH // graph.steps.numel()))
    parts = [_trace_back(graph._replace(nodes=nodes)) for nodes in batches]
    return Paths(*map(torch.cat, zip(*parts, strict=True)))


def marginals(graph: LayeredGraph) -> Tensor:
    """(batch, layers, states): the probability of each node, if paths weigh exp(-cost).

    It has a gradient if the graph has ``stays``, finite ``steps`` and no ``scales``.
    """
    arrived: Tensor = _LogArrivals.apply(*graph)
    onward: Tensor = _LogArrivals.apply(*graph.reversed()).flip(1)
    return (-(arrived + graph.nodes + onward)).softmax(2)


def _arrivals(graph: LayeredGraph, semiring: Semiring) -> Tensor:
    """(batch, layers, states): the cost of the routes to each node, less the node's own."""
    columns = graph.nodes.unbind(1)
    absent = [None] * (len(columns) - 1)
    scales = absent if graph.scales is None else graph.scales.unbind()
    stays = absent if graph.stays is None else semiring.lift(graph.stays).unbind()
    unscaled = semiring.lift(graph.steps)
    arrived = [torch.zeros_like(columns[0])]
    for column, scale, stay in zip(columns, scales, stays, strict=False):
        steps = unscaled if scale is None else semiring.lift(graph.steps * scale)
        arrived.append(semiring.advance(arrived[-1] + column, steps, stay))
    return torch.stack(arrived, 1)


def _trace_back(graph: LayeredGraph) -> Paths:
    *earlier, last = (_arrivals(graph, MIN_PLUS) + graph.nodes).unbind(1)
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


class _LogArrivals(torch.autograd.Function):
    """The log semiring's sweep. Autograd would spend most of its time on the loop's bookkeeping."""

    @staticmethod
    def forward(ctx: Any, *parts: Any) -> Tensor:
        graph = LayeredGraph(*parts)
        if kernels.run_on(graph.nodes):
            from b2m_torch.ops.kernels.layered import sweep

            arrived = sweep(*graph, soft=True).arrivals
        else:
            arrived = _arrivals(graph, LOG)
        ctx.save_for_backward(arrived, *graph)
        return arrived

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        """Each arrival hands its gradient back along its edges, by their share of its routes."""
        arrived, nodes, steps, scales, stays = ctx.saved_tensors
        if scales is not None or stays is None:
            raise NotImplementedError("only a graph with stays and no scales has a gradient")
        costs = (arrived + nodes)[:, :-1]
        least = costs.amin(2, keepdim=True)
        leaving, per_route = (least - costs).exp(), (arrived[:, 1:] - least).exp()
        steps, stays = LOG.lift(steps), LOG.lift(stays)

        to_nodes, to_routes = torch.zeros_like(nodes), gradients[0][:, 1:] * per_route
        own, handed = to_nodes.unbind(1), to_routes.unbind(1)
        back = zip(leaving.unbind(1), per_route.unbind(1), stays.unbind(), strict=True)
        for layer, (source, target, stay) in reversed(list(enumerate(back))):
            routes = handed[layer].addcmul_(own[layer + 1], target)
            torch.mul(routes.mm(steps.T).addcmul_(routes, stay), source, out=own[layer])
        to_steps = leaving.flatten(0, 1).T @ to_routes.flatten(0, 1) * steps
        return to_nodes, to_steps, None, (leaving * to_routes).sum((0, 2)) * stays
