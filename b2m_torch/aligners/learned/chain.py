"""The costs of moving through the book, as a layered graph with a layer per span.

Each chapter has two states: "from this chapter", and "invented, since this chapter". So the book's
position survives an invented scene.
"""

import torch
from torch import Tensor, nn

from b2m_torch.aligners.learned.traits import Traits
from b2m_torch.cues.grid import Grid
from b2m_torch.ops.layered import LayeredGraph, marginals

_BARRED = 50.0  # Finite, so that every correction can be reached.

# Round guesses, in nats. Training starts from them and is drawn back to them.
_USUAL_COSTS = {
    "invented": 0.0,
    "strictness": 0.0,
    "off_course": 1.0,
    "long_chapter": 0.0,
    "jump": 0.0,
    "forward_distance": 1.0,
    "backward": 1.0,
    "backward_distance": 1.0,
    "backwardness": 0.5,
    "leave": 1.0,
    "resume": 1.0,
    "resume_elsewhere": 0.0,
    "stay": -2.0,
    "stay_over_silence": 0.5,
    "stay_over_heading": 1.0,
    "stay_into_new_scene": 0.0,
    "stay_within_scene": -5.0,
}


class Chain(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.costs = nn.ParameterDict(
            {name: torch.tensor(cost, device="cpu") for name, cost in _USUAL_COSTS.items()}
        )

    def forward(
        self, grid: Grid, scores: Tensor, traits: Traits, forbidden: Tensor | None = None
    ) -> Tensor:
        """The probability of each chapter and, last, of none: (spans, chapters + 1).

        ``scores`` is (spans, chapters), and ``forbidden`` has the shape of the result.
        """
        chapters = scores.shape[1]
        nodes = self._nodes(grid, scores, traits)
        if forbidden is not None:
            nodes = nodes.masked_fill(forbidden, torch.inf)
        nodes = torch.cat([nodes[:, :-1], nodes[:, -1:].expand(-1, chapters)], 1)
        steps, stays = self._steps(chapters, traits), self._stays(grid)
        graph = LayeredGraph(nodes[None].double(), steps.double(), stays=stays.double())
        in_book, invented = marginals(graph)[0].float().split(chapters, 1)
        return torch.cat([in_book, invented.sum(1, keepdim=True)], 1)

    def _nodes(self, grid: Grid, scores: Tensor, traits: Traits) -> Tensor:
        cost, rhythm = self.costs, grid.rhythm
        # A long chapter has more passages to be lucky with, and also more to be adapted.
        length = grid.passages_per_chapter.log()
        prior = cost["long_chapter"] * (length - length.mean()) - cost["off_course"] * traits.course
        invented = cost["invented"] * rhythm.share
        invented = invented - cost["strictness"] * traits.strictness * rhythm.size
        return torch.cat([prior * rhythm.share[:, None] - scores, invented[:, None]], 1)

    def _steps(self, chapters: int, traits: Traits) -> Tensor:
        cost = self.costs
        chapter = torch.arange(chapters, device=traits.course.device)
        advance = chapter - chapter[:, None]
        distance, same = advance.abs().clamp(min=1).log(), advance == 0
        backward = cost["backward"] - cost["backwardness"] * traits.backwardness
        jumps = torch.where(
            advance > 0,
            cost["forward_distance"] * distance,
            backward + cost["backward_distance"] * distance,
        ).masked_fill(same, _BARRED)
        # All jumps together are as likely in a long book as in a short one.
        jumps = jumps + (-jumps).logsumexp(1).mean().clamp(min=-2) + cost["jump"]
        barred = torch.full_like(jumps, _BARRED)
        leave = torch.where(same, cost["leave"], barred)
        resume = torch.where(same, cost["resume"], jumps + cost["resume_elsewhere"])
        return torch.cat([torch.cat([jumps, leave], 1), torch.cat([resume, barred], 1)])

    def _stays(self, grid: Grid) -> Tensor:
        cost, rhythm = self.costs, grid.rhythm
        unmarked = 1 - rhythm.new_scene - rhythm.same_scene
        pause = (
            cost["stay_over_silence"] * rhythm.silence + cost["stay_over_heading"] * rhythm.heading
        )
        stays: Tensor = (
            unmarked * (cost["stay"] + pause)
            + rhythm.new_scene * cost["stay_into_new_scene"]
            + rhythm.same_scene * (cost["stay_within_scene"] + pause / 2)
        )
        return stays
