"""What stands around the chapters: prologues and epilogues, part titles, front and back matter."""

from dataclasses import replace

from b2m_torch.readers.book.chapters.numbered import with_titles
from b2m_torch.readers.book.chapters.pages import LONGEST_FRONT_PAGES, Heading, Pages, with_stops
from b2m_torch.readers.book.labels import STORY_ROLES, role_of

_LONGEST_PREVIEW = 0.1  # of the book
_WHOLE = 0.5  # of the usual chapter: a part with this much text of its own is a chapter
_SLIGHT = 0.1  # of the usual chapter: a title page or a dedication
_LONGEST_SLIGHT = 300  # words
_NUMBERED_SHARE = 0.5


def with_matter(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """The headings, and among them the lines that name a prologue, a part or other matter."""
    if not headings:
        return []
    usual = pages.usual_size(headings, pages.end)
    first = next((heading.start for heading in headings if heading.is_chapter), 0)
    in_parts = any(map(pages.is_part, range(first)))
    found = _front(pages, headings[0], usual)
    following = [*headings[1:], None]
    for (heading, stop), after in zip(with_stops(headings, pages.end), following, strict=True):
        # The line under a chapter's number is its title, even if that is "Conclusion".
        span = range(heading.body + heading.is_chapter, stop)
        preview = after is headings[-1] and after.number is None and _has_back(pages, span)
        seam = after is None or after.number == 1 or preview or not heading.is_chapter
        found += [heading, *_between(pages, span, seam, in_parts, heading.start >= first)]
    found = [_settled(pages, each, stop, usual) for each, stop in with_stops(found, pages.end)]
    return _without_previews(pages, found)


def without_ends(pages: Pages, headings: list[Heading], stop: int) -> list[Heading]:
    """Leave out what is headed like a chapter and isn't one: a title page, an essay, an advert."""
    sections = [
        (heading, next((i for i in range(heading.body, end) if _is_prologue(pages, i)), end))
        for heading, end in with_stops(headings, stop)
    ]
    slight = min(_SLIGHT * pages.usual_size(headings, stop), _LONGEST_SLIGHT)
    weighty = {
        heading.start
        for heading, end in sections
        if heading.is_chapter
        and pages.words(heading.body, end) > slight
        and pages.has_prose(heading.body, end)
    }
    numbers = {heading.number for heading in headings}
    counted = {
        h.start for h in headings if h.number is not None and {h.number - 1, h.number + 1} & numbers
    }
    is_numbered = len(counted) >= _NUMBERED_SHARE * len(weighty)
    core = counted if is_numbered else weighty
    first, last = min(core, default=stop), max(core, default=stop)
    settled: list[Heading] = []
    for heading, end in sections:
        if heading.start in counted or role_of(heading.title) in STORY_ROLES:
            belongs = True
        elif first <= heading.start <= last:
            divides = is_numbered or pages.is_part(heading.start)
            belongs = heading.start in weighty or (
                not divides and pages.has_prose(heading.body, end)
            )
        else:
            # Next to the chapters, a piece in which people talk is more of the story.
            adjoins = (
                settled[-1].is_chapter
                if heading.start > last
                else end == first and heading.start in weighty
            )
            belongs = adjoins and pages.has_talk(heading.body, end)
        settled.append(replace(heading, is_chapter=heading.is_chapter and belongs))
    return settled


def _front(pages: Pages, first: Heading, usual: int) -> list[Heading]:
    """What comes before the first heading. A contents list may name a prologue too."""
    lead = range(first.start)
    named = [index for index in lead if index in pages.roles and _opens(pages, index, lead.stop)]
    prologue = max((index for index in named if _is_prologue(pages, index)), default=None)
    starts = {index for index in named if _is_matter(pages, index)}
    starts |= {index for index in lead if pages.roles.get(index) == "contents"}
    if prologue is not None:
        starts |= {prologue, *filter(pages.is_part, range(prologue, lead.stop))}
    found = [_heading(pages, index, is_chapter=index == prologue) for index in sorted(starts)]
    if (
        not first.is_chapter
        or prologue is not None
        or (found and pages.roles[found[-1].start] == "preface")
    ):
        return found
    return found + _unheaded(pages, range(found[-1].body if found else 0, lead.stop), first, usual)


def _unheaded(pages: Pages, span: range, first: Heading, usual: int) -> list[Heading]:
    """A story may begin above its first heading: in a frame, or because a heading was lost."""
    start = next((i for i in span if pages.is_prose(i) and not pages.blocks[i].is_short), span.stop)
    words = pages.words(start, span.stop)
    if first.number == 2 and words > _WHOLE * usual:
        return [Heading(start, start, "", number=1)]
    if words > LONGEST_FRONT_PAGES and pages.has_talk(start, span.stop):
        return [Heading(start, start, "Opening")]
    return []


def _between(pages: Pages, span: range, seam: bool, in_parts: bool, begun: bool) -> list[Heading]:
    """Headings inside a chapter's text. Other matter is believed only where a volume ends."""
    roles = STORY_ROLES if begun else ("prologue",)
    story = {i for i in span if pages.roles.get(i) in roles and _opens(pages, i, span.stop)}
    seam = seam or any(_is_prologue(pages, index) for index in story)
    return [
        _heading(pages, index, is_chapter=index in story)
        for index in span
        if index in story
        or (seam and _is_matter(pages, index))
        or (pages.is_part(index) and (in_parts or pages.words(index, span.stop) < _LONGEST_SLIGHT))
    ]


def _heading(pages: Pages, index: int, is_chapter: bool) -> Heading:
    heading = replace(pages.heading_at(index, is_chapter), number=None)
    return with_titles(pages, [heading])[0] if is_chapter else heading


def _opens(pages: Pages, index: int, stop: int) -> bool:
    """Whether a line has a text of its own under it, and isn't an entry of a list."""
    below = pages.labels.get(index + 1)
    listed = index + 1 in pages.roles or (below is not None and below.rank != "bare")
    return not listed and pages.has_prose(index + 1, min(index + 8, stop))


def _is_prologue(pages: Pages, index: int) -> bool:
    return pages.roles.get(index) == "prologue"


def _has_back(pages: Pages, span: range) -> bool:
    return any(pages.roles.get(index) == "back" for index in span)


def _is_matter(pages: Pages, index: int) -> bool:
    return index in pages.roles and pages.roles[index] not in STORY_ROLES


def _settled(pages: Pages, heading: Heading, stop: int, usual: int) -> Heading:
    """A part with a long text of its own is a chapter, and a heading with no text is none."""
    words = pages.words(heading.body, stop)
    whole = pages.is_part(heading.start) and words > max(_WHOLE * usual, _LONGEST_SLIGHT)
    return replace(heading, is_chapter=words > 0 and (heading.is_chapter or whole))


def _without_previews(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """After the back matter may come an appendix's sections, or a taste of the next book."""
    tail = _LONGEST_PREVIEW * pages.words(0, pages.end)
    closings = (
        place
        for place, heading in enumerate(headings)
        if not heading.is_chapter
        and pages.words(heading.start, pages.end) < tail
        and role_of(heading.title) == "back"
    )
    place = next(closings, len(headings))
    kept, rest = headings[:place], headings[place:]
    if next((each.number for each in rest if each.is_chapter and each.number), 1) > 1:
        return headings  # the count goes on, so those were notes to a chapter
    return kept + [
        replace(each, is_chapter=each.is_chapter and role_of(each.title) == "epilogue")
        for each in rest
    ]
