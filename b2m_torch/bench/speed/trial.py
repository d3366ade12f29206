"""What a case hands to the harness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from b2m_torch.bench.speed.inputs import SCALES, Size


@dataclass(frozen=True, slots=True)
class Setup:
    """``folder`` is for the case's files. ``books`` and ``encoder`` replace generated input."""

    size: Size
    device: torch.device
    folder: Path
    books: tuple[Path, ...] = ()
    encoder: str | None = None

    def scaled(self, count: int) -> int:
        """A count at GOT's size, taken to this size."""
        return round(count * SCALES[self.size])


@dataclass(frozen=True, slots=True)
class Peer:
    """Another library's way to do the same job.

    ``prepare`` imports it, converts the input and returns the call to time. ``agrees`` takes
    b2m's result and that call's.
    """

    name: str
    prepare: Callable[[], Callable[[], Any]]
    agrees: Callable[[Any, Any], bool]


@dataclass(frozen=True, slots=True)
class Trial:
    """``run`` is the call to time, and ``work`` says in a few words how much it is given."""

    work: str
    run: Callable[[], Any]
    peers: Sequence[Peer] = ()
