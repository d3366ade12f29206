"""What an alignment tells: scores, differences, descriptions and search."""
