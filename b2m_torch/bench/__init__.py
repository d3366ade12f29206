"""Measurements: the two papers' tables, and speed against peers."""
