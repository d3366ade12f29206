"""Dynamic time warping: one recurrence for the classic path and for the constrained one.

Moving along a row only adds up its costs, so a whole row is one running minimum. The table is
filled a block of rows at a time, and only one byte per cell outlives its block.
"""

from typing import NamedTuple

import torch
from torch import Tensor

_CELLS_PER_BLOCK = 1 << 16
# Sums of multiples of 1 / _RESOLUTION are exact in float64, so ties break alike on every device.
_RESOLUTION = 1 << 20

# How the best path reaches a cell. Ties go to the first that holds, and last to "from the left".
_SKIPPED, _DIAGONAL, _FROM_ABOVE = 1, 2, 4


class Constraint(NamedTuple):
    """Gives each column to exactly one row, and lets a row go without any.

    ``skips`` (rows,) is the cost of a row without columns; infinity forbids it.
    ``entries`` (columns,) is the cost of starting a row at that column.
    """

    skips: Tensor
    entries: Tensor


@torch.inference_mode()
def dtw(costs: Tensor, constraint: Constraint | None = None) -> list[range]:
    """For each row of ``costs`` (rows, columns), its columns on the cheapest monotone path.

    The path runs from the first cell to the last, by steps down, right or both. Costs are finite,
    and under a constraint there are at least as many columns as rows that can't be skipped.
    """
    height, width = costs.shape
    if not height or not width:
        return [range(0)] * height
    above = torch.full((width + 1,), torch.inf, dtype=torch.float64, device=costs.device)
    above[0] = 0
    block_height = max(1, _CELLS_PER_BLOCK // width)
    blocks = []
    for top in range(0, height, block_height):
        rows = slice(top, top + block_height)
        block = constraint and Constraint(
            _exact(constraint.skips[rows]), _exact(constraint.entries)
        )
        above, block_moves = _fill(above, _exact(costs[rows]), block)
        blocks.append(block_moves)
    moves = torch.cat(blocks).cpu().numpy().tobytes()
    return _trace_back(moves, height, width)


def _exact(costs: Tensor) -> Tensor:
    return costs.double().mul(_RESOLUTION).round_()


def _fill(above: Tensor, costs: Tensor, constraint: Constraint | None) -> tuple[Tensor, Tensor]:
    """Carry the totals ``above`` (1 + columns,) down a block. Returns them, and its moves."""
    height, width = costs.shape
    through = costs.cumsum(1)
    before = through - costs
    if constraint:
        before -= constraint.entries
    totals = above.new_full((height + 1, width + 1), torch.inf)
    totals[0] = above
    diagonal, upper = totals[:-1, :-1], totals[:-1, 1:]
    least = torch.empty_like(costs)
    unused = torch.empty(width, dtype=torch.long, device=costs.device)
    lefts, rights = totals[:, :-1].unbind(), totals[:, 1:].unbind()
    rows = zip(before.unbind(), through.unbind(), least.unbind(), strict=True)
    for row, (start, end, out) in enumerate(rows):
        entered = lefts[row] if constraint else torch.minimum(lefts[row], rights[row])
        torch.cummin(entered - start, 0, out=(out, unused))
        torch.add(out, end, out=rights[row + 1])
        if constraint:
            totals[row + 1].clamp_(max=totals[row] + constraint.skips[row])
    moves = (diagonal - before == least).to(torch.uint8) * _DIAGONAL
    if constraint:
        moves += (totals[1:, 1:] < least + through).to(torch.uint8) * _SKIPPED
    else:
        moves += (upper - before == least).to(torch.uint8) * _FROM_ABOVE
    return totals[-1], moves


def _trace_back(moves: bytes, height: int, width: int) -> list[range]:
    spans, column = [], width - 1
    for offset in range((height - 1) * width, -1, -width):
        end = column + 1
        if column < 0 or moves[offset + column] & _SKIPPED:
            spans.append(range(end, end))
            continue
        while not moves[offset + column] & (_DIAGONAL | _FROM_ABOVE):
            column -= 1
        spans.append(range(column, end))
        if moves[offset + column] & _DIAGONAL:
            column -= 1
    return spans[::-1]
