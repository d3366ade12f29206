"""What a scan or a PDF leaves in a text: page numbers, running heads and broken paragraphs."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median

from b2m_torch.readers.book.labels import is_title, label_of
from b2m_torch.readers.book.manuscript import Block, Manuscript, is_finished

_LONGEST_HEAD = 100  # characters
_FEWEST_PAGES = 8
_SURELY_PAGES = 150
_PAGE_WORDS = range(100, 1200)  # between repeats: a running head may be on every other page
_EVENNESS = 0.25  # how far from the usual length a full page may be
_FULL_PAGES = 0.6  # their share
_BROKEN_PAGES = 0.2  # the share that turn in mid-sentence, as chapters never do
_DIGITS = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"(?i)\W*p ?a ?g ?e\W*\d+(?: of \d+)?\W*")


def without_furniture(manuscript: Manuscript) -> Manuscript:
    """Drop short lines that recur a page apart, and join paragraphs that were broken in two."""
    blocks = manuscript.blocks
    positions = list(accumulate(block.words for block in blocks))
    repeats = defaultdict(list)
    for index, block in enumerate(blocks):
        if len(block.text) <= _LONGEST_HEAD and not block.level and not block.entries:
            repeats[_DIGITS.sub("0", block.text)].append(index)
    furniture = {
        index
        for text, indices in repeats.items()
        if len(indices) >= _FEWEST_PAGES
        and (PAGE_NUMBER.fullmatch(text) or _recurs_by_page(blocks, positions, indices))
        for index in indices
    }
    dropped = (f"{len(furniture):,} page numbers and running heads",) if furniture else ()
    return replace(
        manuscript, blocks=_mended(blocks, furniture), left_out=manuscript.left_out + dropped
    )


def _recurs_by_page(blocks: list[Block], positions: list[int], indices: list[int]) -> bool:
    if (label := label_of(blocks[indices[0]].text)) and label.rank != "bare":
        return False
    pages = [positions[after] - positions[before] for before, after in pairwise(indices)]
    usual = median(pages)
    full = sum(abs(page - usual) <= _EVENNESS * usual for page in pages)
    if int(usual) not in _PAGE_WORDS or full < _FULL_PAGES * len(pages):
        return False
    broken = sum(any(map(_is_broken, blocks[index - 2 : index])) for index in indices)
    return broken >= _BROKEN_PAGES * len(indices) or len(indices) >= _SURELY_PAGES


def _is_broken(block: Block) -> bool:
    return not is_finished(block.text) and not block.is_short and not block.level


def _mended(blocks: list[Block], furniture: set[int]) -> list[Block]:
    runs: list[list[Block]] = []
    for index, block in enumerate(blocks):
        if index in furniture:
            continue
        if runs and _runs_on(runs[-1][-1], block, over_page=index - 1 in furniture):
            runs[-1].append(block)
        else:
            runs.append([block])
    return [run[0] if len(run) == 1 else replace(run[0], text=_joined(run)) for run in runs]


def _runs_on(above: Block, block: Block, over_page: bool) -> bool:
    if block.level or block.entries or above.level or not above.words:
        return False
    if not block.text[0].islower():
        return over_page and _is_broken(above) and not is_title(block.text)
    if is_finished(above.text):
        return over_page and not above.is_short
    return _is_drop_cap(above) or not (is_title(above.text) or label_of(above.text))


def _is_drop_cap(block: Block) -> bool:
    return len(letter := block.text.lstrip("\"'“‘")) == 1 and letter.isupper()


def _joined(run: list[Block]) -> str:
    return run[0].text + ("" if _is_drop_cap(run[0]) else " ") + " ".join(b.text for b in run[1:])
