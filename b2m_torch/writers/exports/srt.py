"""SubRip subtitles that show each speaker's name, which few players do for WebVTT's voices."""

import re

from b2m_torch.result import Result
from b2m_torch.story import Episode
from b2m_torch.text.wording import one_line
from b2m_torch.writers.exports.markers import spoken_lines, timing

# SubRip has no escapes. An invisible character breaks up what players would take for a tag,
# a line break or a timing line. They hide whatever stands in braces, so those become wide ones.
_INSIDE_MARKUP = re.compile(r"(?<=[<\\])|(?<=--)(?=>)")
_WIDE_BRACES = str.maketrans("{}", "｛｝")


def subtitles(result: Result, episode: Episode) -> str:
    cues = []
    for number, line in enumerate(spoken_lines(result, episode), start=1):
        text = one_line(f"{line.speaker}: {line.text}" if line.speaker else line.text)
        shown = _INSIDE_MARKUP.sub("\N{WORD JOINER}", text).translate(_WIDE_BRACES)
        cues.append(f"{number}\n{timing(line, ',')}\n{shown}\n\n")
    return "".join(cues)
