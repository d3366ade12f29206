"""Colours that readers with a colour-vision deficiency can tell apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle

INK = "#22272e"
FAINT_INK = "#667080"
RULE = "#c9ced6"
PAPER = "#ffffff"
WASH = "#eef0f3"
RIGHT = "#8fbfe0"
WRONG = "#d55e00"

# Viridis without its palest end. Lightness alone tells an early chapter from a late one.
_RAMP = ("#46246e", "#3e4a89", "#31688e", "#26828e", "#1f9e89", "#35b779", "#6ece58", "#d2d81f")


def mix(colour: str, other: str, share: float) -> str:
    """``colour`` moved ``share`` of the way to ``other``."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def chapter_colour(number: int, count: int) -> str:
    """A ramp over ``count`` chapters, with every other one paler so that neighbours differ."""
    along = (number - 1) / max(count - 1, 1) * (len(_RAMP) - 1)
    below = min(int(along), len(_RAMP) - 2)
    colour = mix(_RAMP[below], _RAMP[below + 1], along - below)
    return colour if number % 2 else mix(colour, PAPER, 0.3)


# Paul Tol's and Okabe and Ito's hues, those that are dark enough for lettering.
_HUES = (
    *("#0072b2", "#d55e00", "#008a63", "#aa3377", "#b98600", "#4b36a8"),
    *("#2f9fd0", "#882233", "#6f8a1a", "#d9669b", "#1d6b6b", "#8a5a2b"),
)
_NEUTRALS = ("#4d5561", "#8a7f70", "#23272d", "#7d8796", "#5e5346")
_SHADES = ((PAPER, 0.0), ("#000000", 0.38), (PAPER, 0.26), ("#000000", 0.18))
_TINTS = ("#5b9bd5", "#e8b339", "#62b58a", "#d98aa8", "#9a8ad6", "#e58f5f", "#54bcc4", "#a9b54a")
UNPLACED = "#9aa3b0"


def line_colours(groups: Sequence[str | None]) -> list[str]:
    """A colour for each character, given their groups, the most prominent character first.

    A group has a hue and its members have shades of it. Characters outside any group are grey,
    unless they are the great majority: then each has a hue of its own.
    """
    few_grouped = sum(group is not None for group in groups) < len(groups) / 3
    hues: dict[str | int, int] = {}
    members: Counter[int | None] = Counter()
    chosen = []
    for index, group in enumerate(groups):
        if group is None and not few_grouped:
            chosen.append(_NEUTRALS[members[None] % len(_NEUTRALS)])
            members[None] += 1
        else:
            hue = hues.setdefault(group or index, len(hues) % len(_HUES))
            chosen.append(mix(_HUES[hue], *_SHADES[members[hue] % len(_SHADES)]))
            members[hue] += 1
    return chosen


def place_colours(regions: Mapping[str, str]) -> dict[str, str]:
    """A colour for each location, given the region that it lies in: one tint for each region."""
    tints = dict(zip(dict.fromkeys(regions.values()), cycle(_TINTS)))
    return {location: tints[region] for location, region in regions.items()}
