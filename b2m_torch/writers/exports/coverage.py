"""The tables that Markdown and MediaWiki show: episodes to chapters, and chapters to episodes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from b2m_torch.result import Result
from b2m_torch.story import Segment
from b2m_torch.text.wording import moment, one_line
from b2m_torch.writers.exports.markers import NOT_IN_THE_BOOK

_NONE = "–"


class Table(NamedTuple):
    """Every cell is one line of plain text."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def coverage_tables(result: Result) -> list[Table]:
    return [
        Table(
            "Chapters in each episode",
            ("Episode", "Chapter", "Title", "First at", "Length", "Share"),
            list(_episode_rows(result)),
        ),
        Table(
            "Episodes for each chapter",
            ("Chapter", "Title", "Episodes"),
            list(_chapter_rows(result)),
        ),
    ]


def _episode_rows(result: Result) -> Iterator[Sequence[str]]:
    """An episode's chapters in order of first appearance, then what is not in the book."""
    for episode in result.story.episodes:
        parts: dict[int | None, list[Segment]] = defaultdict(list)
        for segment in result.segments:
            if segment.episode == episode.number:
                parts[segment.chapter].append(segment)
        whole = sum(each.length for segments in parts.values() for each in segments)
        for chapter in sorted(parts, key=lambda chapter: chapter is None):
            length = sum(segment.length for segment in parts[chapter])
            yield (
                str(episode.number),
                str(chapter or _NONE),
                _title(result, chapter) if chapter else NOT_IN_THE_BOOK,
                moment(parts[chapter][0].start, episode.timed),
                moment(round(length), timed=True) if episode.timed else f"{length:.0f} lines",
                f"{length / whole:.0%}",
            )


def _chapter_rows(result: Result) -> Iterator[Sequence[str]]:
    episodes: dict[int | None, set[int]] = defaultdict(set)
    for segment in result.segments:
        episodes[segment.chapter].add(segment.episode)
    for chapter in result.story.book.chapters:
        listed = ", ".join(map(str, sorted(episodes[chapter.number])))
        yield str(chapter.number), _title(result, chapter.number), listed or _NONE


def _title(result: Result, chapter: int) -> str:
    return one_line(result.story.book.chapters[chapter - 1].title)
