"""What is headed like a chapter and isn't one: a title page, an essay, an advertisement."""

from dataclasses import replace

from b2m_torch.readers.book.chapters.pages import LONGEST_SLIGHT, Heading, Pages, with_stops
from b2m_torch.readers.book.labels import STORY_ROLES, role_of

_SLIGHT = 0.1  # of the usual chapter
_NUMBERED_SHARE = 0.5


def without_ends(pages: Pages, headings: list[Heading], stop: int) -> list[Heading]:
    """Keep as chapters the core of a series: its numbered headings, or else its long sections."""
    sections = [(h, _text_end(pages, h, end)) for h, end in with_stops(headings, stop)]
    slight = min(_SLIGHT * pages.usual_size(headings, stop), LONGEST_SLIGHT)
    with_prose = {h.start for h, end in sections if h.is_chapter and pages.has_prose(h.body, end)}
    weighty = with_prose & {h.start for h, end in sections if pages.words(h.body, end) > slight}
    counted = _counted(headings)
    is_numbered = len(counted) >= _NUMBERED_SHARE * len(weighty)
    core = counted if is_numbered else weighty
    first, last = min(core, default=stop), max(core, default=stop)
    settled: list[Heading] = []
    for heading, end in sections:
        start = heading.start
        # Next to the core, a piece in which people talk is more of the story.
        if start in counted or role_of(heading.title) in STORY_ROLES:
            belongs = True
        elif start < first:
            belongs = end == first and start in weighty and pages.has_talk(heading.body, end)
        elif start > last:
            belongs = settled[-1].is_chapter and pages.has_talk(heading.body, end)
        else:
            belongs = start in (weighty if is_numbered or pages.is_part(start) else with_prose)
        settled.append(replace(heading, is_chapter=heading.is_chapter and belongs))
    return settled


def _text_end(pages: Pages, heading: Heading, stop: int) -> int:
    """A prologue that isn't among the headings yet is no part of the page above it."""
    return next(filter(pages.is_prologue, range(heading.body, stop)), stop)


def _counted(headings: list[Heading]) -> set[int]:
    """The headings whose number has a neighbour, as a title such as "1984" has not."""
    numbers = {heading.number for heading in headings}
    return {
        heading.start
        for heading in headings
        if heading.number is not None and {heading.number - 1, heading.number + 1} & numbers
    }
