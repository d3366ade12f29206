"""Transcripts and recaps: the stages of the narrative-charts thesis."""

from b2m_torch.transcripts.merge import merge_views
from b2m_torch.transcripts.populate import populate_scenes
from b2m_torch.transcripts.presence import episode_characters
from b2m_torch.transcripts.subtitles import match_lines

__all__ = ["episode_characters", "match_lines", "merge_views", "populate_scenes"]
