"""From what the files hold to what an aligner is given."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from b2m_torch.cache import file_digest
from b2m_torch.config import Settings
from b2m_torch.cues.grid import Evidence
from b2m_torch.cues.matches import match_dialog
from b2m_torch.devices import choose_device
from b2m_torch.progress import Progress, Stopwatch
from b2m_torch.result import Counts, InputFile, Pictures, Record
from b2m_torch.stages.assembly import assemble
from b2m_torch.stages.reading import Inputs, check_corrections

if TYPE_CHECKING:
    from b2m_torch.video.footage import Footage

logger = logging.getLogger(__name__)


def gather_evidence(
    inputs: Inputs, settings: Settings, progress: Progress, stopwatch: Stopwatch
) -> tuple[Evidence, Pictures]:
    device = choose_device(settings.device)
    if settings.device == "auto":
        logger.info("Device: %s", device)
    footage: Sequence[Footage] = ()
    pictures = Pictures()
    if any(views.files.video for views in inputs.episodes):
        with stopwatch.stage("video"):
            from b2m_torch.stages import filmed  # Its libraries take a second to import.

            inputs, footage = filmed.watch_episodes(inputs, settings, progress)
        check_corrections(inputs)  # Only now is each video's length known.
    with stopwatch.stage("story"):
        story = assemble(inputs, settings)
    dialog = match_dialog(story, settings.match_threshold, device, stopwatch)
    if footage:
        with stopwatch.stage("faces"):
            story = filmed.with_named_faces(story, dialog, footage, inputs.sources.faces, settings)
            pictures = filmed.pictures_of(story, footage)
    for notice in story.notices:
        logger.warning("%s", notice)
    return Evidence(story, dialog, settings, device, progress), pictures


def record_of(inputs: Inputs, evidence: Evidence, stopwatch: Stopwatch) -> Record:
    dialog = evidence.dialog
    return Record(
        inputs=tuple(InputFile(str(p.absolute()), file_digest(p)) for p in inputs.sources.files),
        settings=evidence.settings,
        device=str(evidence.device),
        counts=Counts(
            len(evidence.story.book.chapters), len(dialog.sources), len(dialog.lines), dialog.count
        ),
        timings={stage: round(seconds, 4) for stage, seconds in stopwatch.seconds.items()},
    )
