"""Test pairs with known answers, made from a play: flawed subtitles, and episodes for a recap."""

import random
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from b2m_torch.config import ReadingSettings
from b2m_torch.readers.subtitles import join_sentences, read_subtitles
from b2m_torch.spans import locate
from b2m_torch.story import Episode, Span, Turn
from b2m_torch.text.sentences import split_sentences

CUE_CHARACTERS = 74
CHARACTERS_PER_SECOND = 15
# How often each flaw strikes: a turn, a sentence or a word.
TURN_MISSING, TURNS_SWAPPED = 0.03, 0.01
DROPPED, SHORTENED, SOUND_ADDED, CRY_ADDED = 0.05, 0.25, 0.08, 0.02
MISTYPED, REWORDED = 0.02, 0.02
MISSING_SCENE_TURNS = 12

SOUNDS = ("(Door opens)", "(Laughs)", "(Horse snorts)", "[Sighs]", "(Speaking French)")
CRIES = ("Hmm.", "Come on!", "Hey!", "Wait.", "Shh.", "Over here!")
SPELLINGS = (("I am", "I'm"), ("do not", "don't"), ("it is", "it's"), ("I will", "I'll"))


@dataclass(frozen=True)
class SubtitlePair:
    """``answers`` has the index of each subtitle line's turn, or None if the turn is missing."""

    subtitles: Episode
    transcript: Episode
    answers: list[int | None]

    @property
    def texts(self) -> tuple[list[str], list[str]]:
        """Of the lines and of the turns."""
        return [x.text for x in self.subtitles.lines], [x.text for x in self.transcript.turns]


def subtitle_pair(turns: Sequence[Turn], seed: int, folder: Path) -> SubtitlePair:
    """Write the turns as a flawed SRT file, read it back, and take some out of the transcript."""
    chance = random.Random(seed)
    scene = chance.randrange(len(turns))
    kept = [
        turn
        for at, turn in enumerate(turns)
        if chance.random() > TURN_MISSING and not scene <= at < scene + MISSING_SCENE_TURNS
    ]
    index_of = {turn.number: at for at, turn in enumerate(kept)}
    spoken = list(turns)
    for at in range(1, len(spoken)):
        if chance.random() < TURNS_SWAPPED:  # Two people speak at once.
            spoken[at - 1 : at + 1] = spoken[at], spoken[at - 1]

    blocks: list[str] = []
    spans, sources, clock = [], [], 1.0
    for turn in spoken:
        for text, of_turn in _cues(turn.text, chance):
            end = clock + max(len(text) / CHARACTERS_PER_SECOND, 0.8)
            blocks.append(f"{len(blocks) + 1}\n{_stamp(clock)} --> {_stamp(end)}\n{text}\n")
            spans.append(Span(1, clock, end + 0.1))
            sources.append(index_of.get(turn.number) if of_turn else None)
            clock = end + 0.1
        clock += chance.expovariate(1)
    path = folder / f"pair-{seed}.srt"
    path.write_text("\n".join(blocks), encoding="utf-8")
    read = read_subtitles(path, 1, ReadingSettings())
    lines = join_sentences(read.lines)
    answers = [None if at is None else sources[at] for at in locate(lines, spans)]
    return SubtitlePair(replace(read, lines=lines), Episode(1, False, turns=tuple(kept)), answers)


def _cues(speech: str, chance: random.Random) -> Iterator[tuple[str, bool]]:
    """Each cue's text, and whether it is part of the turn."""
    for sentence in split_sentences(speech):
        if chance.random() < SOUND_ADDED:
            yield chance.choice(SOUNDS), False
        if chance.random() < CRY_ADDED:
            yield chance.choice(CRIES), False
        if chance.random() > DROPPED:
            yield from (
                (cue, True) for cue in textwrap.wrap(_flawed(sentence, chance), CUE_CHARACTERS)
            )


def _flawed(sentence: str, chance: random.Random) -> str:
    for long, short in SPELLINGS:
        sentence = sentence.replace(long, short)
    words = re.sub(r"-{2,}", " ", sentence).split()
    if len(words) > 4 and chance.random() < SHORTENED:
        cut = chance.randint(1, len(words) * 2 // 5)
        start = chance.randrange(len(words) - cut + 1)
        del words[start : start + cut]
    for at, word in enumerate(words):
        if chance.random() < MISTYPED:
            slip = chance.randrange(len(word))
            words[at] = word[:slip] + chance.choice("ilrnce") + word[slip + 1 :]
        elif len(words) > 3 and chance.random() < REWORDED:
            words[at] = chance.choice(("just", "so", "really", "that", "now"))
    text = " ".join(words).rstrip(",;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith(tuple(".!?")) else ".")


def _stamp(seconds: float) -> str:
    minutes, rest = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest // 1000:02},{rest % 1000:03}"


def recap_episode(play: Episode, scenes: Sequence[Span]) -> tuple[Episode, list[int]]:
    """A bare transcript of the play's ``scenes``, in any order, and the index of each turn's."""
    said = [
        (turn, at)
        for at, scene in enumerate(scenes)
        for turn in play.turns
        if scene.start <= turn.middle < scene.end
    ]
    turns = (replace(turn, start=n, end=n + 1, number=n) for n, (turn, _) in enumerate(said, 1))
    return Episode(1, timed=False, turns=tuple(turns)), [at for _, at in said]
