"""Dialog matching (Eq. 3 and 4), from token ids to scored pairs, against RapidFuzz."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from b2m_torch.bench.speed.inputs.sentences import sentences_of
from b2m_torch.bench.speed.inputs.title import BOOK_LINES
from b2m_torch.bench.speed.trial import Peer, Setup, Trial
from b2m_torch.config import PaperSettings
from b2m_torch.cues.matches import word_weights
from b2m_torch.ops.matching import Matches, find_matches
from b2m_torch.ops.ragged import Ragged
from b2m_torch.text.vocabulary import Vocabulary

_THRESHOLD = PaperSettings().threshold
_PEER_ROWS = BOOK_LINES  # A block of its answer at a time, since ten times GOT would take 9 GB.
_CHECKED_LENGTH = 6
_ROUNDING = 1e-3


def lcs(setup: Setup) -> Trial:
    """RapidFuzz has the easier job: it gives each subsequence's length, and not its weight."""
    sentences, vocabulary = sentences_of(setup.size, setup.books), Vocabulary()
    book, film = (
        vocabulary.encode(side, setup.device) for side in (sentences.quoted, sentences.filmed)
    )

    def run() -> list[Matches]:
        # New objects, so that no run profits from what an earlier one worked out.
        sides = Ragged(book.values, book.lengths), Ragged(film.values, film.lengths)
        return list(find_matches(*sides, word_weights(*sides, len(vocabulary)), _THRESHOLD))

    weights = word_weights(book, film, len(vocabulary))
    peer = Peer("RapidFuzz", partial(_rapidfuzz, book, film), partial(_agrees, book, film, weights))
    return Trial(f"{len(book):,} × {len(film):,} dialogs", run, [peer])


def _rapidfuzz(book: Ragged, film: Ragged) -> Callable[[], Any]:
    from rapidfuzz.distance import LCSseq
    from rapidfuzz.process import cdist

    rows, columns = _as_strings(book, film)
    lengths = partial(cdist, choices=columns, scorer=LCSseq.similarity, dtype=np.uint8, workers=-1)

    def run() -> Any:
        for start in range(_PEER_ROWS, len(rows), _PEER_ROWS):
            lengths(rows[start : start + _PEER_ROWS])
        return lengths(rows[:_PEER_ROWS])

    return run


def _as_strings(*sides: Ragged) -> list[list[str]]:
    """A character per word, the commonest first, which is what RapidFuzz is quickest on."""
    counts = torch.cat([side.values for side in sides]).bincount()
    ranks = counts.argsort(descending=True, stable=True).argsort()
    return [["".join(map(chr, row)) for row in _as_lists(side.look_up(ranks))] for side in sides]


def _as_lists(side: Ragged) -> list[list[int]]:
    return [row.tolist() for row in side.values.cpu().split(side.lengths.tolist())]


def _agrees(book: Ragged, film: Ragged, weights: Tensor, ours: list[Matches], theirs: Any) -> bool:
    first_block = book.take(torch.arange(len(theirs), device=weights.device))
    by_length = find_matches(first_block, film, torch.ones_like(weights), _CHECKED_LENGTH)
    long_enough = zip(*np.nonzero(theirs >= _CHECKED_LENGTH), strict=True)
    expected = {(int(row), int(column)): theirs[row, column] for row, column in long_enough}
    return _by_pair(list(by_length)) == expected and _weights_hold(
        book, film, weights, ours, expected
    )


def _weights_hold(
    book: Ragged,
    film: Ragged,
    weights: Tensor,
    ours: list[Matches],
    pairs: Iterable[tuple[int, int]],
) -> bool:
    """Of equally long subsequences b2m takes the heaviest, so RapidFuzz's can't outweigh it."""
    from rapidfuzz.distance import LCSseq

    rows, columns, weight_of = _as_lists(book), _as_lists(film), weights.tolist()
    scores = _by_pair(ours)
    for row, column in {*pairs, *scores}:
        blocks = LCSseq.editops(rows[row], columns[column]).as_matching_blocks()
        weight = sum(
            weight_of[word] for at, _, size in blocks for word in rows[row][at : at + size]
        )
        if weight > scores.get((row, column), _THRESHOLD) + _ROUNDING:
            return False
    return True


def _by_pair(found: Sequence[Matches]) -> dict[tuple[int, int], float]:
    return {
        tuple(pair): score
        for pairs, scores in found
        for pair, score in zip(pairs.tolist(), scores.tolist(), strict=True)
    }
