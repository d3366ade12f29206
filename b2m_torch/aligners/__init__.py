"""Evidence to an alignment, by the method that the settings name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from b2m_torch.aligners.by_scene import align_by_scene
from b2m_torch.cues.grid import Evidence
from b2m_torch.spans import locate
from b2m_torch.story import Alignment, Label, Match, Segment


def align_story(evidence: Evidence, corrections: Sequence[Label] = ()) -> Alignment:
    """Align, and keep the matched lines that lie in their segment's chapter."""
    segments = align_by_scene(evidence, corrections)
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
