"""Chapters that are numbered: "Chapter 3", "Stave Two", "XII", "7. The Ford"."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from b2m_torch.readers.book.chapters.pages import LONGEST_USUAL_CHAPTER, Heading, Pages
from b2m_torch.readers.book.labels import LONGEST_HEADING, Rank, is_title
from b2m_torch.readers.book.manuscript import is_finished

_LONGEST_SKIP = 3  # numbers; a heading or two may be lost to a scanner
_LIST_SHARE = 0.1  # of the usual chapter; entries of a contents list have less under them
_LONGEST_SUMMARY = 150  # words under an entry of a contents list


def numbered(pages: Pages, span: range, rank: Rank) -> list[list[Heading]]:
    """Each series of headings of one rank, the likeliest to be the chapters first."""
    families = defaultdict(list)
    for index, label in pages.labels.items():
        if index in span and label.rank == rank:
            families[label.family].append(index)
    found = []
    for starts in families.values():
        starts = _without_lists(pages, starts, span.stop)
        starts = _without_repeats(pages, starts) if rank == "chapter" else _counting(pages, starts)
        if len(starts) > (rank != "chapter"):
            headings = _with_misprints(pages, [pages.heading_at(i) for i in starts], span.stop)
            found.append(with_titles(pages, headings))
    # Of two series, one inside the other, the outer are the chapters unless they are too long.
    return sorted(
        found,
        key=lambda each: (pages.usual_size(each, span.stop) > LONGEST_USUAL_CHAPTER, len(each)),
    )


def with_titles(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """Take the line under each bare number into its heading, if that is the book's custom."""
    bare = [h for h in headings if (label := pages.labels.get(h.start)) is None or not label.title]
    titled = {heading.start for heading in bare if _is_title_line(pages, heading.body)}
    if 2 * len(titled) <= len(bare):
        return headings
    # Where titles are the custom, one may be set like a sentence.
    titled |= {h.start for h in bare if h.body + 1 < pages.end and _could_be_title(pages, h.body)}
    return [_titled(pages, each) if each.start in titled else each for each in headings]


def _is_title_line(pages: Pages, index: int) -> bool:
    if index + 1 >= pages.end or len(text := pages.blocks[index].text) > LONGEST_HEADING:
        return False
    if index in pages.labels and not pages.labels[index].title:
        return False
    return text.isupper() or (pages.blocks[index].is_short and not is_finished(text))


def _could_be_title(pages: Pages, index: int) -> bool:
    return (
        index not in pages.labels
        and pages.blocks[index].is_short
        and is_title(pages.blocks[index].text)
    )


def _titled(pages: Pages, heading: Heading) -> Heading:
    separator = " " if heading.title.endswith((".", ":")) else ": "
    title = heading.title + separator + pages.blocks[heading.body].text
    return replace(heading, body=heading.body + 1, title=title)


def _without_lists(pages: Pages, starts: list[int], stop: int) -> list[int]:
    """Drop contents lists: runs of rising numbers with next to nothing under them."""
    runs: list[list[int]] = []
    for index in starts:
        if (
            runs
            and pages.labels[index].number >= pages.labels[runs[-1][-1]].number > 0
            and not (pages.labels[index].number == 1)
        ):
            runs[-1].append(index)
        else:
            runs.append([index])
    size = dict(zip(starts, pages.sizes(starts, stop), strict=True))
    usual = [median_low(size[index] for index in run) for run in runs]
    least = min(_LIST_SHARE * max(usual), _LONGEST_SUMMARY)
    return [i for run, words in zip(runs, usual, strict=True) if words > least for i in run]


def _without_repeats(pages: Pages, starts: list[int]) -> list[int]:
    """ "Chapter" is believed whatever its number, unless it repeats as a running head."""
    texts = [pages.blocks[index].text.casefold() for index in starts]
    repeats = {n for n in range(1, len(starts)) if texts[n] == texts[n - 1]}
    numbers = [*(pages.labels[index].number for index in starts), 0]
    # Before a skipped number, or at 1 in a new part, a repeat is a chapter of its own.
    return [
        index
        for n, index in enumerate(starts)
        if n not in repeats
        or (numbers[n + 1] == numbers[n] + 2 and n - 1 not in repeats)
        or any(_is_part(pages, above) for above in range(max(index - 3, 0), index))
    ]


def _is_part(pages: Pages, index: int) -> bool:
    return index in pages.labels and pages.labels[index].rank == "part"


def _counting(pages: Pages, starts: list[int]) -> list[int]:
    """The longest choice of headings that counts upward, starting again from 1 at a cost.

    A series scores 2 for each step of one and 1 for a skip, and a fresh start scores -1. So a
    stray "I" or a short list inside a chapter never pays for breaking the count.
    """
    best: dict[int, tuple[int, int]] = {}  # by last number: the score, and the last block
    previous: dict[int, int] = {}
    overall = (1, -1)
    for index in starts:
        number = pages.labels[index].number
        if not pages.has_prose(index + 1, index + 8) or _is_listed(pages, index):
            continue
        options = [
            (best[number - step][0] + (2 if step == 1 else 1), best[number - step][1])
            for step in range(1, _LONGEST_SKIP + 1)
            if number - step in best
        ]
        if number <= 1:
            options.append((overall[0] + 1, overall[1]))
        if not options and number <= 2:
            options.append((1, -1))
        if options and (choice := max(options))[0] > best.get(number, (0, -1))[0]:
            best[number], previous[index] = (choice[0], index), choice[1]
            overall = max(overall, best[number])
    chain, index = [], overall[1]
    while index >= 0:
        chain.append(index)
        index = previous[index]
    return chain[::-1]


def _is_listed(pages: Pages, index: int) -> bool:
    """Whether the line above or below it counts along with it, as in a list."""
    label = pages.labels[index]
    return any(
        (other := pages.labels.get(index + step)) is not None
        and (other.family, other.number) == (label.family, label.number + step)
        for step in (-1, 1)
    )


def _with_misprints(pages: Pages, headings: list[Heading], stop: int) -> list[Heading]:
    """Add headings that break the series' form: "CHAPTER THE LAST", "CHAPTFR 7", "Il" for "II"."""
    keyword = headings[0].title.split()[0]
    added = []
    for heading, after in pairwise([*headings, Heading(stop, stop, "")]):
        expected = (heading.number or 0) + 1
        skipped = (after.number or 0) > expected
        if skipped or after.start == stop or after.number == 1:
            for index in range(heading.body + 1, after.start - 1):
                if _is_misprint(pages, index, keyword, expected if skipped else None):
                    added.append(replace(pages.heading_at(index), number=expected))
                    expected += 1
                    if expected == after.number:
                        break
    return sorted(headings + added, key=lambda heading: heading.start)


def _is_misprint(pages: Pages, index: int, keyword: str, expected: int | None) -> bool:
    block = pages.blocks[index]
    if not block.is_short:
        return False
    if label := pages.labels.get(index):
        ones = block.text.strip(".") == "1" * (expected or 0)
        return ones or (label.number == expected and label.rank != "part")
    first, _, rest = block.text.partition(" ")
    if len(keyword) < 5:
        return expected is not None and not block.text.strip("IVXLCl1|. ")
    slips = sum(a != b for a, b in zip(first, keyword, strict=False)) + abs(
        len(first) - len(keyword)
    )
    if expected is None:
        return slips == 0 and rest.lower().startswith(("the last", "last", "dernier", "último"))
    return slips <= 2 and bool(rest) and is_title(block.text)
