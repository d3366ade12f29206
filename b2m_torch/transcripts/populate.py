"""Fills in each scene's characters and location."""

from collections.abc import Sequence
from dataclasses import replace

from b2m_torch.config import Settings
from b2m_torch.story import Character, Episode, Place
from b2m_torch.transcripts.locations import scene_locations
from b2m_torch.transcripts.presence import scene_characters


def populate_scenes(
    episode: Episode, cast: Sequence[Character], places: Sequence[Place], settings: Settings
) -> Episode:
    """Say who is in each scene and where it is. What a scene already has is kept."""
    peopled = zip(episode.scenes, scene_characters(episode, cast), strict=True)
    scenes = [replace(scene, characters=scene.characters or found) for scene, found in peopled]
    locations = scene_locations(replace(episode, scenes=tuple(scenes)), places)
    located = zip(scenes, locations, strict=True)
    return replace(episode, scenes=tuple(replace(s, location=place) for s, place in located))
