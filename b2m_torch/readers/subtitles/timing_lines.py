"""Spells SRT and WebVTT timing lines the standard way.

The parsers take a loosely typed timing line for dialog, or drop its cue, without a word.
"""

import re
from pathlib import Path

from b2m_torch.errors import InputError

# One bad time in this many cues is a slip to mend. More, and the file is damaged.
CUES_PER_STRAY = 200

_TIME = r"(?:(\d{1,2}): ?)?(\d{1,2}): ?(\d{1,2})(?:[,.:] ?(\d{1,6}))?"
_ARROW = r"(?:[-–—]{1,3} ?>|→)"
TIMING_LINE = re.compile(rf"^[ \t]*{_TIME}[ \t]*{_ARROW}[ \t]*{_TIME}(?!\S)", re.MULTILINE)
_MEANT_AS_TIMING = re.compile(r"\s*-?\d+:.*-->|\S*\s*-->\s*\d+:")
_GLUED_WORDS = re.compile(r"(?<=[,.]\d{3})[^\s\d].*")
_BACKWARD = "99:00:00.000 --> 00:00:00.000"


def tidy_srt(text: str, path: Path) -> str:
    """Also number the cues afresh, as a cue's last line is taken for the next cue's number."""
    lines = [line for line in _standard_lines(text, path) if line.strip()]
    timings = {index for index, line in enumerate(lines) if TIMING_LINE.match(line)}
    numbers = {index - 1 for index in timings if lines[index - 1].strip().isdigit()}
    is_numbered = 2 * len(numbers) >= len(timings)
    tidy = [
        f"\n0\n{line}" if index in timings else line
        for index, line in enumerate(lines)
        if not (is_numbered and index in numbers)
    ]
    return "\n".join([*tidy, "", "0"])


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
    """A stray line that can't be read is made to run backwards, and is then mended as those are."""
    lines = text.split("\n")
    readable, unreadable = 0, []
    for index, line in enumerate(lines):
        if timing := TIMING_LINE.match(line):
            times = timing.groups(default="0")
            lines[index] = f"{_standard(*times[:4])} --> {_standard(*times[4:])}"
            readable += 1
        elif _MEANT_AS_TIMING.match(line):
            glued = _GLUED_WORDS.search(line.partition("-->")[2])
            lines[index] = f"{_BACKWARD}\n{glued[0]}" if glued else _BACKWARD
            unreadable.append(index + 1)
    if len(unreadable) > readable // CUES_PER_STRAY:
        problem = "these times can't be read: write them as 00:01:02,500 --> 00:01:04,000"
        raise InputError(path, problem, f"line {unreadable[0]}")
    return lines


def _standard(hours: str, minutes: str, seconds: str, fraction: str) -> str:
    return f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{fraction[:3]:0<3}"
