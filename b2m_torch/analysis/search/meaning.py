"""Likeness in meaning, by the run's sentence encoder. Only this part of search needs torch."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from b2m_torch.analysis.pairs import prose_of
from b2m_torch.analysis.search.bm25 import Floats
from b2m_torch.analysis.search.moments import Moment
from b2m_torch.devices import choose_device
from b2m_torch.progress import Progress
from b2m_torch.result import Result
from b2m_torch.text.encoder import SentenceEncoder

WINDOW_WORDS = 60


class Meanings:
    """Vectors for each moment as a whole, and for windows of its words.

    The encoder reads only the start of a long text. So the aligned prose, which comes last, tells
    where little is said, and the windows reach the end of a long talk. The vectors are kept in the
    stage cache.
    """

    def __init__(
        self, result: Result, moments: Sequence[Moment], device: str, progress: Progress
    ) -> None:
        wholes = [
            f"{moment.text} {prose_of(moment.segment, result.story.book)}" for moment in moments
        ]
        windows = [list(_windows(moment)) for moment in moments]
        self._firsts = np.cumsum([0, *map(len, windows)])[:-1]
        self._encoder = SentenceEncoder(result.record.settings.encoder, choose_device(device))
        self._vectors = self._encoder.encode([*wholes, *chain.from_iterable(windows)], progress)

    def likeness(self, query: str) -> Floats:
        """(moments,): the query's cosine with the whole, plus that with the nearest window."""
        cosines = (self._vectors @ self._encoder.encode_afresh([query])[0]).double().cpu().numpy()
        wholes, windows = np.split(cosines, [len(self._firsts)])
        return np.asarray(wholes + np.maximum.reduceat(windows, self._firsts))


def _windows(moment: Moment) -> Iterator[str]:
    """At least one, each opening with who is there."""
    words = moment.words.split()
    count = max(1, round(len(words) / WINDOW_WORDS))
    for start, end in pairwise(len(words) * index // count for index in range(count + 1)):
        yield f"{', '.join(moment.names)}. {' '.join(words[start:end])}"
