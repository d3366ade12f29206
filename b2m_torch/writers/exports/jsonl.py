"""Clip–text pairs as JSON Lines."""

import json
import logging
from collections.abc import Iterable

from b2m_torch.analysis.pairs import Pair, find_pairs
from b2m_torch.errors import SettingsError
from b2m_torch.result import Result

logger = logging.getLogger(__name__)


def pairs(result: Result) -> str:
    timed = {episode.number: episode.timed for episode in result.story.episodes}
    return json_lines(record(pair, timed[pair.episode]) for pair in exported_pairs(result))


def exported_pairs(result: Result) -> list[Pair]:
    """The run's pairs. The user is told of the segments that give none."""
    found = find_pairs(result)
    if not any(each.chapter for each in result.segments):
        raise SettingsError("nothing in this run comes from the book, so there are no pairs")
    if not found:
        raise SettingsError(
            "no segment of this run has paragraphs to pair it with: align with --method learned"
        )
    if missing := sum(each.chapter is not None for each in result.segments) - len(found):
        logger.warning("Segments left out: %d with a chapter but no paragraphs", missing)
    return found


def record(pair: Pair, timed: bool) -> dict[str, object]:
    return {
        "episode": pair.episode,
        "start": round(float(pair.start), 3),
        "end": round(float(pair.end), 3),
        "unit": "seconds" if timed else "lines",
        "chapter": pair.chapter,
        "first_paragraph": pair.first_paragraph,
        "last_paragraph": pair.last_paragraph,
        "confidence": pair.confidence,
        "text": pair.text,
        "dialog": [{"speaker": line.speaker, "text": line.text} for line in pair.lines],
        "characters": pair.characters,
        "location": pair.location,
    }


def json_lines(records: Iterable[object]) -> str:
    """In ASCII, so that no reader takes a character such as U+2028 for the end of a line."""
    return "".join(f"{json.dumps(each)}\n" for each in records)
