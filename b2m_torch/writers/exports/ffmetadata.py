"""FFmpeg's metadata file, with which chapters are added to a video without encoding it again."""

import re

from b2m_torch.result import Result
from b2m_torch.story import Episode
from b2m_torch.writers.exports.markers import Marker, chapter_markers, milliseconds

_SPECIAL = re.compile(r"[=;#\\]")


def chapters(result: Result, episode: Episode) -> str:
    return ";FFMETADATA1\n" + "".join(map(_chapter, chapter_markers(result, episode)))


def _chapter(marker: Marker) -> str:
    start, end = milliseconds(marker)
    title = _SPECIAL.sub(r"\\\g<0>", marker.text)
    if title.endswith("\\"):
        title += " "  # FFmpeg joins the next line on after a backslash, even an escaped one.
    return f"\n[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\n"
