"""Puts an episode's subtitles, transcript and recap on one clock."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from b2m_torch.config import Settings
from b2m_torch.spans import AnySpan
from b2m_torch.story import Character, Direction, Episode, Line, Scene, Span, Turn
from b2m_torch.transcripts.clock import carry, placed, spread, tile
from b2m_torch.transcripts.diff import longest_rise
from b2m_torch.transcripts.subtitles import match_lines

# Unless this share of the shorter text is found in the other, they are of different episodes.
MIN_SHARED = 0.1
# Scenes that end this many times later than a file's last line count seconds, not its lines.
MAX_OVERRUN = 2


def merge_views(
    subtitles: Episode | None,
    transcript: Episode | None,
    recap: Episode | None,
    cast: Sequence[Character],
    settings: Settings,
    scenes: Sequence[Scene] = (),
) -> Episode:
    """Merge the views of one episode, of which there is at least one.

    The clock is that of ``subtitles`` (which may be a video without lines), else the
    transcript's, else that of ``scenes``, else the recap's. The result's scenes are ``scenes``,
    else one for each paragraph of the recap, else those that ``subtitles`` had.
    """
    episode = subtitles or transcript
    if subtitles and transcript:
        episode = add_transcript(subtitles, transcript, settings)
    if episode is None and scenes:
        timed = recap is None or scenes[-1].end > MAX_OVERRUN * recap.span.end
        episode = Episode(scenes[0].episode, timed=timed)
    if episode is None:
        if recap is None:
            raise ValueError("an episode needs subtitles, a transcript, a recap or scenes")
        starts = [recap.span.start, *(each.start for each in recap.directions[1:])]
        ends = [*starts[1:], recap.span.end]
        tiles = (Scene(recap.number, *edges) for edges in zip(starts, ends, strict=True))
        return replace(recap, scenes=tuple(tiles))
    if scenes:
        episode = replace(episode, scenes=tuple(scenes))
    if recap is None:
        return episode
    merged = add_recap(episode, recap, cast, settings)
    return replace(merged, scenes=tuple(scenes)) if scenes else merged


def add_transcript(subtitles: Episode, transcript: Episode, settings: Settings) -> Episode:
    """Give lines their speaker and turn, and turns and directions their time."""
    turns, notices = transcript.turns, (*subtitles.notices, *transcript.notices)
    indices = match_lines([line.text for line in subtitles.lines], [turn.text for turn in turns])
    if subtitles.lines and not _same_episode(subtitles.lines, turns, indices):
        notice = (
            f"episode {subtitles.number}: the transcript shares hardly any lines with the "
            "subtitles, so it was left out: check that both are of this episode, in one language"
        )
        return replace(subtitles, notices=(*subtitles.notices, notice))

    lines = tuple(
        line if at is None else replace(line, speaker=turns[at].speaker, turn=turns[at].number)
        for line, at in zip(subtitles.lines, indices, strict=True)
    )
    weights = [len(turn.text) for turn in turns]
    times = spread(weights, _turn_times(lines, indices), subtitles.span) if turns else []
    wholes = transcript.span, subtitles.span
    if not lines:
        lines = carry(transcript.lines, turns, times, wholes)
        notices += (
            f"episode {subtitles.number}: without subtitles, the transcript is spread evenly "
            "over the video and its times are rough",
        )
    directions = (*subtitles.directions, *carry(transcript.directions, turns, times, wholes))
    return replace(
        subtitles,
        lines=lines,
        turns=placed(turns, times),
        directions=_in_order(directions),
        notices=notices,
    )


def add_recap(
    episode: Episode, recap: Episode, cast: Sequence[Character], settings: Settings
) -> Episode:
    """Cut the episode into the recap's scenes, and move each paragraph to its own."""
    from b2m_torch.transcripts.recaps import assign_scenes

    paragraphs: Sequence[Direction] = recap.directions
    members = assign_scenes(episode, [each.text for each in paragraphs], cast, settings)
    speech: Sequence[Span] = episode.turns or episode.lines
    cuts = [each.start for each in episode.scenes or episode.shots]
    spans = tile(members, speech, episode.span, cuts)
    return replace(
        episode,
        scenes=tuple(Scene(span.episode, span.start, span.end) for span in spans),
        directions=_in_order((*episode.directions, *placed(paragraphs, spans))),
        notices=(*episode.notices, *recap.notices),
    )


def _same_episode(
    lines: Sequence[Line], turns: Sequence[Turn], indices: Sequence[int | None]
) -> bool:
    found = sum(len(line.text) for line, at in zip(lines, indices, strict=True) if at is not None)
    shorter = min(sum(len(line.text) for line in lines), sum(len(turn.text) for turn in turns))
    return found >= MIN_SHARED * shorter


def _turn_times(lines: Sequence[Line], indices: Sequence[int | None]) -> dict[int, Span]:
    """From each turn's first line to its last, leaving out lines that are out of order."""
    matched = [(at, line) for at, line in zip(indices, lines, strict=True) if at is not None]
    times: dict[int, Span] = {}
    for position in longest_rise([at for at, _ in matched]):
        at, line = matched[position]
        times[at] = Span(line.episode, times.get(at, line).start, line.end)
    return times


def _in_order(spans: Sequence[AnySpan]) -> tuple[AnySpan, ...]:
    return tuple(sorted(spans, key=attrgetter("start")))
