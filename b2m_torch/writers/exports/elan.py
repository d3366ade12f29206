"""ELAN's annotation format, EAF 3.0: tiers for the book, the scenes and each speaker."""

import mimetypes
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count, zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from b2m_torch.analysis.pairs import prose_of
from b2m_torch.result import Result
from b2m_torch.story import Episode, Span
from b2m_torch.text.wording import one_line
from b2m_torch.writers.exports.markers import chapter_markers, milliseconds

_TYPE = "default-lt"
_SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}

Tier = Sequence[tuple[Span, str]]


def annotations(result: Result, episode: Episode) -> str:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = Element("ANNOTATION_DOCUMENT", _SCHEMA, AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    if episode.video:
        address = Path(episode.video).absolute().as_uri()
        kind = mimetypes.guess_type(address)[0] or "video/*"
        SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=address, MIME_TYPE=kind)

    order, numbers = SubElement(root, "TIME_ORDER"), count(1)

    def slot(time: int) -> str:
        name = f"ts{len(order) + 1}"
        SubElement(order, "TIME_SLOT", TIME_SLOT_ID=name, TIME_VALUE=str(time))
        return name

    for name, entries in _tiers(result, episode).items():
        tier = SubElement(root, "TIER", LINGUISTIC_TYPE_REF=_TYPE, TIER_ID=name)
        for start, end, text in _apart(entries):
            annotation = SubElement(
                SubElement(tier, "ANNOTATION"),
                "ALIGNABLE_ANNOTATION",
                ANNOTATION_ID=f"a{next(numbers)}",
                TIME_SLOT_REF1=slot(start),
                TIME_SLOT_REF2=slot(end),
            )
            SubElement(annotation, "ANNOTATION_VALUE").text = one_line(text)
    order[:] = sorted(order, key=lambda each: int(each.attrib["TIME_VALUE"]))
    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=_TYPE, TIME_ALIGNABLE="true")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _tiers(result: Result, episode: Episode) -> dict[str, Tier]:
    """The tiers that have something to show."""
    segments = [each for each in result.segments if each.episode == episode.number]
    speech: dict[str, list[tuple[Span, str]]] = defaultdict(list)
    for line in episode.lines:
        name = f"Speech@{one_line(line.speaker)}" if line.speaker else "Speech"
        speech[name].append((line, line.text))
    tiers: dict[str, Tier] = {
        "Chapter": [(marker, marker.text) for marker in chapter_markers(result, episode)],
        "Passage": [(each, prose_of(each, result.story.book)) for each in segments],
        "Confidence": [(s, f"{s.confidence:.2f}") for s in segments if s.confidence is not None],
        "Characters": [(scene, "; ".join(scene.characters)) for scene in episode.scenes],
        "Location": [(scene, scene.location or "") for scene in episode.scenes],
        "Shot": [(shot, str(number)) for number, shot in enumerate(episode.shots, start=1)],
        **speech,
    }
    filled = {name: [entry for entry in entries if entry[1]] for name, entries in tiers.items()}
    return {name: entries for name, entries in filled.items() if entries}


def _apart(entries: Tier) -> Iterator[tuple[int, int, str]]:
    """ELAN allows no overlap within a tier, so an entry ends when the next one starts."""
    times = [milliseconds(span) for span, _ in entries]
    done = 0
    for (start, end), following, (_, text) in zip_longest(times, times[1:], entries):
        start = max(start, done)
        done = max(min(end, following[0]) if following else end, start + 1)
        yield start, done, text
