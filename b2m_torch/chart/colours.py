"""Colours, chosen with colour-vision deficiency in mind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from b2m_torch.story import Character

BLACK = "#000000"
INK = "#22272e"
FAINT_INK = "#667080"
GREY = "#9aa3b0"
RULE = "#c9ced6"
PAPER = "#ffffff"
WASH = "#eef0f3"
RIGHT = "#8fbfe0"
WRONG = "#d55e00"

# Viridis without its palest end. Lightness alone tells an early chapter from a late one.
_RAMP = ("#46246e", "#3e4a89", "#31688e", "#26828e", "#1f9e89", "#35b779", "#6ece58", "#d2d81f")
# After Okabe and Ito's and Paul Tol's hues, dark enough for lettering.
_HUES = (
    *("#0072b2", "#d55e00", "#008a63", "#aa3377", "#b98600", "#4b36a8"),
    *("#882233", "#6f8a1a", "#d9669b", "#8a5a2b", "#2f9fd0", "#1d6b6b"),
)
_SHADES = ((PAPER, 0.0), (BLACK, 0.38), (PAPER, 0.26), (BLACK, 0.18))
_GREYS = ("#4d5561", "#8a7f70", "#23272d", "#7d8796", "#5e5346")
_TINTS = ("#5b9bd5", "#e8b339", "#62b58a", "#d98aa8", "#9a8ad6", "#e58f5f", "#54bcc4", "#a9b54a")


def mix(colour: str, other: str, share: float) -> str:
    """``colour`` moved ``share`` of the way to ``other``."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def ink_on(colour: str) -> str:
    """The lettering that can be read on ``colour``."""
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else PAPER


def chapter_colour(number: int, count: int) -> str:
    """A ramp over ``count`` chapters, with every other one paler so that neighbours differ."""
    along = (number - 1) / max(count - 1, 1) * (len(_RAMP) - 1)
    below = min(int(along), len(_RAMP) - 2)
    colour = mix(_RAMP[below], _RAMP[below + 1], along - below)
    return colour if number % 2 else mix(colour, PAPER, 0.3)


@dataclass(frozen=True, slots=True)
class Palette:
    """A narrative chart's colours, by character, by group and by location."""

    lines: Mapping[str, str]
    groups: Mapping[str, str]
    places: Mapping[str, str]


def make_palette(
    shown: Sequence[Character], everybody: Sequence[Character], regions: Mapping[str, str]
) -> Palette:
    """Colours for the characters ``shown`` and for the locations in ``regions``.

    A group has a hue, and its members have shades of it. Hues go by prominence among
    ``everybody``, so they are the same in the charts of all episodes. Characters outside any group
    are grey, unless they are the great majority: then each has a hue of its own. Locations in one
    region share a tint.
    """
    groups = dict(zip(dict.fromkeys(c.group for c in everybody if c.group), cycle(_HUES)))
    in_use = {character.group for character in shown}
    groups = {group: hue for group, hue in groups.items() if group in in_use}
    few_grouped = sum(character.group is not None for character in shown) < len(shown) / 3
    spare_hues = cycle(sorted(_HUES, key=lambda hue: hue in groups.values()))
    shades = {hue: cycle([mix(hue, *shade) for shade in _SHADES]) for hue in _HUES}
    greys = cycle(_GREYS)

    def line(character: Character) -> str:
        if character.group:
            return next(shades[groups[character.group]])
        return next(shades[next(spare_hues)] if few_grouped else greys)

    tints = dict(zip(dict.fromkeys(regions.values()), cycle(_TINTS)))
    return Palette(
        {character.name: line(character) for character in shown},
        groups,
        {location: tints[region] for location, region in regions.items()},
    )
