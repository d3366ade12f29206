"""An alignment as offsets and hashes alone, which can be shared where the texts can't.

The layout is a promise to users: a change to it needs a new ``format``.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

import msgspec

from b2m_torch.analysis.pairs import prose_of
from b2m_torch.errors import InputError
from b2m_torch.readers.plain_text import MEGABYTE, read_text
from b2m_torch.result import Result
from b2m_torch.spans import group
from b2m_torch.story import Segment, Story
from b2m_torch.text.tokens import tokenize

_HASH_DIGITS = 16
_MOST_BYTES = 100 * MEGABYTE


@dataclass(frozen=True, slots=True)
class _Entry:
    """A segment, with hashes of its passage's words and of the words that are spoken in it."""

    segment: Segment
    prose: str
    dialog: str


@dataclass(frozen=True, slots=True)
class _OffsetsFile:
    format: Literal["b2m-offsets-1"]
    chapters: int
    entries: tuple[_Entry, ...]


def share(result: Result) -> str:
    story = result.story
    entries = _entries(result.segments, story)
    shared = _OffsetsFile("b2m-offsets-1", len(story.book.chapters), entries)
    return msgspec.json.format(msgspec.json.encode(shared).decode(), indent=1) + "\n"


def read_offsets(path: Path, story: Story) -> tuple[Segment, ...]:
    """The segments in a shared file, once their hashes have shown that they fit ``story``."""
    try:
        shared = msgspec.json.decode(read_text(path, _MOST_BYTES), type=_OffsetsFile)
    except msgspec.DecodeError as error:
        raise InputError(path, f"not what `b2m export --to offsets` writes ({error})") from error
    segments = tuple(entry.segment for entry in shared.entries)
    _check_shape(path, shared.chapters, segments, story)
    for theirs, ours in zip(shared.entries, _entries(segments, story), strict=True):
        segment = theirs.segment
        if theirs.prose != ours.prose:
            place = f"chapter {segment.chapter}, paragraph {segment.first_paragraph}"
            raise InputError(path, "your book has other words here: use the same edition", place)
        if theirs.dialog != ours.dialog:
            place = f"episode {segment.episode} at {segment.start:g}"
            problem = "your run has other lines here: use the same subtitles, timed alike"
            raise InputError(path, problem, place)
    return segments


def _check_shape(path: Path, chapters: int, segments: Sequence[Segment], story: Story) -> None:
    if chapters != (own := len(story.book.chapters)):
        problem = f"made from a book of {chapters} chapters, and yours has {own}"
        raise InputError(path, f"{problem}: use the same edition")
    episodes = sorted({segment.episode for segment in segments})
    if episodes != (numbers := [episode.number for episode in story.episodes]):
        problem = f"made from episodes {episodes}, and your run has {numbers}"
        raise InputError(path, f"{problem}: align the same episodes")
    in_order = all((a.episode, a.start) < (b.episode, b.start) for a, b in pairwise(segments))
    in_book = all(s.chapter is None or 1 <= s.chapter <= chapters for s in segments)
    if not (in_order and in_book):
        raise InputError(path, "its segments are out of order or outside the book: get it again")


def _entries(segments: Sequence[Segment], story: Story) -> tuple[_Entry, ...]:
    return tuple(
        _Entry(
            segment,
            _digest(prose_of(segment, story.book)),
            _digest(" ".join(line.text for line in lines)),
        )
        for segment, lines in zip(segments, group(story.lines, segments), strict=True)
    )


def _digest(text: str) -> str:
    """Of the words alone, so that encodings, quotation marks and line breaks may differ."""
    return hashlib.sha256(" ".join(tokenize(text)).encode()).hexdigest()[:_HASH_DIGITS]
