"""Chapters that the file declares: by its table of contents, its heading markup or its files."""

import re
from dataclasses import dataclass, field, replace

from b2m_torch.readers.book.chapters.pages import LONGEST_USUAL_CHAPTER, Heading, Pages, with_stops
from b2m_torch.readers.book.labels import STORY_ROLES, is_title, label_of, role_of
from b2m_torch.readers.book.numbers import unaccented

_NUMBERED_SHARE = 0.6
_SLIGHT = 0.1  # of the usual chapter: a title page or a dedication at either end
_LONGEST_SLIGHT = 300  # words
_GENERATED = re.compile(r"(?i)(?:page|p\.) ?\d+|\[\d+\]|\W*")


@dataclass
class _Node:
    start: int
    depth: int
    title: str
    stop: int
    children: list["_Node"] = field(default_factory=list)


def from_contents(pages: Pages) -> list[Heading]:
    """The chapters that an EPUB's table of contents leads to."""
    nodes = [
        _Node(index, entry.depth, entry.title, pages.end)
        for index, block in enumerate(pages.blocks)
        for entry in block.entries
        if not _GENERATED.fullmatch(entry.title)
    ]
    return _headings(pages, nodes)


def from_markup(pages: Pages) -> list[Heading]:
    """The chapters under HTML's or Markdown's headings."""
    nodes = [
        _Node(index, block.level, block.text, pages.end)
        for index, block in enumerate(pages.blocks)
        if block.level and not _GENERATED.fullmatch(block.text)
    ]
    return _headings(pages, nodes)


def from_files(pages: Pages) -> list[Heading]:
    """A chapter for each file of an EPUB, for books whose headings are pictures."""
    starts = [index for index, block in enumerate(pages.blocks) if block.opens_file]
    nodes = [
        _Node(index, 1, "" if pages.is_prose(index) else pages.blocks[index].text, pages.end)
        for index in starts
    ]
    return _headings(pages, nodes)


def _headings(pages: Pages, nodes: list[_Node]) -> list[Heading]:
    roots = _nested(_with_subtitles(pages, nodes))
    headings = [heading for root in roots for heading in _flatten(pages, root)]
    headings = [
        replace(
            heading,
            body=min(heading.body, stop),
            is_chapter=heading.is_chapter and heading.body < stop,
        )
        for heading, stop in with_stops(headings, pages.end)
    ]
    return _without_ends(pages, headings)


def _with_subtitles(pages: Pages, nodes: list[_Node]) -> list[_Node]:
    """Join "Chapter 1" and the title under it, where each is marked as a heading."""
    joined: list[_Node] = []
    for node in nodes:
        above = joined[-1] if joined else None
        label = label_of(above.title) if above and node.start == above.start + 1 else None
        bare = label is not None and label.rank != "part" and not label.title
        if above and bare and not label_of(node.title):
            above.title += f" {node.title}" if above.title.endswith(".") else f": {node.title}"
        else:
            joined.append(node)
    return joined


def _nested(nodes: list[_Node]) -> list[_Node]:
    roots: list[_Node] = []
    open_nodes: list[_Node] = []
    for node in nodes:
        while open_nodes and open_nodes[-1].depth >= node.depth:
            open_nodes.pop().stop = node.start
        (open_nodes[-1].children if open_nodes else roots).append(node)
        open_nodes.append(node)
    return roots


def _flatten(pages: Pages, node: _Node) -> list[Heading]:
    """A node as one chapter, as one piece of other matter, or as the chapters that it holds."""
    label, role = label_of(node.title), role_of(node.title)
    heading = Heading(
        node.start,
        _body(pages, node),
        node.title,
        is_chapter=role is None or role in STORY_ROLES,
        number=label.number if label and label.rank != "part" else None,
    )
    if not _holds_chapters(pages, node, heading):
        return [heading]
    inner = [each for child in node.children for each in _flatten(pages, child)]
    return [replace(heading, is_chapter=False), *inner]


def _holds_chapters(pages: Pages, node: _Node, heading: Heading) -> bool:
    if not node.children:
        return False
    label = label_of(node.title)
    inner = [label_of(child.title) for child in node.children]
    if any(each and each.rank in ("chapter", "part") for each in inner):
        return True
    if label and label.rank in ("chapter", "part"):
        return label.rank == "part"
    words = pages.words(node.start, node.stop)
    if 2 * words > pages.words(0, pages.end) and (
        heading.number is None or words > LONGEST_USUAL_CHAPTER
    ):
        return True
    if not heading.is_chapter or len(node.children) == 1:
        return False
    sections = all(each and each.rank == "bare" and not each.title for each in inner)
    opens_with_child = not pages.has_prose(heading.body, node.children[0].start)
    return words > LONGEST_USUAL_CHAPTER or (opens_with_child and not sections)


def _body(pages: Pages, node: _Node) -> int:
    """The first block that isn't a part of the heading."""
    title = unaccented(node.title)
    for index in range(node.start, min(node.start + 4, node.stop)):
        block = pages.blocks[index]
        repeats = block.is_short and unaccented(block.text).strip(".") in title
        label = pages.labels.get(index)
        numbers = label is not None and (not label.title or is_title(label.title))
        if not (block.level or repeats or numbers):
            return index
    return min(node.start + 4, node.stop)


def _without_ends(pages: Pages, headings: list[Heading]) -> list[Heading]:
    """Leave out what stands among the chapters and isn't one, whatever it is called."""
    chapters = [(h, stop) for h, stop in with_stops(headings, pages.end) if h.is_chapter]
    slight = min(_SLIGHT * pages.usual_size(headings, pages.end), _LONGEST_SLIGHT)
    numbered = [h.start for h, _ in chapters if h.number is not None]
    weighty = [h.start for h, stop in chapters if pages.words(h.body, stop) > slight]
    is_numbered = len(numbered) > 1 and len(numbered) >= _NUMBERED_SHARE * len(weighty)
    core = numbered if is_numbered else weighty

    def belongs(heading: Heading, stop: int) -> bool:
        if heading.number is not None or role_of(heading.title) in STORY_ROLES:
            return True
        if not core or not core[0] <= heading.start <= core[-1]:
            return False
        divides = is_numbered or label_of(heading.title) is not None
        return (
            pages.words(heading.body, stop) > slight
            if divides
            else pages.has_prose(heading.body, stop)
        )

    return [
        replace(heading, is_chapter=heading.is_chapter and belongs(heading, stop))
        for heading, stop in with_stops(headings, pages.end)
    ]
