"""The interface of a learned cue, and the registry of cues by name."""

from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import entry_points
from typing import ClassVar

import torch
from torch import Tensor, nn

from b2m_torch.cues.grid import Grid
from b2m_torch.errors import SettingsError

ENTRY_POINTS = "b2m_torch.cues"


class Cue(nn.Module):
    """One kind of evidence. A subclass names its ``features`` and defines ``measure``.

    The cues' scores add up to the log odds that a span comes from a passage and is not invented.
    """

    features: ClassVar[Mapping[str, float]]
    """Each feature's name, and the weight that training starts from and is drawn back to."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.tensor(list(self.features.values()), device="cpu"))

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        """Yield (features, spans in the block, passages) for each of ``grid.blocks``.

        Give zeros for a span without this kind of evidence, and yield nothing for such a story.
        This runs once for a title, without gradients.
        """
        raise NotImplementedError

    def forward(self, measured: Tensor) -> Tensor:
        """(spans, passages) from one block of ``measure``. Override it for more than a sum."""
        return (self.weights @ measured.flatten(1)).view(measured.shape[1:])


_registry: dict[str, type[Cue]] = {}


def register_cue(name: str) -> Callable[[type[Cue]], type[Cue]]:
    """Make a cue known by the name that settings and checkpoints use."""

    def register(cue: type[Cue]) -> type[Cue]:
        _registry[name] = cue
        return cue

    return register


def make_cue(name: str) -> Cue:
    """A registered cue, or one that an installed package offers as an entry point."""
    if name in _registry:
        return _registry[name]()
    for offered in entry_points(group=ENTRY_POINTS, name=name):
        cue: Cue = offered.load()()
        return cue
    raise SettingsError(
        f"there is no cue {name!r}: choose from {', '.join(sorted(_registry))}, "
        "or install or import the code that defines it"
    )
