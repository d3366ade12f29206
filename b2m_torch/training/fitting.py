"""Fits a model's weights so that it gives high probability to the labelled chapters."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import torch
from torch import Tensor

from b2m_torch.aligners.learned.grid import fine_grid
from b2m_torch.aligners.learned.model import AlignmentModel, Measured, tempered
from b2m_torch.aligners.learned.traits import Traits
from b2m_torch.analysis.metrics import Reference
from b2m_torch.cues.grid import Evidence, Grid
from b2m_torch.story import Label

ROUNDS = 2
GENERATED_SHARE = 0.2
PULL = 0.003
# No label may cost more than this is improbable: some are wrong, and some beyond any evidence.
LEAST_PROBABILITY = 0.005
# A generated title with fewer spans counts for less.
FULL_SPANS = 60


@dataclass(frozen=True)
class Example:
    """A labelled title with its cues measured. ``truth`` (spans, chapters + 1) adds up to 1."""

    name: str
    grid: Grid
    measured: Sequence[Measured]
    labels: Sequence[Label]
    truth: Tensor

    @classmethod
    def of(
        cls, name: str, evidence: Evidence, labels: Sequence[Label], model: AlignmentModel
    ) -> "Example":
        grid = fine_grid(evidence)
        columns = len(grid.story.book.chapters) + 1
        votes = Reference(labels, grid.spans, grid.story.shots).votes
        rows = [{(chapter or columns) - 1: weight for chapter, weight in v.items()} for v in votes]
        truth = grid.table(rows, columns)
        return cls(name, grid, list(model.measure(grid)), labels, truth / truth.sum())


def fit(
    start: AlignmentModel, labelled: Sequence[Example], generated: Sequence[Example], steps: int
) -> AlignmentModel:
    """A copy of ``start``, fitted by L-BFGS with its weights drawn back towards where they were.

    Each round first estimates every title's traits as aligning would, and then holds them fixed.
    """
    model = deepcopy(start)
    examples, weights = [*labelled, *generated], _weights(labelled, generated)
    for _ in range(ROUNDS):
        with torch.no_grad():
            traits = [model.adapt(e.grid, model.score(e.grid, e.measured).scores) for e in examples]
        _minimise(model, list(zip(examples, traits, weights, strict=True)), steps, start)
    _calibrate(model, labelled or generated)  # Generated titles are tidier than real ones.
    return model


@torch.no_grad()
def _calibrate(model: AlignmentModel, examples: Sequence[Example]) -> None:
    """Choose the sharpness with the least Brier score."""
    choices = torch.linspace(0.3, 1, 15, device=model.sharpness.device)
    errors = torch.zeros_like(choices)
    model.sharpness.fill_(1)
    for example in examples:
        untempered = model(example.grid, model.score(example.grid, example.measured).scores)
        answers = tempered(untempered, choices[:, None, None])
        squares = answers.square().sum(2) @ example.truth.sum(1)
        errors += squares - 2 * (answers * example.truth).sum((1, 2))
    model.sharpness.copy_(choices[errors.argmin()])


def _minimise(
    model: AlignmentModel,
    terms: Sequence[tuple[Example, Traits, float]],
    steps: int,
    start: AlignmentModel,
) -> None:
    optimiser = torch.optim.LBFGS(
        model.parameters(), max_iter=steps, tolerance_change=1e-5, line_search_fn="strong_wolfe"
    )

    def objective() -> float:
        optimiser.zero_grad()
        pairs = zip(model.parameters(), start.parameters(), strict=True)
        total = (
            PULL * torch.stack([(new - old.detach()).square().sum() for new, old in pairs]).sum()
        )
        total.backward()
        for example, traits, weight in terms:  # One at a time, so that memory holds one graph.
            loss = weight * _loss(model, example, traits)
            loss.backward()
            total = total + loss.detach()
        return total.item()

    optimiser.step(objective)


def _loss(model: AlignmentModel, example: Example, traits: Traits) -> Tensor:
    scores = model.score(example.grid, example.measured).scores
    probabilities: Tensor = model.chain(example.grid, scores, traits)
    return -(example.truth * (probabilities + LEAST_PROBABILITY).log()).sum()


def _weights(labelled: Sequence[Example], generated: Sequence[Example]) -> list[float]:
    """Every real title counts alike, however long. The generated ones share a fixed part."""
    share = GENERATED_SHARE if labelled and generated else float(not labelled)
    sizes = [min(len(example.grid.spans), FULL_SPANS) for example in generated]
    return [(1 - share) / len(labelled) for _ in labelled] + [share * n / sum(sizes) for n in sizes]
