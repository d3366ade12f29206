"""Sequences of unequal length in one flat tensor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
import torch
from torch import Tensor


@dataclass(frozen=True)
class Ragged:
    """``values`` (items,) holds the rows end to end, and ``lengths`` (rows,) their sizes."""

    values: Tensor
    lengths: Tensor

    @classmethod
    def from_lists(cls, rows: Sequence[Sequence[int]], device: torch.device | str) -> Self:
        values = np.fromiter(chain.from_iterable(rows), dtype=np.int64)
        lengths = np.fromiter(map(len, rows), dtype=np.int64)
        return cls(torch.from_numpy(values).to(device), torch.from_numpy(lengths).to(device))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Tensor:
        """(rows,): where each row begins in ``values``."""
        return self.lengths.cumsum(0) - self.lengths

    @cached_property
    def owners(self) -> Tensor:
        """(items,): the row of each value."""
        return torch.repeat_interleave(self.lengths, output_size=len(self.values))

    def take(self, rows: Tensor) -> "Ragged":
        """The given rows, in the given order."""
        positions = ranges(self.starts.index_select(0, rows), self.lengths.index_select(0, rows))
        return positions.look_up(self.values)

    def look_up(self, table: Tensor) -> "Ragged":
        """The same rows, with each value replaced by its entry in ``table``."""
        return self._with_values(table.index_select(0, self.values))

    def keep(self, wanted: Tensor) -> "Ragged":
        """The same rows, with only the values where ``wanted`` (items,) is true."""
        kept = wanted.nonzero().squeeze(1)
        lengths = torch.searchsorted(kept, self.starts + self.lengths)
        lengths = lengths.diff(prepend=lengths.new_zeros(1))
        return Ragged(self.values.index_select(0, kept), lengths)

    def padded(self, rows: Tensor, width: int, fill: int) -> Tensor:
        """(len(rows), width): the given rows, none longer than ``width``, filled at their ends."""
        columns = torch.arange(width, device=rows.device)
        positions = (self.starts[rows, None] + columns).clamp_(max=len(self.values) - 1)
        values = self.values.index_select(0, positions.flatten()).view(len(rows), width)
        return values.masked_fill_(columns >= self.lengths[rows, None], fill)

    def _with_values(self, values: Tensor) -> "Ragged":
        result = Ragged(values, self.lengths)
        vars(result).update(vars(self) | {"values": values})  # The cached layout still holds.
        return result


def ranges(starts: Tensor, lengths: Tensor) -> Ragged:
    """Row ``i`` counts ``lengths[i]`` numbers up from ``starts[i]``."""
    counter = Ragged(torch.arange(int(lengths.sum()), device=starts.device), lengths)
    return counter._with_values(
        (starts - counter.starts).index_select(0, counter.owners).add_(counter.values)
    )
