"""What the encoder's cue loses by its short cuts: half precision, and dialog without narration.

    python -m benchmarks.encoder DATA

Both columns use the shipped weights, which were fitted to these titles: only the gap means much.
"""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import torch
from tabulate import tabulate

import b2m_torch
from b2m_torch.text import encoder

TITLES = ("alice", "farewell-to-arms", "little-princess", "of-human-bondage", "pride-and-prejudice")


def accuracies(data: Path) -> list[float]:
    encoder._load.cache_clear()
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, B2M_CACHE=cache):
        scores = [b2m_torch.align(name, data_root=data).evaluate().accuracy or 0 for name in TITLES]
    return [*scores, mean(scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    shipped = accuracies(data)
    with (
        patch("b2m_torch.cues.encoder._LEAST_SPEECH", float("inf")),
        patch.object(encoder, "quickest_dtype", return_value=torch.float32),
    ):
        thorough = accuracies(data)
    rows = zip((*TITLES, "mean"), shipped, thorough, strict=True)
    print(tabulate(rows, ("title", "as shipped", "every sentence, float32"), floatfmt=".1f"))


if __name__ == "__main__":
    main()
