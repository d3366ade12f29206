"""The steps from a subtitle file to an episode's cues."""

from dataclasses import replace
from pathlib import Path

from b2m_torch.config import ReadingSettings
from b2m_torch.errors import InputError
from b2m_torch.readers.plain_text import MEGABYTE, read_text
from b2m_torch.readers.subtitles.adverts import without_adverts
from b2m_torch.readers.subtitles.formats import parse_cues
from b2m_torch.readers.subtitles.ocr import mend_ocr
from b2m_torch.readers.subtitles.repeats import without_repeats
from b2m_torch.readers.subtitles.strays import mend_strays
from b2m_torch.readers.subtitles.voices import CaptionStyle
from b2m_torch.story import Direction, Episode, Line

MAX_BYTES = 20 * MEGABYTE


def read_subtitles(path: Path, episode: int, settings: ReadingSettings) -> Episode:
    """Read a subtitle file of any supported format, whatever its suffix and encoding.

    The episode's ``lines`` are the cleaned cues, one per speaker, before sentences are joined.
    Its ``directions`` are the sound captions.
    """
    cues = without_adverts(parse_cues(read_text(path, MAX_BYTES), path, settings))
    cues, notices = mend_strays(cues, path)
    cues = without_repeats(sorted(cues, key=lambda cue: cue.start))
    texts = mend_ocr([cue.text for cue in cues])
    style = CaptionStyle(texts)
    lines, sounds = [], []
    for cue, text in zip(cues, texts, strict=True):
        span = Line(episode, cue.start, cue.end, "")
        caption = style.read(text, cue.speaker)
        lines += [replace(span, text=words, speaker=speaker) for speaker, words in caption.speeches]
        sounds += [Direction(episode, cue.start, cue.end, each, "sound") for each in caption.sounds]
    if not lines and not sounds:
        raise InputError(path, "no cue holds any words: use another subtitle file")
    return Episode(episode, lines=tuple(lines), directions=tuple(sounds), notices=notices)
