"""Scores a model on a title that it was not fitted to, beside the paper's methods."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import torch

from b2m_torch.aligners.by_scene import SceneAligner
from b2m_torch.aligners.learned import segments_from
from b2m_torch.aligners.learned.model import AlignmentModel
from b2m_torch.aligners.paper import SOLVERS
from b2m_torch.analysis.metrics import Reference, Scores, score
from b2m_torch.training.fitting import Example

CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class Answer:
    """A segment's confidence, and the parts of its title that it gets right and that it covers."""

    confidence: float
    right: float
    weight: float


@dataclass(frozen=True)
class Validation:
    """``baselines`` holds the accuracy of each other method, and of answering "none" throughout."""

    name: str
    scores: Scores
    baselines: Mapping[str, float | None]
    answers: Sequence[Answer]


@torch.no_grad()
def validate(model: AlignmentModel, example: Example) -> Validation:
    grid, shots = example.grid, example.grid.story.shots
    segments = segments_from(model, grid, model.score(grid, example.measured))
    reference = Reference(example.labels, segments, shots)
    whole = sum(reference.totals.values())
    answers = [
        Answer(
            each.confidence or 0, votes.get(each.chapter, 0) / whole, sum(votes.values()) / whole
        )
        for each, votes in zip(segments, reference.votes, strict=True)
    ]

    aligner, paper = SceneAligner(grid.evidence), grid.evidence.settings.paper
    weights = [aligner.weights(None, paper.identity_weight)]
    baselines: dict[str, float | None] = {
        method: score(aligner.align(method, weights, paper)[0], example.labels, shots).accuracy
        for method in SOLVERS
    }
    baselines["all null"] = reference.score([None] * len(segments)).accuracy
    scores = reference.score([segment.chapter for segment in segments])
    return Validation(example.name, scores, baselines, answers)


def calibration_error(answers: Iterable[Answer]) -> float:
    """The mean gap between confidence and accuracy, over ten equal ranges of confidence."""
    gaps: defaultdict[int, float] = defaultdict(float)
    total = 0.0
    for answer in answers:
        level = min(int(answer.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
        gaps[level] += answer.confidence * answer.weight - answer.right
        total += answer.weight
    return sum(map(abs, gaps.values())) / total
