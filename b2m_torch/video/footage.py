"""What a pass over a video leaves in the cache, and the handle on it."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from b2m_torch.story import Episode, FaceTrack, Scene, Span, Still
from b2m_torch.video.thumbnails import Floats

Box = tuple[float, float, float, float]
"""x1, y1, x2, y2."""


@dataclass(frozen=True, slots=True)
class Shot:
    """``thread`` is the index of the earlier shot whose camera set-up this one returns to."""

    start: float
    end: float
    still_time: float
    thread: int | None


@dataclass(frozen=True, slots=True)
class Crop:
    """The name of a square JPEG around a face, and the face's box within it."""

    file: str
    box: Box


@dataclass(frozen=True, slots=True)
class Track:
    """One face through a shot.

    ``path`` holds the time of each sighting and its box, in fractions of the picture. ``mouth``
    holds times and how much the mouth moved just before. The best of ``crops`` is first.
    """

    start: float
    end: float
    path: tuple[tuple[float, Box], ...]
    mouth: tuple[tuple[float, float], ...]
    crops: tuple[Crop, ...]


@dataclass(frozen=True, slots=True)
class Scan:
    """``scene_starts`` are indices of shots. Tracks are in order of start."""

    shots: tuple[Shot, ...]
    scene_starts: tuple[int, ...]
    tracks: tuple[Track, ...]
    notices: tuple[str, ...]

    def save(self, folder: Path) -> None:
        (folder / "scan.json").write_bytes(msgspec.json.encode(self))

    @classmethod
    def load(cls, folder: Path) -> "Scan":
        return msgspec.json.decode((folder / "scan.json").read_bytes(), type=cls)


def still_path(folder: Path, shot: int) -> Path:
    return folder / f"shot-{shot + 1}.jpg"


@dataclass(frozen=True, slots=True)
class Footage:
    """One episode's scan, with the cached pictures in ``folder`` and the faces' embeddings."""

    video: Path
    episode: int
    scan: Scan
    folder: Path
    embeddings_file: Path | None = None

    def added_to(self, episode: Episode) -> Episode:
        """The episode with this video's shots, scenes, unnamed tracks and notices."""
        shots = self.scan.shots
        bounds = [*(shots[first].start for first in self.scan.scene_starts), shots[-1].end]
        notices = (f"{self.video.name}: {notice}" for notice in self.scan.notices)
        return replace(
            episode,
            shots=tuple(Span(self.episode, shot.start, shot.end) for shot in shots),
            scenes=tuple(Scene(self.episode, *times) for times in pairwise(bounds)),
            tracks=self.tracks,
            video=str(self.video.absolute()),
            notices=(*episode.notices, *notices),
        )

    @property
    def tracks(self) -> tuple[FaceTrack, ...]:
        return tuple(
            FaceTrack(self.episode, track.start, track.end, number)
            for number, track in enumerate(self.scan.tracks, start=1)
        )

    @property
    def stills(self) -> tuple[Still, ...]:
        return tuple(
            Still(self.episode, shot.still_time, still_path(self.folder, index))
            for index, shot in enumerate(self.scan.shots)
        )

    def embeddings(self) -> list[Floats]:
        """A unit vector for each track."""
        return list(np.load(self.embeddings_file)) if self.embeddings_file else []
