"""The table of face tracks."""

from collections.abc import Iterable
from pathlib import Path

from b2m_torch.story import FaceTrack
from b2m_torch.writers.csv_file import write_csv

TRACKS = "tracks.csv"


def write_tracks(path: Path, tracks: Iterable[FaceTrack]) -> None:
    """A copy of this table in the folder of photos, with names put right, corrects the next run."""
    rows = ((t.episode, t.number, t.start, t.end, t.character, t.score) for t in tracks)
    write_csv(path, ("episode", "track", "start", "end", "character", "score"), rows)
