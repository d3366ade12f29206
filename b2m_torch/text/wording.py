"""Times and users' texts as they are shown to people."""

import regex

from b2m_torch.story import Span, Story

_GAPS = regex.compile(r"[\s\p{Cc}\p{Cs}\ufffe\uffff]+")


def moment(value: float, timed: bool) -> str:
    """A point on an episode's clock: "0:12:03", or "line 40" where nothing is timed."""
    if not timed:
        return f"line {int(value)}"
    minutes, seconds = divmod(int(value), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def one_line(text: str) -> str:
    """The text with a single space for each run of white space and control characters."""
    return _GAPS.sub(" ", text).strip()


def stretch(span: Span, story: Story) -> str:
    """Such as "Episode 2, 0:12:03 to 0:13:10". A film's only episode is not named."""
    timed = all(episode.timed for episode in story.episodes if episode.number == span.episode)
    return from_to(span, timed, in_series=len(story.episodes) > 1)


def from_to(span: Span, timed: bool, *, in_series: bool) -> str:
    """``stretch`` for one who has no story at hand."""
    episode = f"Episode {span.episode}, " if in_series else ""
    return f"{episode}{moment(span.start, timed)} to {moment(span.end, timed)}"
