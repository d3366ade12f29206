"""Preloaded on test workers. It notes who does what as files in $EVENTS, and dies on cue."""

import os
import signal
import time
from pathlib import Path

from b2m_torch.batch import jobs
from b2m_torch.video import scan

EVENTS = Path(os.environ["EVENTS"])
real_align, real_scan = jobs.align, scan._scan


def align(name, **options):
    (EVENTS / f"align {name} {os.getpid()}").touch()
    if (EVENTS / f"doom {name}").exists():
        (EVENTS / f"doom {name}").unlink()
        os.kill(os.getpid(), signal.SIGKILL)
    return real_align(name, **options)


def scan_with_another(*arguments):
    """Goes on only once a second scan has begun."""
    (EVENTS / f"scan {time.time_ns()} {os.getpid()}").touch()
    deadline = time.monotonic() + 120
    while len(list(EVENTS.glob("scan *"))) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    real_scan(*arguments)


def dask_setup(worker):
    jobs.align, scan._scan = align, scan_with_another
