"""What a scan or a PDF leaves between the lines: page numbers and running heads."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median

from b2m_torch.readers.book.labels import label_of
from b2m_torch.readers.book.manuscript import Block, Manuscript, is_finished

_FEWEST_PAGES = 20
_PAGE_WORDS = range(100, 1200)  # between repeats: a running head may be on every other page
_EVENNESS = 0.25  # how far from the usual length a full page may be
_FULL_PAGES = 0.7  # their share; chapters, however short, are never so alike
_DIGITS = re.compile(r"\d+")


def without_furniture(manuscript: Manuscript) -> Manuscript:
    """Drop short lines that recur a page apart, and mend the paragraphs that they broke."""
    blocks = manuscript.blocks
    positions = list(accumulate(block.words for block in blocks))
    repeats = defaultdict(list)
    for index, block in enumerate(blocks):
        if block.is_short and not block.level and not block.entries:
            repeats[_DIGITS.sub("0", block.text)].append(index)
    furniture = {
        index
        for text, indices in repeats.items()
        if len(indices) >= _FEWEST_PAGES
        and _is_furniture(text, [positions[index] for index in indices])
        and any(_breaks_sentence(blocks, index) for index in indices)
        for index in indices
    }
    if not furniture:
        return manuscript
    left_out = (*manuscript.left_out, f"{len(furniture):,} page numbers and running heads")
    return replace(manuscript, blocks=_mended(blocks, furniture), left_out=left_out)


def _is_furniture(text: str, positions: list[int]) -> bool:
    if (label := label_of(text)) and label.rank != "bare":
        return False
    pages = [after - before for before, after in pairwise(positions)]
    usual = median(pages)
    full = sum(abs(page - usual) <= _EVENNESS * usual for page in pages)
    return int(usual) in _PAGE_WORDS and full >= _FULL_PAGES * len(pages)


def _breaks_sentence(blocks: list[Block], index: int) -> bool:
    """Pages turn in mid-sentence, which chapters never do."""
    if blocks[index].text.lower().replace(" ", "").startswith("page"):
        return True
    return any(
        not block.is_short and not is_finished(block.text) for block in blocks[index - 2 : index]
    )


def _mended(blocks: list[Block], furniture: set[int]) -> list[Block]:
    runs: list[list[Block]] = []
    for index, block in enumerate(blocks):
        if index in furniture:
            continue
        if runs and index - 1 in furniture and _runs_on(runs[-1][-1], block):
            runs[-1].append(block)
        else:
            runs.append([block])
    return [replace(run[0], text=" ".join(block.text for block in run)) for run in runs]


def _runs_on(above: Block, block: Block) -> bool:
    return block.text[0].islower() or not (above.is_short or is_finished(above.text))
