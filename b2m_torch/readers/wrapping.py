"""Tells a text whose lines were broken at a margin from one with a paragraph a line."""

from collections.abc import Sequence
from itertools import pairwise

from b2m_torch.text.sentences import ends_sentence

_WIDEST_MARGIN = 130
_BROKEN_SHARE = 0.02


def is_hard_wrapped(lines: Sequence[str]) -> bool:
    """Whether sentences often run on from one line into the next."""
    broken = sum(
        0 < len(line) <= _WIDEST_MARGIN
        and following.lstrip()[:1].islower()
        and ":" not in following
        and not ends_sentence(line)
        for line, following in pairwise(lines)
    )
    return broken > _BROKEN_SHARE * sum(map(bool, lines))
