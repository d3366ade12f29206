"""Evidence to an alignment, by the method that the settings name."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from b2m_torch.aligners.by_scene import align_by_scene, check_cues
from b2m_torch.aligners.learned import align_learned
from b2m_torch.aligners.learned.checkpoint import model_for
from b2m_torch.config import Settings
from b2m_torch.cues.grid import Evidence
from b2m_torch.spans import locate
from b2m_torch.story import Alignment, Label, Match, Segment

Aligner = Callable[[Evidence, Sequence[Label]], list[Segment]]


def choose_aligner(settings: Settings) -> tuple[Aligner, Settings]:
    """The method's aligner, and the settings to run it with. Refuses cues that it lacks."""
    if settings.method != "learned":
        check_cues(settings.cues)
        return align_by_scene, settings
    model, settings = model_for(settings)
    return partial(align_learned, model), settings


def align_story(aligner: Aligner, evidence: Evidence, corrections: Sequence[Label]) -> Alignment:
    """Align, and keep the matched lines that lie in their segment's chapter."""
    segments = aligner(evidence, corrections)
    matches = evidence.dialog.as_matches()
    support: defaultdict[int, list[Match]] = defaultdict(list)
    for match, index in zip(matches, locate((m.line for m in matches), segments), strict=True):
        if index is not None and match.source.chapter == segments[index].chapter:
            support[index].append(match)
    placed = tuple(_placed(segment, support[index]) for index, segment in enumerate(segments))
    return Alignment(placed, tuple(match for each in support.values() for match in each))


def _placed(segment: Segment, matches: Sequence[Match]) -> Segment:
    """A segment that its method left without paragraphs takes those of its matched lines."""
    if segment.first_paragraph is not None or not matches:
        return segment
    paragraphs = [match.source.paragraph for match in matches]
    return replace(segment, first_paragraph=min(paragraphs), last_paragraph=max(paragraphs))
