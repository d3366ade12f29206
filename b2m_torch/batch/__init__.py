"""Aligns a folder of datasets, in this process or on a Dask cluster."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from b2m_torch.batch.jobs import Job, attempt
from b2m_torch.batch.summary import SUMMARY, Outcome, write_summary
from b2m_torch.config import Config, Method, load_settings
from b2m_torch.errors import InputError, OutputError
from b2m_torch.output import check_output
from b2m_torch.progress import Progress, silent
from b2m_torch.readers.file_lists import PathName, natural_order

__all__ = ["Outcome", "align_all"]

_SYSTEM_FOLDERS = (".", "__", "@")

logger = logging.getLogger(__name__)


def align_all(
    data_root: PathName,
    out: PathName,
    *,
    titles: Sequence[str] = (),
    method: Method | None = None,
    fast: bool | None = None,
    device: str | None = None,
    config: Config | None = None,
    force: bool = False,
    scheduler: str | None = None,
    wait: float = 600.0,
    progress: Progress = silent,
) -> list[Outcome]:
    """Align each dataset in ``data_root`` into ``out/NAME``, and write ``out/summary.csv``.

    A title that fails does not stop the rest, and raises nothing: look at its ``status``.

    Args:
        titles: the names of the folders to align; by default, all.
        method, fast, device, config: as for ``b2m_torch.align``, for every title.
        force: also align the titles whose run is up to date.
        scheduler: the address of a Dask scheduler whose workers see the same folders.
        wait: the seconds for which the cluster may be without a worker.

    Raises:
        B2MError: if the folders, the settings, the device or the cluster can't be used.
    """
    data_root, out = (Path(each).expanduser().resolve() for each in (data_root, out))
    check_output(out, [SUMMARY])
    options = {"method": method, "fast": fast, "device": device}
    jobs = [
        Job(name, data_root, out / name, load_settings(name, config, **options), force)
        for name in _names(data_root, out, titles)
    ]
    if scheduler is None:
        finishing = _run_here(jobs, progress)
    else:
        from b2m_torch.batch.cluster import run_on_cluster

        finishing = run_on_cluster(jobs, scheduler, wait)
    outcomes: dict[str, Outcome] = {}
    for done, outcome in enumerate(finishing, start=1):
        outcomes[outcome.title] = outcome
        logger.info("[%d/%d] %s: %s", done, len(jobs), outcome.title, outcome.status)
    in_order = [outcomes[job.name] for job in jobs]
    write_summary(in_order, out)
    return in_order


def _run_here(jobs: Sequence[Job], progress: Progress) -> Iterator[Outcome]:
    """One after another, so that each model is loaded once."""
    for device in {job.settings.device for job in jobs} - {"auto", "cpu"}:
        from b2m_torch.devices import choose_device

        choose_device(device)  # One error, and not one for each title.
    return (attempt(job, progress) for job in jobs)


def _names(data_root: Path, out: Path, wanted: Sequence[str]) -> list[str]:
    if not data_root.is_dir():
        raise InputError(data_root, "no such folder: give the folder that holds the datasets")
    if out == data_root:
        raise OutputError(f"runs in {out} would be mixed with their inputs: choose another --out")
    if any(entry.stem.casefold() == "book" for entry in data_root.iterdir()):
        raise InputError(data_root, "this is one dataset: give the folder above, or use b2m align")
    names = [
        folder.name
        for folder in natural_order(data_root.iterdir())
        if folder.is_dir() and folder.resolve() != out
        if not folder.name.startswith(_SYSTEM_FOLDERS)
    ]
    if not names:
        raise InputError(data_root, "no datasets: put a folder for each title in it")
    chosen = [Path(name).name for name in wanted]  # A shell completes a folder with a slash.
    if unknown := [name for name in chosen if name not in names]:
        raise InputError(data_root / unknown[0], "no such dataset folder: check the name")
    return [name for name in names if name in chosen or not chosen]
