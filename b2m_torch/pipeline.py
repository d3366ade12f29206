"""The stages in order: files, story, evidence, alignment, run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from b2m_torch.config import Config, Method, Settings, load_settings
from b2m_torch.output import check_output
from b2m_torch.progress import Progress, Stopwatch, silent
from b2m_torch.readers.dataset import find_sources
from b2m_torch.readers.file_lists import PathName
from b2m_torch.run import Run
from b2m_torch.stages.reading import Inputs, SourceOptions, read_inputs
from b2m_torch.writers.run_folder import RUN_FILES


def align(
    dataset: str | None = None,
    *,
    method: Method | None = None,
    cues: Sequence[str] | None = None,
    fast: bool | None = None,
    device: str | None = None,
    config: Config | None = None,
    out: PathName | None = None,
    progress: Progress = silent,
    **files: Unpack[SourceOptions],
) -> Run:
    """Align an adaptation with its book.

    Args:
        dataset: a folder under ``data_root`` (by default ``data/``), or "demo".
        method, cues, fast, device: change those settings; see ``configs/default.yaml``.
        config: further settings, as a YAML file, nested mappings or ``Settings``.
        out: the folder to save the run in. Without it nothing is written.
        progress: called with a stage's name, its work done and its work in all.
        files: ``book``, ``subtitles``, ``video``, ``transcripts`` and ``recaps`` take files,
            folders or globs; ``scenes``, ``shots``, ``cast``, ``places``, ``labels`` and
            ``corrections`` take a table; ``faces`` takes a folder of photos per character.
            Each replaces the dataset's own.

    Raises:
        B2MError: with one line that names the cause and the remedy.
    """
    settings = load_settings(dataset, config, method=method, cues=cues, fast=fast, device=device)
    if out is not None:
        check_output(Path(out), RUN_FILES)
    stopwatch = Stopwatch()
    with stopwatch.stage("read"):
        sources = find_sources(dataset=dataset, progress=progress, **files)
        inputs = read_inputs(sources, settings.reading)
    run = align_inputs(inputs, settings, progress, stopwatch)
    if out is not None:
        run.save(out)
    return run


def default_folder(dataset: str | None, **files: Unpack[SourceOptions]) -> Path:
    """Where the command line saves a run. Two adaptations of one book get a folder each."""
    if dataset:
        return Path("runs", Path(dataset).absolute().name)
    sources = find_sources(**files)
    view = sources.files[len(sources.book)].absolute()
    return Path("runs", f"{sources.name}-{view.parent.name if sources.episodes[1:] else view.stem}")


def align_inputs(
    inputs: Inputs, settings: Settings, progress: Progress, stopwatch: Stopwatch
) -> Run:
    """The stages that follow reading."""
    with stopwatch.stage("import"):  # PyTorch takes seconds, so bad input is refused before it.
        from b2m_torch.aligners import align_story, choose_aligner
        from b2m_torch.stages.evidence import gather_evidence, record_of
        from b2m_torch.stages.scenes import complete_scenes

    aligner, settings = choose_aligner(settings)
    evidence, pictures = gather_evidence(inputs, settings, progress, stopwatch)
    with stopwatch.stage("align"):
        alignment = align_story(aligner, evidence, inputs.corrections)
    with stopwatch.stage("scenes"):
        story = complete_scenes(evidence.story, alignment, settings)

    return Run(
        name=inputs.sources.name,
        story=story,
        alignment=alignment,
        record=record_of(inputs, evidence, stopwatch),
        labels=inputs.labels,
        corrections=inputs.corrections,
        pictures=pictures,
    )
