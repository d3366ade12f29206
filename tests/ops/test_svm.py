import numpy as np
import pytest
import torch
from sklearn.svm import LinearSVC

from b2m_torch.ops.svm import fit_svms, svm_scores


def clusters(examples, dimensions, classes):
    """Unit vectors around a centre per class, a quarter of them labelled at random."""
    random = np.random.default_rng(0)
    labels = np.arange(examples) % classes
    points = random.normal(size=(classes, dimensions))[labels]
    points += random.normal(size=points.shape)
    labels[::4] = random.integers(classes, size=len(labels[::4]))
    return points / np.linalg.norm(points, axis=1, keepdims=True), labels


@pytest.mark.parametrize(
    ("examples", "dimensions", "classes", "cost"),
    [(20, 512, 3, 1), (300, 16, 5, 0.1), (300, 128, 8, 10), (3000, 128, 20, 1)],
)
def test_the_machines_agree_with_scikit_learn(device, examples, dimensions, classes, cost):
    points, labels = clusters(examples, dimensions, classes)
    weights = np.random.default_rng(1).choice([0, 0.5, 1, 2], examples)
    reference = LinearSVC(C=cost, tol=1e-8, dual=False).fit(points, labels, weights)

    features = torch.tensor(points, dtype=torch.float32, device=device)
    signs = features.new_tensor(np.where(labels[:, None] == np.arange(classes), 1, -1))
    costs = cost * features.new_tensor(weights)[:, None].expand_as(signs)
    scores = svm_scores(features, fit_svms(features, signs, costs))
    np.testing.assert_allclose(scores.cpu(), reference.decision_function(points), atol=5e-3)


def test_a_machine_without_examples_stays_at_zero():
    signs = torch.tensor([[1.0, 1], [-1, 1]])
    weights = fit_svms(torch.eye(2), signs, torch.tensor([[1.0, 0], [1, 0]]))
    torch.testing.assert_close(weights, torch.tensor([[2 / 3, 0], [-2 / 3, 0], [0, 0]]))
