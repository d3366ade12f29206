"""Subtitle files to spoken lines and sounds."""

from b2m_torch.readers.subtitles.dialogs import join_sentences
from b2m_torch.readers.subtitles.formats import SUBTITLE_SUFFIXES, subtitle_format
from b2m_torch.readers.subtitles.reading import read_subtitles

__all__ = ["SUBTITLE_SUFFIXES", "join_sentences", "read_subtitles", "subtitle_format"]
