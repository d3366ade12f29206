"""The column loop in one launch: a program per graph, which meets its edges a tile at a time."""

from typing import NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

TARGETS, SOURCES, WARPS = 128, 16, 16


class Sweep(NamedTuple):
    """``arrivals`` (batch, layers, states) and, in min-plus, the best ``path`` (batch, layers)."""

    arrivals: Tensor
    path: Tensor


@triton.jit
def _costs(arrivals: tl.tensor, nodes: tl.tensor, state: tl.tensor, states: tl.tensor) -> tl.tensor:
    """What it costs to leave some states of one layer; infinite beyond the last."""
    own = tl.load(nodes + state, state < states, other=float("inf"))
    return tl.load(arrivals + state, state < states, other=0.0) + own


@triton.jit
def _cheapest(
    arrivals: tl.tensor, nodes: tl.tensor, states: tl.tensor, tile: tl.constexpr
) -> tl.tensor:
    """The least cost in one layer, and the first state that has it."""
    least = tl.full((), float("inf"), nodes.dtype.element_ty)
    best = tl.zeros((), tl.int32)
    for first in range(0, states, tile):
        costs = _costs(arrivals, nodes, first + tl.arange(0, tile), states)
        low, at = tl.min(costs, 0, return_indices=True)
        best = tl.where(low < least, first + at, best)
        least = tl.minimum(least, low)
    return least, best


@triton.jit
def _trace_back(
    origins: tl.tensor, path: tl.tensor, state: tl.tensor, layers: tl.tensor, states: tl.tensor
) -> None:
    for back in range(layers):
        layer = layers - 1 - back
        tl.store(path + layer, state)
        state = tl.load(origins + layer.to(tl.int64) * states + state, layer > 0, other=0)


@triton.jit(do_not_specialize=["layers", "states"])
def sweep_kernel(
    nodes: tl.tensor, steps: tl.tensor, scales: tl.tensor, stays: tl.tensor,
    arrivals: tl.tensor, origins: tl.tensor, path: tl.tensor,
    layers: tl.tensor, states: tl.tensor,
    layer_stride: tl.tensor, source_stride: tl.tensor, target_stride: tl.tensor,
    soft: tl.constexpr, targets: tl.constexpr, sources: tl.constexpr,
) -> None:  # fmt: skip
    graph = tl.program_id(0).to(tl.int64)
    before = graph * layers * states
    for layer in range(layers - 1):
        if soft:
            floor, _ = _cheapest(arrivals + before, nodes + before, states, targets)
        for first_target in range(0, states, targets):
            target = first_target + tl.arange(0, targets)
            # Each lane folds its own sources, so lanes meet only once for a tile of targets.
            empty = 0 if soft else float("inf")
            folded = tl.full((sources, targets), empty, nodes.dtype.element_ty)
            origin = tl.zeros((sources, targets), tl.int32)
            for first_source in range(0, states, sources):
                source = first_source + tl.arange(0, sources)[:, None]
                real = (source < states) & (target < states)
                cost = _costs(arrivals + before, nodes + before, source, states)
                edge = tl.load(steps + source * states + target, real, other=0.0)
                if scales is not None:
                    at = layer * layer_stride + source * source_stride + target * target_stride
                    edge *= tl.load(scales + at, real, other=1.0)
                    edge = tl.exp(-edge) if soft else edge
                if stays is not None:
                    stay = tl.load(stays + layer)
                    either = edge + tl.exp(-stay) if soft else tl.minimum(edge, stay)
                    edge = tl.where(source == target, either, edge)
                if soft:
                    folded += edge * tl.exp(floor - cost)
                else:
                    origin = tl.where(cost + edge < folded, source, origin)
                    folded = tl.minimum(folded, cost + edge)
            here = before + states + target
            if soft:
                arrival = floor - tl.log(tl.sum(folded, 0))
            else:
                arrival = tl.min(folded, 0)
                first = tl.min(tl.where(folded == arrival, origin, states), 0)
                tl.store(origins + here, first, target < states)
            tl.store(arrivals + here, arrival, target < states)
        before += states
        tl.debug_barrier()

    if not soft:
        _, last = _cheapest(arrivals + before, nodes + before, states, targets)
        _trace_back(origins + graph * layers * states, path + graph * layers, last, layers, states)


def sweep(
    nodes: Tensor, steps: Tensor, scales: Tensor | None, stays: Tensor | None, *, soft: bool
) -> Sweep:
    """Run a ``LayeredGraph``'s recurrence in the log semiring if ``soft``, else in min-plus."""
    batch, layers, states = nodes.shape
    result = Sweep(nodes.new_zeros(nodes.shape), nodes.new_empty(batch, layers, dtype=torch.long))
    origins = nodes.new_empty(1 if soft else nodes.shape, dtype=torch.int32)
    if soft and scales is None:
        steps = (-steps).exp()  # Once, and not in every layer.
    strides = (0, 0, 0) if scales is None else scales.expand(-1, states, states).stride()
    with torch.cuda.device_of(nodes):
        sweep_kernel[(batch,)](
            nodes.contiguous(), steps.contiguous(), scales,
            None if stays is None else stays.contiguous(),
            result.arrivals, origins, result.path, layers, states, *strides,
            soft=soft, targets=TARGETS, sources=SOURCES, num_warps=WARPS,
            enable_fp_fusion=False,  # A fused multiply-add would break ties unlike the CPU.
        )  # fmt: skip
    return result
