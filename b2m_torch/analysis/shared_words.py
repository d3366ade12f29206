"""The words that a spoken line keeps of the book's line."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from b2m_torch.story import Match
from b2m_torch.text.tokens import WORD, fold

Slice = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Wording:
    """Each run of shared words, as slices of the spoken line and of the book's line.

    ``kept`` is the share of the spoken words that are in those runs.
    """

    spoken: tuple[Slice, ...]
    written: tuple[Slice, ...]
    kept: float


def shared_wording(match: Match) -> Wording:
    spoken, written = (list(WORD.finditer(side.text)) for side in (match.line, match.source))
    one, other = ([fold(word[0]) for word in side] for side in (spoken, written))
    runs = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()[:-1]
    return Wording(
        tuple((spoken[run.a].start(), spoken[run.a + run.size - 1].end()) for run in runs),
        tuple((written[run.b].start(), written[run.b + run.size - 1].end()) for run in runs),
        sum(run.size for run in runs) / max(len(spoken), 1),
    )
