"""What stands around the chapters: prologues and epilogues, part titles, front and back matter."""

from dataclasses import replace

from b2m_torch.readers.book.chapters.numbered import with_titles
from b2m_torch.readers.book.chapters.pages import Heading, Pages, count_chapters, with_stops
from b2m_torch.readers.book.labels import STORY_ROLES, role_of

_LONGEST_PREVIEW = 0.1  # of the book
_WHOLE_PART = 0.5  # of the usual chapter: a part with this much text of its own is a chapter
_LONGEST_TITLE_PAGE = 150  # words


def with_matter(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """The headings, and among them the lines that name a prologue, a part or other matter."""
    usual = pages.usual_size(headings, pages.end)
    found = _front(pages, headings[0].start)
    following = [*headings[1:], None]
    for (heading, stop), after in zip(with_stops(headings, pages.end), following, strict=True):
        found.append(heading)
        seam = after is None or after.number == 1 or not heading.is_chapter
        found += _between(pages, range(heading.body, stop), seam)
    found = [_settled(pages, each, stop, usual) for each, stop in with_stops(found, pages.end)]
    return _without_previews(pages, found)


def _front(pages: Pages, stop: int) -> list[Heading]:
    """What comes before the first chapter. A contents list may name a prologue or an epilogue."""
    prologues = [
        i for i in range(stop) if pages.roles.get(i) == "prologue" and _opens_text(pages, i)
    ]
    return [
        _heading(pages, index, is_chapter=index in prologues[-1:])
        for index in range(stop)
        if index in prologues[-1:]
        or (_is_matter(pages, index) and _opens_text(pages, index))
        or pages.roles.get(index) == "contents"
        or (_is_part(pages, index) and prologues and index > prologues[-1])
    ]


def _between(pages: Pages, span: range, seam: bool) -> list[Heading]:
    """Headings inside a chapter's text. Other matter is believed only where a volume ends."""
    story = [i for i in span if pages.roles.get(i) in STORY_ROLES and _opens_text(pages, i)]
    seam = seam or any(pages.roles[index] == "prologue" for index in story)
    return [
        _heading(pages, index, is_chapter=index in story)
        for index in span
        if index in story or _is_part(pages, index) or (seam and _is_matter(pages, index))
        if index > span.start
    ]


def _heading(pages: Pages, index: int, is_chapter: bool) -> Heading:
    heading = replace(pages.heading_at(index, is_chapter), number=None)
    return with_titles(pages, [heading])[0] if is_chapter else heading


def _opens_text(pages: Pages, index: int) -> bool:
    following = (pages.labels.get(index + 1), pages.roles.get(index + 1))
    return not any(following) and pages.has_prose(index + 1, index + 6)


def _is_matter(pages: Pages, index: int) -> bool:
    return index in pages.roles and pages.roles[index] not in STORY_ROLES


def _is_part(pages: Pages, index: int) -> bool:
    label = pages.labels.get(index)
    return label is not None and label.rank == "part" and pages.blocks[index].is_short


def _settled(pages: Pages, heading: Heading, stop: int, usual: int) -> Heading:
    """A part with a long text of its own is a chapter, and a heading with no text is none."""
    words = pages.words(heading.body, stop)
    whole = _is_part(pages, heading.start) and words > max(_WHOLE_PART * usual, _LONGEST_TITLE_PAGE)
    return replace(heading, is_chapter=words > 0 and (heading.is_chapter or whole))


def _without_previews(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """After the back matter may come an appendix's sections, or a taste of the next book."""
    total = pages.words(0, pages.end)
    for place, heading in enumerate(headings):
        near_end = pages.words(heading.start, pages.end) < _LONGEST_PREVIEW * total
        if near_end and role_of(heading.title) == "back" and count_chapters(headings[:place]):
            rest = headings[place:]
            if all((each.number or 0) <= len(rest) for each in rest):
                return headings[:place] + [
                    replace(each, is_chapter=each.is_chapter and role_of(each.title) == "epilogue")
                    for each in rest
                ]
    return headings
