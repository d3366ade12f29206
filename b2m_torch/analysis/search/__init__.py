"""Finds moments of the adaptation by what is said, who is there and what the book tells."""

from b2m_torch.analysis.search.index import Hit, SearchIndex

__all__ = ["Hit", "SearchIndex"]
