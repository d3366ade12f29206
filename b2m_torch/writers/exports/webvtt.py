"""WebVTT: a track of chapters, and subtitles with a voice tag for each known speaker."""

import html
from collections.abc import Iterable

from b2m_torch.result import Result
from b2m_torch.story import Episode, Line, Span
from b2m_torch.text.wording import one_line
from b2m_torch.writers.exports.markers import chapter_markers, spoken_lines, timing


def chapters(result: Result, episode: Episode) -> str:
    return _track((marker, _text(marker.text)) for marker in chapter_markers(result, episode))


def subtitles(result: Result, episode: Episode) -> str:
    return _track((line, _voiced(line)) for line in spoken_lines(result, episode))


def _track(cues: Iterable[tuple[Span, str]]) -> str:
    return "WEBVTT\n" + "".join(f"\n{timing(span, '.')}\n{text}\n" for span, text in cues)


def _voiced(line: Line) -> str:
    return f"<v {_text(line.speaker)}>{_text(line.text)}</v>" if line.speaker else _text(line.text)


def _text(text: str) -> str:
    return html.escape(one_line(text), quote=False)
