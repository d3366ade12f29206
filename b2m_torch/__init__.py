"""Line a film, series or play up with its book."""
