"""The LCS rows in one launch: a program per pair, which scans each row a tile at a time."""

import torch
import triton
import triton.language as tl
from torch import Tensor

from b2m_torch.ops.ragged import Ragged

TILE = 32


@triton.jit
def _maximum(one: tl.tensor, other: tl.tensor) -> tl.tensor:
    return tl.maximum(one, other)


@triton.jit
def lcs_kernel(
    first: tl.tensor, first_starts: tl.tensor, first_lengths: tl.tensor,
    second: tl.tensor, second_starts: tl.tensor, second_lengths: tl.tensor,
    pairs: tl.tensor, gains: tl.tensor, scratch: tl.tensor, scratch_ends: tl.tensor,
    best: tl.tensor, tile: tl.constexpr,
) -> None:  # fmt: skip
    pair = tl.program_id(0).to(tl.int64)
    left, right = tl.load(pairs + 2 * pair), tl.load(pairs + 2 * pair + 1)
    first += tl.load(first_starts + left)
    second += tl.load(second_starts + right)
    height, width = tl.load(first_lengths + left), tl.load(second_lengths + right)
    # The pair's two rows of the table, each led by a zero, are read and written in turn.
    rows = scratch + tl.load(scratch_ends + pair) - 2 * (width + 1)

    so_far = tl.zeros((), tl.float64)
    for row in range(height):
        above, current = rows + row % 2 * (width + 1), rows + (row + 1) % 2 * (width + 1)
        token = tl.load(first + row)
        gain = tl.load(gains + token)
        so_far = tl.zeros((), tl.float64)
        for start in range(0, width, tile):
            column = start + tl.arange(0, tile)
            inside = column < width
            same = tl.load(second + column, inside, other=-1) == token
            reached = tl.load(above + column, inside, other=0.0) + tl.where(same, gain, 0.0)
            reached = tl.maximum(reached, tl.load(above + column + 1, inside, other=0.0))
            reached = tl.maximum(tl.associative_scan(reached, 0, _maximum), so_far)
            tl.store(current + column + 1, reached, inside)
            so_far = tl.max(reached)
        tl.debug_barrier()
    tl.store(best + pair, so_far)


def best_gains(first: Ragged, second: Ragged, pairs: Tensor, gains: Tensor) -> Tensor:
    """(pairs,): the greatest sum of ``gains`` (vocabulary,) over a common subsequence."""
    best = gains.new_zeros(len(pairs))
    if not len(pairs):
        return best
    scratch_ends = (2 * (second.lengths[pairs[:, 1]] + 1)).cumsum(0)
    scratch = gains.new_zeros(int(scratch_ends[-1]))
    with torch.cuda.device_of(pairs):
        lcs_kernel[(len(pairs),)](
            first.values, first.starts, first.lengths,
            second.values, second.starts, second.lengths,
            pairs.contiguous(), gains, scratch, scratch_ends, best,
            tile=TILE, num_warps=1,
        )  # fmt: skip
    return best
