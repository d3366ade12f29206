"""Every pair of sequences whose longest common subsequence is heavy enough.

No subsequence outweighs the tokens that a pair shares in any order. That bound costs one sparse
product for all pairs, and leaves very few for the dynamic program. No pair is lost by it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from b2m_torch.ops.lcs import lcs_weights
from b2m_torch.ops.ragged import Ragged

_ROUNDING_SLACK = 1 - 1e-3  # The bound is summed in float32.
_GROUP = 64
_CPU_BLOCK_ROWS = 4 * _GROUP  # What stays in the cache.
_GPU_BLOCK_CELLS = 1 << 27
_PAIRS_PER_BATCH = 1 << 18


class Matches(NamedTuple):
    """``pairs`` (matches, 2) holds a row of each side, and ``scores`` (matches,) their weight."""

    pairs: Tensor
    scores: Tensor


def find_matches(
    first: Ragged, second: Ragged, weights: Tensor, threshold: float
) -> Iterator[Matches]:
    """Yield, in batches of bounded size, all pairs whose ``lcs_weights`` reach ``threshold``.

    ``weights`` is (vocabulary,), none negative. Threshold 0 gives all pairs.
    """
    for pairs in _batched(_candidates(first, second, weights.float(), threshold * _ROUNDING_SLACK)):
        scores = lcs_weights(first, second, pairs, weights)
        kept = (scores >= threshold).nonzero().squeeze(1)
        yield Matches(pairs[kept], scores[kept])


def _candidates(first: Ragged, second: Ragged, weights: Tensor, floor: float) -> Iterator[Tensor]:
    """Yield the pairs (pairs, 2) whose shared tokens weigh at least ``floor``, block by block."""
    both = Ragged(
        torch.cat([first.values, second.values]), torch.cat([first.lengths, second.lengths])
    )
    totals = weights.new_zeros(len(both)).index_add_(0, both.owners, weights[both.values])
    heavy = (totals >= floor).nonzero().squeeze(1)
    count = int((heavy < len(first)).sum())
    if count in (0, len(heavy)):
        return
    bags, item_weights = _shared_items(both.take(heavy), count, weights)

    rows = _CPU_BLOCK_ROWS
    if weights.is_cuda:
        rows = max(rows, min(count, _GPU_BLOCK_CELLS // max(len(heavy) - count, len(item_weights))))
    blocks = range(0, count, rows)
    edges = torch.cat([bags.starts[:count:rows], bags.starts[count : count + 1]]).tolist()
    queries, query_starts = bags.values[edges[-1] :], bags.starts[count:] - edges[-1]
    table = weights.new_empty(len(item_weights), rows + -rows % _GROUP)
    for block, begin, end in zip(blocks, edges, edges[1:], strict=False):
        items = bags.values[begin:end]
        table.zero_()[items, bags.owners[begin:end] - block] = item_weights[items]
        query, row = _at_least(embedding_bag(queries, table, query_starts, mode="sum"), floor)
        pairs = torch.stack([row + block, query + count], 1)
        if floor <= 0:  # Then even the table's padding qualifies.
            pairs = pairs[row < min(rows, count - block)]
        pairs = heavy[pairs]
        pairs[:, 1] -= len(first)
        yield pairs


def _shared_items(rows: Ragged, count: int, weights: Tensor) -> tuple[Ragged, Tensor]:
    """Turn bags of tokens into sets of items, with their weights (items,).

    A row's second "the" is another item than its first, so a repeated token counts only as often
    as both rows have it. Only items found both in the first ``count`` rows and in the rest stay.
    """
    vocabulary = len(weights)
    keys = (rows.owners * vocabulary + rows.values).sort().values
    tokens = keys % vocabulary
    places = torch.arange(len(keys), device=keys.device)
    repeats = places - (places * (keys.diff(prepend=keys[:1]) != 0)).cummax(0).values
    most = keys.new_zeros(2 * vocabulary)
    most.scatter_reduce_(0, tokens + vocabulary * (rows.owners >= count), repeats + 1, "amax")
    shared = most.view(2, vocabulary).amin(0)
    items = Ragged((shared.cumsum(0) - shared)[tokens] + repeats, rows.lengths)
    return items.keep(repeats < shared[tokens]), weights.repeat_interleave(shared)


def _at_least(values: Tensor, floor: float) -> tuple[Tensor, Tensor]:
    """The rows and columns where ``values`` (rows, a multiple of _GROUP) reach ``floor``."""
    # Few do, and a group's maximum is several times cheaper than comparing each of its values.
    groups = values.view(-1, _GROUP)
    promising = (groups.amax(1) >= floor).nonzero().squeeze(1)
    group, place = (groups.index_select(0, promising) >= floor).nonzero(as_tuple=True)
    flat = promising[group] * _GROUP + place
    return flat // values.shape[1], flat % values.shape[1]


def _batched(blocks: Iterator[Tensor]) -> Iterator[Tensor]:
    """Join small blocks and cut large ones."""
    waiting: list[Tensor] = []
    for block in blocks:
        waiting.append(block)
        if sum(map(len, waiting)) >= _PAIRS_PER_BATCH:
            *full, rest = torch.cat(waiting).split(_PAIRS_PER_BATCH)
            yield from full
            waiting = [rest]
    if any(map(len, waiting)):
        yield torch.cat(waiting)
