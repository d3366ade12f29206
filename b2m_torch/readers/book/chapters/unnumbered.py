"""Chapters without numbers: named in a contents list, by their narrator, or just set apart."""

import re
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from difflib import get_close_matches
from statistics import median, median_low

from b2m_torch.readers.book.chapters.pages import Heading, Pages
from b2m_torch.readers.book.labels import is_title
from b2m_torch.readers.book.manuscript import is_finished
from b2m_torch.readers.book.numbers import unaccented

_FEWEST_HEADINGS = 3
_LONGEST_NAME = 3  # words
_ROOM = 0.35  # of the usual chapter, on both sides of a doubtful heading
_MOST = 0.75
_LIKENESS = 0.7  # of a misread name to the right one
_DATELINE = re.compile(r"\d|^(?:dear|yours?|p\. ?s)\b", re.IGNORECASE)
_LIST_TRIMMINGS = re.compile(r"^(?:\d+|[ivxlc]+)[.:)] | (?:\d+|[ivxlc]+)$|[\W_]")


def listed(pages: Pages, span: range) -> list[Heading]:
    """The lines that repeat an entry of the contents list."""
    start = next((i for i, role in pages.roles.items() if role == "contents" and i in span), None)
    if start is None:
        return []
    stop = next((i for i in range(start + 1, span.stop) if pages.is_prose(i)), span.stop)
    # Titles may stand on one line, if the list was taken for a wrapped paragraph.
    seen = {_key(pages.blocks[index].text): index for index in range(stop - 1, start, -1)}
    starts = [
        index
        for index in pages.short
        if seen.get(key := _key(pages.blocks[index].text), span.stop) < index < span.stop
        and key
        and index >= stop - 2
        and index not in pages.roles
        and pages.has_prose(index + 1, index + 4)
    ]
    starts = [index for index in starts if index + 1 not in starts or index >= stop]
    return [pages.heading_at(index) for index in starts] if len(starts) > 1 else []


def named(pages: Pages, span: range) -> list[Heading]:
    """Headings that are one of a few names, as in a novel told from several points of view."""
    for capitals in (True, False):
        lines = [
            i for i in _display_lines(pages, span) if pages.blocks[i].text.isupper() == capitals
        ]
        groups = defaultdict(list)
        for index in lines:
            groups[_key(pages.blocks[index].text)].append(index)
        names = {
            name: starts
            for name, starts in groups.items()
            if len(starts) > 1 and pages.blocks[starts[0]].words <= _LONGEST_NAME
        }
        if starts := _name_series(pages, names, lines, span):
            return [pages.heading_at(index) for index in starts]
    return []


def set_apart(pages: Pages, span: range) -> list[Heading]:
    """Titles in capitals, or under a wide gap, that part the text evenly."""
    lines = _display_lines(pages, span)
    usual_gap = _usual_gap(pages)
    spaced = [index for index in lines if pages.blocks[index].gap > usual_gap or index == 0]
    choices = [[i for i in each if pages.blocks[i].text.isupper()] for each in (spaced, lines)]
    for starts in (choices[0], spaced, choices[1], lines):
        if len(starts) >= _FEWEST_HEADINGS:
            sizes = pages.sizes(starts, span.stop)
            mean = sum(sizes) / len(sizes)
            even = sum(size > _ROOM * mean for size in sizes) >= _MOST * len(sizes)
            if even and pages.words(span.start, starts[0]) < 2 * mean:
                return [pages.heading_at(index) for index in starts]
    return []


def _key(title: str) -> str:
    return _LIST_TRIMMINGS.sub("", unaccented(title))


def _usual_gap(pages: Pages) -> int:
    return median_low(block.gap for block in pages.blocks)


def _display_lines(pages: Pages, span: range) -> list[int]:
    """Short lines set like titles, with prose under them and no lead-in above."""
    lines = []
    for index in pages.short:
        text = pages.blocks[index].text
        if (
            index in span
            and index not in pages.roles
            and text[0].isalpha()
            and (not is_finished(text) or (text.isupper() and text[-1] in ".)"))
            and is_title(text)
            and not _DATELINE.search(text)
            and not (index and pages.blocks[index - 1].text.endswith((":", ",")))
            and pages.has_prose(index + 1, index + 2)
        ):
            lines.append(index)
    return lines


def _name_series(
    pages: Pages, names: dict[str, list[int]], lines: list[int], span: range
) -> list[int]:
    """The lines that head chapters, given the names that recur among them."""
    mentioned = {name: each for name, each in names.items() if _is_subject(pages, each)}
    # Chapters told in the third person mention their name; a repeated sign or cry need not.
    if sum(map(len, mentioned.values())) >= _MOST * sum(map(len, names.values())):
        names = mentioned
    starts = sorted(index for each in names.values() for index in each)
    if len(names) < 2 or len(starts) <= _FEWEST_HEADINGS or len(starts) < len(lines) / 10:
        return []
    usual = median(pages.sizes(starts, span.stop))
    gap, count = Counter(pages.blocks[index].gap for index in starts).most_common(1)[0]
    others = sorted(set(lines) - set(starts))
    if gap > _usual_gap(pages) and count >= _MOST * len(starts):
        starts = [i for i in starts if pages.blocks[i].gap > _usual_gap(pages) or i == starts[0]]
        joining = [i for i in others if pages.blocks[i].gap >= gap and i > starts[0]]
        joining = [i for i in joining if _has_room(pages, [*starts, *others], i, usual / 4)]
    else:
        inner = [index for index in others if starts[0] < index < starts[-1]]
        joining = [index for index in inner if _has_room(pages, starts, index, usual)]
        if len(joining) < max(_MOST * len(inner), _FEWEST_HEADINGS + 1):
            joining = []
    for index in others:
        misread = get_close_matches(_key(pages.blocks[index].text), names, 1, _LIKENESS)
        if index in joining or (misread and _has_room(pages, starts, index, usual / 2)):
            insort(starts, index)
    return starts


def _is_subject(pages: Pages, starts: list[int]) -> bool:
    """Whether the paragraphs under a name usually speak of it."""
    name = pages.blocks[starts[0]].text.split()[-1].strip(".").title()
    # A short form may stand for it, so its first letters will do.
    openings = (pages.blocks[start + 1 : start + 40] for start in starts)
    return 2 * sum(any(name[:3] in b.text for b in blocks) for blocks in openings) >= len(starts)


def _has_room(pages: Pages, starts: list[int], index: int, usual: float) -> bool:
    """Whether a heading at ``index`` would leave a fair chapter on each side."""
    bounds = sorted({0, *starts, pages.end} - {index})
    place = bisect_left(bounds, index)
    sides = pages.words(bounds[place - 1], index), pages.words(index, bounds[place])
    return min(sides) >= _ROOM * usual
