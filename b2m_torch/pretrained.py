"""Loads transformers models quietly, with one line for a model that can't be had."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from b2m_torch.errors import UnavailableError


@contextmanager
def loading(name: str, remedy: str) -> Iterator[Any]:
    """Yield the transformers package, which takes seconds to import, to load ``name`` with."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        with torch.device("cpu"):
            yield transformers
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise UnavailableError(f"the model {name} can't be loaded ({cause}): {remedy}") from error


def quickest_dtype(device: torch.device) -> torch.dtype:
    """Half precision wherever the hardware has it."""
    if device.type == "cuda":
        return torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
