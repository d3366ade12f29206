"""Generated input, the same on every machine: a title with a planted alignment, and video."""

from typing import Literal

Size = Literal["small", "got", "10x"]
SCALES: dict[Size, float] = {"small": 0.1, "got": 1.0, "10x": 10.0}
"""Each size as a multiple of *A Game of Thrones* and its first season."""
