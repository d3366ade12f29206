"""Time ``b2m align`` as a whole process on generated titles of GOT's size and of ten times that.

    python -m benchmarks.scaling [paper] [fast] [default] [--device cuda]

"default" runs twice, with an empty stage cache and then with what it left there. Its encoder cuts
made-up words into more pieces than real ones, so a real novel takes less time to encode.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from tabulate import tabulate

from b2m_torch.bench.speed.inputs import Size
from b2m_torch.bench.speed.inputs.dataset import write_dataset

SIZES: tuple[Size, Size] = ("got", "10x")
METHODS = {"paper": ["--method", "paper"], "fast": ["--fast"], "default": []}
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(dataset: Path, options: Sequence[str], scratch: Path) -> dict[str, float]:
    """Seconds for each stage and in all, and the peak memory. The cache is in ``scratch``."""
    out = scratch / "run"
    command = [sys.executable, "-m", "b2m_torch", "align", "--dataset", str(dataset), *options]
    environment = os.environ | {"B2M_CACHE": str(scratch / "cache")}
    started = time.perf_counter()
    process = subprocess.Popen([*command, "--out", str(out)], env=environment, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise SystemExit(f"b2m align {' '.join(options)} failed on {dataset.name}")
    stages: dict[str, float] = json.loads((out / "alignment.json").read_bytes())["timings"]
    return {
        **{f"{stage} (s)": value for stage, value in stages.items()},
        "start-up and writing (s)": seconds - sum(stages.values()),
        "whole process (s)": seconds,
        "CPU time (s)": usage.ru_utime + usage.ru_stime,
        "peak memory (GB)": usage.ru_maxrss * RSS_UNIT / 1e9,
    }


def show(title: str, usual: Mapping[str, float], tenfold: Mapping[str, float]) -> None:
    rows = [
        (name, value, tenfold[name], tenfold[name] / value if value else None)
        for name, value in usual.items()
    ]
    header = (title, "GOT's size", "10×", "growth")
    print(
        tabulate(rows, header, "pipe", floatfmt=("", ".2f", ".2f", ".1f")), end="\n\n", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", metavar="|".join(METHODS))
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    if unknown := set(arguments.methods) - set(METHODS):
        parser.error(f"no method {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        datasets = [write_dataset(Path(folder, f"generated-{size}"), size) for size in SIZES]
        for method in arguments.methods or METHODS:
            options = [*METHODS[method], "--device", arguments.device]
            for title in (method, "default, cached") if method == "default" else (method,):
                show(title, *(measure(d, options, Path(folder, method, d.name)) for d in datasets))


if __name__ == "__main__":
    main()
