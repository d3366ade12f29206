"""Triton kernels for the two loops that a GPU would otherwise spend on launches.

Each stands behind a function in ``ops``, whose tensor version is the reference.
"""

import os
from functools import cache
from importlib.util import find_spec

from torch import Tensor


def run_on(tensor: Tensor) -> bool:
    """Whether the kernels serve this tensor: on a GPU, or anywhere in Triton's interpreter."""
    return (tensor.is_cuda or os.environ.get("TRITON_INTERPRET") == "1") and _has_triton()


@cache
def _has_triton() -> bool:
    return find_spec("triton") is not None  # PyTorch brings it on Linux only.
