import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from b2m_torch.ops import lcs, matching
from b2m_torch.ops.lcs import lcs_weights
from b2m_torch.ops.matching import find_matches
from b2m_torch.ops.ragged import Ragged

VOCABULARY = 7
sequences = st.lists(st.lists(st.integers(0, VOCABULARY - 1), max_size=12), max_size=5)
# Eighths are exact in binary, so the reference's ties and thresholds are the same as ours.
word_weights = st.lists(st.integers(0, 96).map(lambda n: n / 8), min_size=7, max_size=7)


def plain_lcs(one, other, weights):
    above = [(0, 0.0)] * (len(other) + 1)
    for token in one:
        row = [(0, 0.0)]
        for column, candidate in enumerate(other):
            length, weight = above[column]
            matched = (length + 1, weight + weights[token]) if token == candidate else (0, 0.0)
            row.append(max(matched, above[column + 1], row[-1]))
        above = row
    return above[-1][1]


def plain_matches(first, second, weights, threshold):
    scores = {
        (i, j): plain_lcs(one, other, weights)
        for i, one in enumerate(first)
        for j, other in enumerate(second)
    }
    return {pair: score for pair, score in scores.items() if score >= threshold}


def our_matches(first, second, weights, threshold, device="cpu"):
    sides = Ragged.from_lists(first, device), Ragged.from_lists(second, device)
    found = [
        (tuple(pair), score)
        for pairs, scores in find_matches(*sides, torch.tensor(weights, device=device), threshold)
        for pair, score in zip(pairs.tolist(), scores.tolist(), strict=True)
    ]
    assert len(dict(found)) == len(found), "a pair was given twice"
    return dict(found)


def sentences(generator, count, vocabulary, longest):
    odds = [1 / rank for rank in range(1, vocabulary + 1)]
    lengths = (generator.randrange(longest) for _ in range(count))
    return [generator.choices(range(vocabulary), odds, k=length) for length in lengths]


@given(sequences, sequences, word_weights)
def test_threshold_zero_gives_the_plain_lcs_of_every_pair(first, second, weights):
    found = our_matches(first, second, weights, 0)
    assert len(found) == len(first) * len(second)
    assert found == plain_matches(first, second, weights, 0)


@given(sequences, sequences, word_weights, st.integers(1, 30))
def test_pruning_loses_no_pair(first, second, weights, threshold):
    expected = plain_matches(first, second, weights, threshold)
    assert our_matches(first, second, weights, threshold) == expected


@pytest.mark.parametrize("threshold", [0, 12, 25])
def test_blocks_batches_and_hash_collisions_change_nothing(monkeypatch, device, threshold):
    monkeypatch.setattr(matching, "_PAIRS_PER_BATCH", 700)
    monkeypatch.setattr(lcs, "_TOKENS_PER_BATCH", 500)
    monkeypatch.setattr(lcs, "_CELLS_PER_ROW", 200)
    generator = random.Random(threshold)
    first, second = sentences(generator, 600, 1500, 16), sentences(generator, 12, 1500, 40)
    weights = [generator.randrange(96) / 8 for _ in range(1500)]
    expected = plain_matches(first, second, weights, threshold)
    assert expected
    assert our_matches(first, second, weights, threshold, device) == expected


def test_the_longest_subsequence_wins_over_a_heavier_one():
    assert our_matches([[0, 1, 2]], [[2, 0, 1]], [1.0, 1.0, 9.0], 0) == {(0, 0): 2.0}


def test_of_equally_long_subsequences_the_heaviest_wins():
    assert our_matches([[0, 1]], [[1, 0]], [1.0, 3.0], 0) == {(0, 0): 3.0}


def test_a_sentence_of_five_thousand_words(device):
    words = [number % 900 for number in range(5000)]
    sides = Ragged.from_lists([words], device), Ragged.from_lists([words[::2]], device)
    pair = torch.zeros(1, 2, dtype=torch.long, device=device)
    assert lcs_weights(*sides, pair, torch.full((900,), 11.5, device=device)).item() == 2500 * 11.5
