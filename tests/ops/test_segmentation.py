from itertools import combinations, pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from b2m_torch.ops.segmentation import best_split, run_coherence


def banded(matrix, longest):
    items = torch.arange(len(matrix), device=matrix.device)
    earlier = items[:, None] - torch.arange(longest, device=matrix.device)
    return matrix[items[:, None], earlier % len(matrix)]


@given(st.integers(1, 8), st.integers(1, 9), st.integers(0, 10_000))
def test_the_split_is_the_best_of_all(items, longest, seed):
    random = torch.Generator().manual_seed(seed)
    points = torch.randn(items, 3, generator=random, dtype=torch.float64)
    weights, costs = torch.rand(2, items, generator=random, dtype=torch.float64) + 0.1
    similarity = points @ points.T

    def worth(starts):
        runs = [slice(*run) for run in pairwise([*starts, items])]
        if any(run.stop - run.start > longest for run in runs):
            return -torch.inf
        coherence = (weights[r] @ similarity[r, r] @ weights[r] / weights[r].sum() for r in runs)
        return sum(coherence) - costs[starts].sum()

    splits = [[0, *rest] for n in range(items) for rest in combinations(range(1, items), n)]
    found = best_split(run_coherence(banded(similarity, longest), weights), costs)
    assert found in splits
    assert worth(found) == pytest.approx(max(map(worth, splits)))


def test_planted_runs_are_recovered(device):
    kinds = torch.tensor([0] * 30 + [1] * 4 + [0] * 11 + [2] * 2, device=device)
    ones = torch.ones(len(kinds), device=device)
    scores = run_coherence(banded((kinds[:, None] == kinds).float(), 40), ones)
    assert best_split(scores, ones) == [0, 30, 34, 45]


def test_ties_go_to_short_runs(device):
    assert best_split(torch.zeros(4, 3, device=device), torch.zeros(4, device=device)) == [
        0,
        1,
        2,
        3,
    ]
