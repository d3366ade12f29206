"""Which of the ways to part a book gives its chapters."""

from collections.abc import Iterator

from b2m_torch.readers.book.chapters import outline, unnumbered
from b2m_torch.readers.book.chapters.matter import with_matter
from b2m_torch.readers.book.chapters.numbered import numbered
from b2m_torch.readers.book.chapters.pages import (
    LONGEST_USUAL_CHAPTER,
    Heading,
    Pages,
    count_chapters,
    with_stops,
)

_LEAST_COVERAGE = 0.4


def find_headings(pages: Pages) -> list[Heading]:
    """The headings of the chapters and of the matter around them, or none if there are none."""
    whole = range(pages.end)
    declared = _first_good(pages, whole, _declared(pages))
    if declared and pages.usual_size(declared, pages.end) <= LONGEST_USUAL_CHAPTER:
        inferred = _first_good(pages, whole, iter(numbered(pages, whole, "chapter")))
    else:
        inferred = _first_good(pages, whole, _inferred(pages, whole))
    headings = max(declared, inferred, key=count_chapters) or _by_file(pages)
    return with_matter(pages, _with_hidden(pages, headings)) if headings else []


def _declared(pages: Pages) -> Iterator[list[Heading]]:
    contents, markup = outline.from_contents(pages), outline.from_markup(pages)
    # A table of contents may list only the parts.
    coarse = pages.usual_size(contents, pages.end) > LONGEST_USUAL_CHAPTER
    for headings in (markup, contents) if coarse else (contents, markup):
        if count_chapters(headings) > 1:
            yield headings


def _inferred(pages: Pages, span: range) -> Iterator[list[Heading]]:
    """Series of headings that the text shows, the surest kind first."""
    yield from numbered(pages, span, "chapter")
    yield from numbered(pages, span, "piece")
    yield from numbered(pages, span, "bare")
    yield unnumbered.listed(pages, span)
    yield unnumbered.named(pages, span)
    parts = numbered(pages, span, "part")
    yield from (
        each for each in parts if pages.usual_size(each, span.stop) <= LONGEST_USUAL_CHAPTER
    )
    yield unnumbered.set_apart(pages, span)
    yield from parts


def _first_good(pages: Pages, span: range, series: Iterator[list[Heading]]) -> list[Heading]:
    return next((each for each in series if pages.coverage(each, span) >= _LEAST_COVERAGE), [])


def _by_file(pages: Pages) -> list[Heading]:
    headings = outline.from_files(pages)
    usual = pages.usual_size(headings, pages.end)
    return headings if count_chapters(headings) > 1 and usual <= LONGEST_USUAL_CHAPTER else []


def _with_hidden(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """Add series of another form: letters before the chapters, or a second novel's headings."""
    outsize = pages.outsize(headings, pages.end)
    lead = range(headings[0].start)
    found = next(iter(numbered(pages, lead, "piece")), [])
    if not found and pages.words(0, lead.stop) > 2 * outsize:
        found = _first_good(pages, lead, _inferred(pages, lead))
    for heading, stop in with_stops(headings, pages.end):
        found.append(heading)
        if heading.is_chapter and pages.words(heading.body, stop) > outsize and heading.number != 0:
            span = range(heading.body + 1, stop)
            found += _first_good(pages, span, _inferred(pages, span))
    return found
