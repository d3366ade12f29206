"""Reads every text and table. It is quick, so bad input is refused before any long work."""

from dataclasses import dataclass, replace
from typing import TypedDict

from b2m_torch.config import ReadingSettings
from b2m_torch.readers.book import read_book
from b2m_torch.readers.dataset import EpisodeFiles, Sources
from b2m_torch.readers.file_lists import PathName, PathNames
from b2m_torch.readers.recaps import read_recap
from b2m_torch.readers.subtitles import read_subtitles
from b2m_torch.readers.tables import read_cast, read_labels, read_places, read_scenes, read_shots
from b2m_torch.readers.transcripts import read_transcript
from b2m_torch.story import Book, Character, Episode, Label, Place, Scene, Span


class SourceOptions(TypedDict, total=False):
    """The keywords with which a caller names input files."""

    data_root: PathName
    book: PathNames | None
    subtitles: PathNames | None
    video: PathNames | None
    transcripts: PathNames | None
    recaps: PathNames | None
    scenes: PathName | None
    shots: PathName | None
    cast: PathName | None
    places: PathName | None
    labels: PathName | None
    corrections: PathName | None
    faces: PathName | None


@dataclass(frozen=True, slots=True)
class Views:
    """One episode as each of its files tells it, each on its own clock."""

    files: EpisodeFiles
    subtitles: Episode | None = None
    transcript: Episode | None = None
    recap: Episode | None = None
    scenes: tuple[Scene, ...] = ()
    shots: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Inputs:
    """What the files hold. ``cast`` and ``places`` are None where they are to be discovered."""

    sources: Sources
    book: Book
    episodes: tuple[Views, ...]
    cast: tuple[Character, ...] | None
    places: tuple[Place, ...] | None
    labels: tuple[Label, ...]
    corrections: tuple[Label, ...]


def read_inputs(sources: Sources, settings: ReadingSettings) -> Inputs:
    book = read_book(sources.book, settings.heading_pattern)
    scenes = read_scenes(sources.scenes) if sources.scenes else ()
    shots = read_shots(sources.shots) if sources.shots else ()
    # Given files choose the episodes, so that one episode can be run with a season's tables.
    files = sources.episodes or [EpisodeFiles(n) for n in sorted({s.episode for s in scenes})]
    episodes = tuple(
        replace(
            _read_views(each, settings),
            scenes=tuple(scene for scene in scenes if scene.episode == each.number),
            shots=tuple(shot for shot in shots if shot.episode == each.number),
        )
        for each in files
    )
    chapters = len(book.chapters)
    return Inputs(
        sources,
        book,
        episodes,
        cast=read_cast(sources.cast) if sources.cast else None,
        places=read_places(sources.places) if sources.places else None,
        labels=read_labels(sources.labels, chapters) if sources.labels else (),
        corrections=read_labels(sources.corrections, chapters) if sources.corrections else (),
    )


def _read_views(files: EpisodeFiles, settings: ReadingSettings) -> Views:
    return Views(
        files,
        read_subtitles(files.subtitles, files.number, settings) if files.subtitles else None,
        read_transcript(files.transcript, files.number) if files.transcript else None,
        read_recap(files.recap, files.number) if files.recap else None,
    )
