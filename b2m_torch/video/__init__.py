"""From a video file to shots, scenes, named faces and dialog."""
