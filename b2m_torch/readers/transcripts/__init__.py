"""Fan transcripts, stage plays and screenplays to turns, spoken lines and directions."""

from b2m_torch.readers.transcripts.reading import looks_like_script, read_transcript

__all__ = ["looks_like_script", "read_transcript"]
