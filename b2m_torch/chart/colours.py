"""Colours that readers with a colour-vision deficiency can tell apart."""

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
