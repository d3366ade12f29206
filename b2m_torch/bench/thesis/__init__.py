"""The narrative-charts thesis's comparison tables, for any dataset with reference tables."""

import logging
from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path

from b2m_torch.bench.thesis.methods import Method, Methods
from b2m_torch.bench.thesis.references import Answers, Measures, measure, read_references
from b2m_torch.config import Config
from b2m_torch.errors import UnavailableError
from b2m_torch.pipeline import align
from b2m_torch.progress import Progress, reported, silent
from b2m_torch.readers.file_lists import PathName
from b2m_torch.story import Episode

__all__ = ["Measures", "thesis_tables"]

logger = logging.getLogger(__name__)

Table = Mapping[str, Measures | None]
"""Each method's measures, or None for one that needs something that isn't installed."""


def thesis_tables(
    dataset: str,
    *,
    data_root: PathName = "data",
    fast: bool | None = None,
    device: str | None = None,
    config: Config | None = None,
    progress: Progress = silent,
) -> dict[str, Table]:
    """A table for each step that the dataset has answers to. Arguments are as for ``align``."""
    expected = read_references(Path(data_root, dataset))
    run = align(
        dataset, data_root=data_root, fast=fast, device=device, config=config, progress=progress
    )
    methods, lines = Methods(run), expected.turns_of_lines
    steps = {
        "Subtitles to turns": (methods.turns_of_lines(list(lines)), lines),
        "Turns to recap scenes": (methods.scenes_of_turns(), expected.scenes_of_turns),
        "Scenes to chapters": (methods.chapters(), expected.chapters),
        "Characters": (methods.characters(), expected.characters),
        "Locations": (methods.locations(), expected.locations),
    }
    return {
        title: {
            name: _scored(name, method, run.story.episodes, answers)
            for name, method in reported(list(rows.items()), title, progress)
        }
        for title, (rows, answers) in steps.items()
        if answers
    }


def _scored(
    name: str, method: Method, episodes: Sequence[Episode], expected: Answers
) -> Measures | None:
    try:
        return measure(ChainMap(*(dict(method(episode)) for episode in episodes)), expected)
    except UnavailableError as error:
        logger.warning("%s is left out: %s", name, error)
        return None
