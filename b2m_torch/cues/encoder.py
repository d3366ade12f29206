"""Sentences that mean what one in the book means, in whatever words."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import torch
from torch import Tensor
from torch.nn.functional import normalize

from b2m_torch.cues.base import Cue, register_cue
from b2m_torch.cues.grid import Grid
from b2m_torch.cues.rhythm import texts_of
from b2m_torch.cues.scaling import standing_out
from b2m_torch.text.encoder import SentenceEncoder
from b2m_torch.text.sentences import split_sentences
from b2m_torch.text.tokens import tokenize

ENCODER_CUE = "encoder"

_FULL_WORDS = 12  # A shorter sentence says less, and counts for less.
_LEAST_SPEECH = 0.05
_CELLS_PER_CHUNK = 1 << 24


@register_cue(ENCODER_CUE)
class EncoderCue(Cue):
    """Each sentence of a span finds its most similar one in or next to each passage."""

    features = MappingProxyType({"alike here": 0.5, "alike nearby": 0.5, "size": -0.5})

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        sentences = [
            [sentence for text in texts for sentence in split_sentences(text)]
            for texts in map(texts_of, grid.lines, grid.directions)
        ]
        if not any(sentences):
            return
        texts = [sentence for each in sentences for sentence in each]
        span = grid.indices(index for index, each in enumerate(sentences) for _ in each)
        worth = grid.indices(len(tokenize(text)) for text in texts).clamp(max=_FULL_WORDS)
        sources, passage = book_sentences(grid)

        encoder = SentenceEncoder(grid.evidence.settings.encoder, grid.device)
        book, film = (encoder.encode(side, grid.evidence.progress) for side in (sources, texts))
        common = book.mean(0)  # What all of the book's sentences share tells nothing.
        book, film = normalize(book - common), normalize(film - common)

        for block in grid.blocks:
            sums = book.new_zeros(block.stop - block.start, len(grid.passages))
            inside = ((block.start <= span) & (span < block.stop)).nonzero().squeeze(1)
            for chunk in inside.split(max(1, _CELLS_PER_CHUNK // max(1, len(book)))):
                cosines = book @ film[chunk].T
                best = book.new_zeros(len(grid.passages), len(chunk))
                best.scatter_reduce_(0, passage[:, None].expand_as(cosines), cosines, "amax")
                best = grid.with_neighbours(best, torch.maximum).square() * worth[chunk]
                sums.index_add_(0, span[chunk] - block.start, best.T / _FULL_WORDS)
            size = grid.rhythm.size[block, None]
            nearby = standing_out(grid.in_context(sums, block)) * (size > 0)
            yield torch.stack([standing_out(sums) * size, nearby, size.expand_as(sums)])


def book_sentences(grid: Grid) -> tuple[Sequence[str], Tensor]:
    """The sentences worth encoding, and the passage of each.

    Dialog is compared with the book's dialog alone: narration would triple the time and gains
    nothing. It takes part for a recap, and where the book has hardly any speech.
    """
    quotes = grid.evidence.dialog.sources
    speech = sum(len(quote.text) for quote in quotes)
    has_recap = any(direction.kind == "recap" for direction in grid.story.directions)
    if not has_recap and speech >= _LEAST_SPEECH * sum(len(each.text) for each in grid.passages):
        return [q.text for q in quotes], grid.passage_of((q.chapter, q.paragraph) for q in quotes)
    found = [
        (sentence, index)
        for index, passage in enumerate(grid.passages)
        for paragraph in passage.text.splitlines()
        for sentence in split_sentences(paragraph)
    ]
    return [sentence for sentence, _ in found], grid.indices(index for _, index in found)
