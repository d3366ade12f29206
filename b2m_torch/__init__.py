"""Line a film, series or play up with its book.

>>> import b2m_torch
>>> run = b2m_torch.align("demo")
>>> run.segments[0].chapter
2
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from b2m_torch.errors import B2MError

if TYPE_CHECKING:
    from b2m_torch.batch import align_all
    from b2m_torch.config import Settings
    from b2m_torch.pipeline import align
    from b2m_torch.run import Run, compare
    from b2m_torch.training import train

__all__ = ["B2MError", "Run", "Settings", "align", "align_all", "compare", "train"]

# Imported on first use, so that the command line starts at once.
_HOMES = {
    "Run": "run",
    "Settings": "config",
    "align": "pipeline",
    "align_all": "batch",
    "compare": "run",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
