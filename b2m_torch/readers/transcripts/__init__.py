"""Fan transcripts, stage plays and screenplays to turns, spoken lines and directions."""

from b2m_torch.readers.transcripts.reading import read_transcript

__all__ = ["read_transcript"]
