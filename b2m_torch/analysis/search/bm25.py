"""Okapi BM25, term by term."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

_K1, _B = 1.2, 0.75  # The usual values.


class Bm25:
    """Holds one number per word, so it is quick to build for a single query."""

    def __init__(self, documents: Iterable[Sequence[str]]) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        rows = [list(map(self._ids.__getitem__, document)) for document in documents]
        lengths = np.array([len(row) for row in rows], dtype=np.intp)
        self._words = np.array([word for row in rows for word in row], dtype=np.int32)
        self._owners = np.repeat(np.arange(len(rows), dtype=np.int32), lengths)
        self._damping = _K1 * (1 - _B + _B * lengths * len(rows) / max(lengths.sum(), 1))

    def match(self, terms: Sequence[str]) -> tuple[Floats, Floats]:
        """How fully each document has each term, and each term's weight.

        Returns:
            (documents, terms), from 0 to under 1, and (terms,). Their product is BM25's score.
        """
        size = len(self._damping)
        counts = np.zeros((size, len(terms)))
        for column, term in enumerate(terms):
            owners = self._owners[self._words == self._ids.get(term, -1)]
            counts[:, column] = np.bincount(owners, minlength=size)
        spread = np.count_nonzero(counts, axis=0)
        weights = np.log1p((size - spread + 0.5) / (spread + 0.5))
        return counts / (counts + self._damping[:, None]), weights
