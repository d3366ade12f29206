"""Brings the video into the story."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from b2m_torch.config import Settings
from b2m_torch.cues.matches import DialogMatches
from b2m_torch.progress import Progress
from b2m_torch.result import Pictures
from b2m_torch.stages.faces import name_faces
from b2m_torch.stages.reading import Inputs, Views
from b2m_torch.stages.video import watch
from b2m_torch.story import Episode, Story
from b2m_torch.video.footage import Footage
from b2m_torch.video.sheets import contact_sheets


def watch_episodes(
    inputs: Inputs, settings: Settings, progress: Progress
) -> tuple[Inputs, list[Footage]]:
    """Make each video, with its dialog, the timed view of its episode."""
    footage = []

    def watched(views: Views) -> Views:
        files = views.files
        if files.video is None:
            return views
        episode, seen = watch(files.video, views.subtitles, files.number, settings, progress)
        footage.append(seen)
        return replace(views, subtitles=episode)

    return replace(inputs, episodes=tuple(map(watched, inputs.episodes))), footage


def with_named_faces(
    story: Story,
    dialog: DialogMatches,
    footage: Sequence[Footage],
    photos: Path | None,
    settings: Settings,
) -> Story:
    """Name the face tracks. A line without a speaker borrows that of its best match in the book."""
    matches = sorted(dialog.as_matches(), key=lambda match: match.score)
    borrowed = {match.line: match.source.speaker for match in matches}

    def with_speakers(episode: Episode) -> Episode:
        lines = (replace(x, speaker=x.speaker or borrowed.get(x)) for x in episode.lines)
        return replace(episode, lines=tuple(lines))

    named = name_faces([*map(with_speakers, story.episodes)], footage, story.cast, photos, settings)
    # The borrowed speakers are only guesses, and stay out of the story.
    pairs = zip(named, story.episodes, strict=True)
    return replace(story, episodes=tuple(replace(new, lines=old.lines) for new, old in pairs))


def pictures_of(story: Story, footage: Sequence[Footage]) -> Pictures:
    stills = tuple(still for each in footage for still in each.stills)
    return Pictures(stills, contact_sheets(story.episodes, footage))
