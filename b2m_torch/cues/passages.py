"""Rare words and word pairs that a span shares with a passage, narration included."""

from collections.abc import Callable, Iterator
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from b2m_torch.cues.base import Cue, register_cue
from b2m_torch.cues.grid import Grid
from b2m_torch.cues.rhythm import texts_of
from b2m_torch.cues.scaling import centred, standing_out
from b2m_torch.ops.ragged import Ragged
from b2m_torch.text.vocabulary import Vocabulary

# A word's first letters stand for its stem, which needs no knowledge of the language.
_STEM_LETTERS, _PAIR_LETTERS = 5, 6
_SLIGHT_RARITY = 1.0
_PRIOR_RARITY = 20  # Keeps a span of one or two pairs from seeming wholly matched.


class _Items(NamedTuple):
    """Occurrences of words or of pairs: the row of each, and its id. Both are (occurrences,)."""

    rows: Tensor
    ids: Tensor


@register_cue("passages")
class PassageCue(Cue):
    """Compares by inverse document frequency. A window is a passage with its two neighbours."""

    features = MappingProxyType(
        {
            "words in the passage": 0.5,
            "words in the window": 0.5,
            "nearby words in the window": 0.5,
            "pairs in the window": 0.5,
            "share of pairs in the window": 0.5,
            "size": -1.0,
            "excess size": -0.5,
        }
    )

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        texts = list(map(texts_of, grid.lines, grid.directions))
        if not any(texts):
            return
        vocabulary = Vocabulary()
        film = vocabulary.encode((text for each in texts for text in each), grid.device)
        book = vocabulary.encode((passage.text for passage in grid.passages), grid.device)
        span_of_text = grid.indices(span for span, each in enumerate(texts) for _ in each)

        def overlap(
            items: Callable[[Ragged, Tensor], _Items], stem: Callable[[str], str]
        ) -> _Overlap:
            stems: dict[str, int] = {}
            ids = grid.indices(
                stems.setdefault(stem(word), len(stems)) for word in vocabulary.words
            )
            rows, found = items(film, ids)
            return _Overlap(grid, _Items(span_of_text[rows], found), items(book, ids))

        words = overlap(_words, lambda word: word.partition("'")[0][:_STEM_LETTERS])
        pairs = overlap(_pairs, lambda word: word[:_PAIR_LETTERS])
        stand_out = partial(standing_out, slight=_SLIGHT_RARITY)
        for block in grid.blocks:
            size = grid.rhythm.size[block, None]
            word_table, pair_table = words.table(block), pairs.table(block)
            in_window = words.windows.sum(word_table, by_frequency=True)
            pair_share = pairs.windows.sum(pair_table) / (pairs.totals[block, None] + _PRIOR_RARITY)
            yield torch.stack(
                [
                    stand_out(words.passages.sum(word_table)) * size,
                    stand_out(in_window) * size,
                    stand_out(grid.in_context(in_window, block)) * (size > 0),
                    stand_out(pairs.windows.sum(pair_table, by_frequency=True)) * size,
                    4 * centred(pair_share),
                    size.expand_as(in_window),
                    grid.rhythm.excess[block, None].expand_as(in_window),
                ]
            )


class _Bags:
    """The distinct items of each row, with their counts."""

    def __init__(self, items: _Items, rows: int, kinds: int) -> None:
        keys, self.counts = (items.rows * kinds + items.ids).unique(return_counts=True)
        self.rows, self.ids = keys // kinds, keys % kinds
        self._starts = torch.searchsorted(self.rows, torch.arange(rows, device=keys.device))

    def sum(self, table: Tensor, *, by_frequency: bool = False) -> Tensor:
        """(spans, rows): the entries of ``table`` (kinds, spans) for each row's items, added up."""
        weights = 1 + self.counts.log() if by_frequency else None
        return embedding_bag(
            self.ids, table, self._starts, mode="sum", per_sample_weights=weights
        ).T


class _Overlap:
    """The book's and the spans' bags, over the items that the spans have."""

    def __init__(self, grid: Grid, film: _Items, book: _Items) -> None:
        known, ids = torch.cat([film.ids, grid.indices([1 << 62])]).unique(return_inverse=True)
        kinds, passages = len(known), len(grid.passages)
        self._spans = _Bags(_Items(film.rows, ids[:-1]), len(grid.spans), kinds)

        found = torch.searchsorted(known, book.ids)
        shared = known[found] == book.ids
        book = _Items(book.rows[shared], found[shared])
        self.passages = _Bags(book, passages, kinds)
        self.windows = _Bags(_spread(book, grid.chapter_of_passage), passages, kinds)
        self._rarity: Tensor = (
            (passages + 1) / (self.windows.ids.bincount(minlength=kinds) + 1)
        ).log()
        self.totals = self._rarity.new_zeros(len(grid.spans))
        self.totals.index_add_(0, self._spans.rows, self._rarity[self._spans.ids])

    def table(self, block: slice) -> Tensor:
        """(kinds, spans in the block): the rarity of each item that a span has."""
        inside = (block.start <= self._spans.rows) & (self._spans.rows < block.stop)
        ids, spans = self._spans.ids[inside], self._spans.rows[inside] - block.start
        table = self._rarity.new_zeros(len(self._rarity), block.stop - block.start)
        table[ids, spans] = self._rarity[ids]
        return table


def _words(texts: Ragged, stems: Tensor) -> _Items:
    return _Items(texts.owners, stems[texts.values])


def _pairs(texts: Ragged, stems: Tensor) -> _Items:
    rows, ids = _words(texts, stems)
    together = rows[1:] == rows[:-1]
    return _Items(rows[1:][together], (ids[:-1] * len(stems) + ids[1:])[together])


def _spread(items: _Items, chapters: Tensor) -> _Items:
    """Give each passage's items to its neighbours in the chapter too."""
    rows = torch.stack([items.rows - 1, items.rows, items.rows + 1])
    inside = rows.clamp(0, len(chapters) - 1)
    kept = (rows == inside) & (chapters[inside] == chapters[items.rows])
    return _Items(rows[kept], items.ids.expand_as(rows)[kept])
