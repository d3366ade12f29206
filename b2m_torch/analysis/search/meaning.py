"""Likeness in meaning, by the run's sentence encoder. Only this part of search needs torch."""

from collections.abc import Sequence

import numpy as np

from b2m_torch.analysis.search.bm25 import Floats
from b2m_torch.devices import choose_device
from b2m_torch.progress import Progress
from b2m_torch.text.encoder import SentenceEncoder


class Meanings:
    """The texts' vectors come from the stage cache, so only the first search encodes them."""

    def __init__(self, texts: Sequence[str], model: str, device: str, progress: Progress) -> None:
        self._encoder = SentenceEncoder(model, choose_device(device))
        self._vectors = self._encoder.encode(texts, progress)

    def likeness(self, query: str) -> Floats:
        """(texts,): each one's cosine with the query."""
        cosines = self._vectors @ self._encoder.encode_afresh([query])[0]
        return np.asarray(cosines.cpu(), dtype=np.float64)
