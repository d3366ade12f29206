"""Writes into a user's folder without harming what is there.

A manifest in the folder lists each file that b2m wrote, with its hash. Only those are replaced.
"""

import itertools
import logging
import os
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from b2m_torch.cache import file_digest
from b2m_torch.errors import OutputError

MANIFEST = ".b2m-files.json"

logger = logging.getLogger(__name__)


def check_output(folder: Path, names: Collection[str]) -> None:
    """Refuse, before any long work, a folder where ``names`` hold somebody else's files."""
    nearest = _nearest_folder(folder)
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise OutputError(f"{nearest} is not a folder that can be written to: choose another --out")
    ours = _read_manifest(folder)
    for name in _files_under(folder, names):
        if name not in ours:
            raise OutputError(
                f"{folder / name} was not written by b2m and would be replaced: "
                "move it, or choose another --out"
            )


@contextmanager
def output_folder(
    folder: Path, names: Collection[str], inputs: Iterable[Path] = ()
) -> Iterator[Path]:
    """Yield a scratch folder whose files move into ``folder`` once all are written.

    ``names`` are the files and subfolders that the caller may write; what an earlier call left
    under them goes. A file that the user has edited is first set aside as ``NAME.edited.EXT``.
    One of the ``inputs`` stays as it is, and its new version becomes ``NAME.new.EXT``.
    """
    check_output(folder, names)
    with tempfile.TemporaryDirectory(dir=_nearest_folder(folder), prefix=".b2m-") as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        _publish(draft, folder, names, {path.resolve() for path in inputs})


def _publish(draft: Path, folder: Path, names: Collection[str], inputs: set[Path]) -> None:
    manifest = _read_manifest(folder)
    moves = {name: draft / name for name in _files_under(draft, names)}
    for name in _files_under(folder, names):
        old = folder / name
        if old.resolve() in inputs:
            new = moves.pop(name, None)
            if new and file_digest(new) != file_digest(old):
                beside = _free_name(old, "new")
                new.replace(beside)
                logger.warning("%s is an input and stays as it is; wrote %s", old, beside.name)
        elif file_digest(old) != manifest[name]:
            logger.warning("%s had been edited; kept it as %s", old, _set_aside(old).name)
        elif name not in moves:
            old.unlink()
    manifest = {name: digest for name, digest in manifest.items() if (folder / name).exists()}
    manifest |= {name: file_digest(new) for name, new in moves.items()}
    (draft / MANIFEST).write_bytes(msgspec.json.encode(manifest))
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
        return
    # The manifest goes first: if the moves are cut short, every file is still known to be ours.
    for name, new in {MANIFEST: draft / MANIFEST, **moves}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        new.replace(folder / name)


def _nearest_folder(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if each.exists())


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def _files_under(folder: Path, names: Collection[str]) -> list[str]:
    paths = (path for name in names for path in (folder / name, *(folder / name).glob("**/*")))
    return [path.relative_to(folder).as_posix() for path in paths if path.is_file()]


def _set_aside(path: Path) -> Path:
    return path.rename(_free_name(path, "edited"))


def _free_name(path: Path, mark: str) -> Path:
    marks = itertools.chain([mark], (f"{mark}-{number}" for number in itertools.count(2)))
    candidates = (path.with_name(f"{path.stem}.{each}{path.suffix}") for each in marks)
    return next(candidate for candidate in candidates if not candidate.exists())
