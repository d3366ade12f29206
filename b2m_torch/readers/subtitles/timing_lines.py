"""Spells SRT and WebVTT timing lines the standard way.

The parsers take a loosely typed timing line for dialog, or drop its cue, without a word.
"""

import re
from pathlib import Path

from b2m_torch.errors import InputError

_TIME = r"(?:(\d{1,2}): ?)?(\d{1,2}): ?(\d{1,2})(?:[,.:] ?(\d{1,6}))?"
_ARROW = r"(?:[-–—]{1,3} ?>|→)"
TIMING_LINE = re.compile(rf"^[ \t]*{_TIME}[ \t]*{_ARROW}[ \t]*{_TIME}(?!\S)", re.MULTILINE)
_MEANT_AS_TIMING = re.compile(r"\s*-?\d+:.*-->|\S*\s*-->\s*\d+:")


def tidy_srt(text: str, path: Path) -> str:
    """Also number the cues, as a cue's last line is taken for the next cue's number."""
    lines = [line for line in _standard_lines(text, path) if line.strip()]
    first = next((index for index, line in enumerate(lines) if TIMING_LINE.match(line)), None)
    if first is not None and not (first and lines[first - 1].strip().isdigit()):
        lines = [f"0\n{line}" if TIMING_LINE.match(line) else line for line in lines]
    return "\n".join([*lines, "0"])


def tidy_vtt(text: str, path: Path) -> str:
    """Also let a line of spaces end a cue that has text, as it seems to in an editor."""
    tidy: list[str] = []
    for line in _standard_lines(text, path):
        if tidy and line.isspace() and TIMING_LINE.match(tidy[-1]):
            continue
        if tidy or line.strip():
            tidy.append(line.strip())
    return "\n".join(tidy)


def _standard_lines(text: str, path: Path) -> list[str]:
    lines = text.split("\n")
    for index, line in enumerate(lines):
        timing = TIMING_LINE.match(line)
        if timing:
            times = timing.groups(default="0")
            lines[index] = f"{_standard(*times[:4])} --> {_standard(*times[4:])}"
        elif _MEANT_AS_TIMING.match(line):
            problem = "these times can't be read: write them as 00:01:02,500 --> 00:01:04,000"
            raise InputError(path, problem, f"line {index + 1}")
    return lines


def _standard(hours: str, minutes: str, seconds: str, fraction: str) -> str:
    return f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{fraction[:3]:0<3}"
