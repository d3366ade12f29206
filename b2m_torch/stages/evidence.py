"""From what the files hold to what an aligner is given."""

import logging

from b2m_torch.cache import file_digest
from b2m_torch.config import Settings
from b2m_torch.cues.grid import Evidence
from b2m_torch.cues.matches import match_dialog
from b2m_torch.devices import choose_device
from b2m_torch.progress import Progress, Stopwatch
from b2m_torch.result import Counts, InputFile, Pictures, Record
from b2m_torch.stages.assembly import assemble
from b2m_torch.stages.reading import Inputs

logger = logging.getLogger(__name__)


def gather_evidence(
    inputs: Inputs, settings: Settings, progress: Progress, stopwatch: Stopwatch
) -> tuple[Evidence, Pictures]:
    device = choose_device(settings.device)
    if settings.device == "auto":
        logger.info("Device: %s", device)
    with stopwatch.stage("story"):
        story = assemble(inputs, settings)
    for notice in story.notices:
        logger.warning("%s", notice)
    dialog = match_dialog(story, settings.paper.threshold, device, stopwatch)
    return Evidence(story, dialog, settings, device, progress), Pictures()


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
