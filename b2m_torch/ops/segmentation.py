"""Splits a sequence into runs of items that are alike, choosing how many runs there are."""

import torch
from torch import Tensor


def run_coherence(similarity: Tensor, weights: Tensor) -> Tensor:
    """Score each run of items by its weighted similarities over all pairs, per unit of weight.

    The split with the greatest total is the one with the least scatter within runs.

    Args:
        similarity: ``(items, longest)``, of each item to the one ``lag`` places before it. Column
            0 is to itself. Entries that reach before the first item are ignored.
        weights: ``(items,)``, positive.

    Returns:
        ``(items, longest)``: the score of the run that ends with an item and starts ``lag``
        places before it, or minus infinity where there is no such run.
    """
    items, longest = similarity.shape
    earlier = _lagged(weights, longest)
    pairs = similarity * earlier * weights[:, None]
    # What an item adds to a run: itself, and each pair with an earlier item both ways round.
    sums = 2 * pairs.cumsum(dim=1) - pairs[:, :1]
    for lag in range(1, min(longest, items)):
        sums[1:, lag] += sums[:-1, lag - 1]
    return (sums / earlier.cumsum(dim=1)).masked_fill(earlier == 0, -torch.inf)


def best_split(scores: Tensor, start_costs: Tensor) -> list[int]:
    """The first item of each run, in the split that has the greatest score less costs.

    Args:
        scores: ``(items, longest)``, laid out as by `run_coherence`.
        start_costs: ``(items,)``, paid for starting a run at an item. They settle the number of
            runs: one more is made wherever it gains more than it costs.

    Of equally good splits, the one whose last run is shortest wins, and so on backwards.
    """
    items, longest = scores.shape
    gains = (scores - _lagged(start_costs, longest)).flip(1)
    best = scores.new_full((longest + items,), -torch.inf)  # Of each prefix, after some padding.
    best[longest - 1] = 0
    for item in range(items):
        best[longest + item] = (best[item : item + longest] + gains[item]).max()
    lags = (best.unfold(0, longest, 1)[:items] + gains).flip(1).argmax(dim=1).tolist()
    starts = [items]
    while starts[-1] > 0:
        last = starts[-1] - 1
        starts.append(last - lags[last])
    return starts[:0:-1]


def _lagged(values: Tensor, lags: int) -> Tensor:
    """``(items, lags)``: the value ``lag`` places before each item, or 0 before the first."""
    return torch.nn.functional.pad(values, (lags - 1, 0)).unfold(0, lags, 1).flip(1)
