"""Typed settings. A YAML file names only those that differ from the defaults here."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

Method = Literal["learned", "paper", "max", "max-null", "dtw3"]
Positive = Annotated[float, Meta(gt=0)]
NonNegative = Annotated[float, Meta(ge=0)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, and strict so that a misspelt key is an error and not a silent default."""


class ReadingSettings(Section, frozen=True):
    heading_pattern: str | None = None
    subtitle_fps: float | str | None = None
    video_fps: float | str | None = None


class VideoSettings(Section, frozen=True):
    decoder: Literal["pyav", "decord"] = "pyav"
    faces: bool = True
    face_embedder: str = "facenet"
    speech_model: str = "openai/whisper-small"
    language: str | None = None
    sync_subtitles: bool = True


class TranscriptSettings(Section, frozen=True):
    subtitle_method: str = "words"
    recap_distance: str = "default"
    entities: Literal["list", "ner"] = "list"
    ner_model: str = "dslim/bert-base-NER"


class Settings(Section, frozen=True):
    method: Method = "learned"
    fast: bool = False
    device: str = "auto"
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    video: VideoSettings = field(default_factory=VideoSettings)
    transcripts: TranscriptSettings = field(default_factory=TranscriptSettings)
