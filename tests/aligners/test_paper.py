import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from b2m_torch.aligners.paper import SOLVERS, paper_graph, rewards_of
from b2m_torch.config import PaperSettings
from b2m_torch.ops.layered import shortest_paths

settings = st.builds(
    PaperSettings,
    alpha=st.sampled_from([0.5, 1.0, 2.0]),
    global_prior=st.booleans(),
    null_entry=st.sampled_from(["product", "sum"]),
)


def explicit_cost(cues, weights, paper):
    """Section 4.3 written out edge by edge. Chapter 0 is the null row."""
    _, scenes, chapters = cues.shape

    def prior(chapter, scene):
        centre = math.ceil(chapter * scenes / chapters)
        return 2 - math.exp(-((scene - centre) ** 2) / (2 * scenes**2)) if paper.global_prior else 1

    mean = np.mean([prior(c + 1, s + 1) for c in range(chapters) for s in range(scenes)])
    to_null = paper.alpha * mean if paper.null_entry == "product" else paper.alpha + mean

    def distance(origin, chapter, scene):
        local = (chapter - origin) ** 2 / (2 * chapters) if origin else 0
        return (paper.alpha + local) * prior(chapter, scene) if chapter else to_null

    def reward(chapter, scene):
        row = cues[:, scene - 1]
        return weights @ (row[:, chapter - 1] if chapter else np.maximum(0, 1 - row.sum(1)))

    width, shift = chapters + 1, 2.0
    edges = np.zeros(((scenes + 2) * width,) * 2)
    for chapter in range(width):
        for scene in range(1, scenes + 1):
            for origin in range(width if scene > 1 else 1):
                cost = distance(origin, chapter, scene) - reward(chapter, scene)
                edges[(scene - 1) * width + origin, scene * width + chapter] = cost + shift
        edges[scenes * width + chapter, -1] = distance(0, chapter, scenes)
    return dijkstra(csr_array(edges), indices=0)[-1] - scenes * shift


@given(st.integers(0, 999), st.integers(1, 7), st.integers(1, 6), settings)
def test_each_path_of_a_sweep_costs_what_dijkstra_finds(seed, scenes, chapters, paper):
    chance = np.random.default_rng(seed)
    cues = chance.random((2, scenes, chapters)) * (chance.random((2, scenes, chapters)) < 0.4)
    sweep = np.array([[0.0, 0.0], [0.3, 0.7], [1.0, 0.0]])
    graph = paper_graph(rewards_of(torch.tensor(cues), torch.tensor(sweep)), paper)
    expected = [explicit_cost(cues, weights, paper) for weights in sweep]
    assert shortest_paths(graph).costs.tolist() == pytest.approx(expected, abs=1e-5)


NULL = 3


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("paper", [0, 0, 2, NULL, 1, 1, 2]),
        ("max", [0, 0, 2, 0, 1, 1, 2]),
        ("max-null", [0, 0, 2, NULL, 1, 1, 2]),
        ("dtw3", [0, 0, 0, 0, 1, 1, 2]),
    ],
)
def test_methods_on_a_moved_and_an_invented_scene(method, expected, device):
    cue = torch.eye(4, dtype=torch.float64)[[0, 0, 2, NULL, 1, 1, 2], :3].to(device)
    rewards = rewards_of(cue[None], cue.new_ones(1, 1))
    assert SOLVERS[method](rewards, PaperSettings()).tolist() == [expected]
