"""Evidence that a stretch of the adaptation comes from a passage of the book."""
