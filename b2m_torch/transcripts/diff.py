"""The words that two long, nearly equal texts have in common, in near-linear time and memory.

Phrases that both texts hold equally often pin them together, as in a patience diff. What lies
between two pins is short, and is compared longest block first.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

PHRASE_WORDS = 4
# Two stretches that share no phrase and span more pairs of words than this are unrelated.
MAX_PAIRS = 40_000

Block = tuple[int, int, int]
"""A run of equal words: where it starts in the one text and in the other, and its length."""


def common_blocks(one: Sequence[str], other: Sequence[str]) -> list[Block]:
    """Runs of equal words, in the order of both texts."""
    blocks: list[Block] = []
    stretches = [(0, len(one), 0, len(other))]
    while stretches:
        left, left_end, right, right_end = stretches.pop()
        parts = one[left:left_end], other[right:right_end]
        pins = _pins(*parts) if min(map(len, parts)) > PHRASE_WORDS**2 else []
        found = [(left + i, right + j, size) for i, j, size in pins or _longest_first(*parts)]
        blocks += found
        for i, j, size in [*found, (left_end, right_end, 0)] if pins else ():
            if i > left and j > right:
                stretches.append((left, i, right, j))
            left, right = i + size, j + size
    return sorted(blocks)


def longest_rise(values: Sequence[int]) -> list[int]:
    """The positions of a longest subsequence that never falls."""
    tops: list[int] = []
    ends: list[int] = []
    previous = []
    for position, value in enumerate(values):
        length = bisect_right(tops, value)
        previous.append(ends[length - 1] if length else -1)
        tops[length : length + 1], ends[length : length + 1] = [value], [position]
    positions = ends[-1:]
    while positions and previous[positions[-1]] >= 0:
        positions.append(previous[positions[-1]])
    return positions[::-1]


def _pins(one: Sequence[str], other: Sequence[str]) -> list[Block]:
    here, there = _phrases(one), _phrases(other)
    pairs = sorted(
        pair
        for phrase, starts in here.items()
        if len(starts) == len(there.get(phrase, ()))
        for pair in zip(starts, there[phrase], strict=True)
    )
    return list(_joined([pairs[index] for index in longest_rise([j for _, j in pairs])]))


def _phrases(words: Sequence[str]) -> dict[tuple[str, ...], list[int]]:
    starts = defaultdict(list)
    shifted = (words[shift:] for shift in range(PHRASE_WORDS))
    for start, phrase in enumerate(zip(*shifted, strict=False)):
        starts[phrase].append(start)
    return starts


def _joined(pairs: Sequence[tuple[int, int]]) -> Iterator[Block]:
    """Join phrases that continue one another, and leave out one that overlaps the run before."""
    left = right = size = 0
    for i, j in pairs:
        if i - left == j - right <= size:
            size = i - left + PHRASE_WORDS
        elif i >= left + size and j >= right + size:
            if size:
                yield left, right, size
            left, right, size = i, j, PHRASE_WORDS
    if size:
        yield left, right, size


def _longest_first(one: Sequence[str], other: Sequence[str]) -> Sequence[Block]:
    if len(one) * len(other) > MAX_PAIRS or set(one).isdisjoint(other):
        return ()
    return SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()[:-1]
