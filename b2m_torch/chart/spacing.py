"""Spaces the columns so that every label has a place that no line or other label touches.

Lines and labels sit on the same rows. The columns are set from left to right, and each row
remembers how far it is taken: whatever needs a row next waits until it is free.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from b2m_torch.chart.layout import Block, Layout

_CLEARANCE = 8.0
_NARROWEST_SCENE, _WIDEST_SCENE, _ALL_SCENES = 10.0, 30.0, 500.0
_EMPTY_SCENE = 3.0
_PLAIN_GUTTER, _STAY_GUTTER, _EPISODE_GUTTER = 3.0, 12.0, 24.0
_BEND_GUTTER, _GUTTER_PER_ROW, _WIDEST_GUTTER = 14.0, 5.0, 130.0
# A location that was named this recently is known by its colour.
_PLACE_MEMORY = 260.0
_NAME_EVERY = 420.0


@dataclass(frozen=True, slots=True)
class Slot:
    """Lines bend from ``bend`` to ``level``. The scenes then run from ``left`` to ``right``."""

    bend: float
    level: float
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Widths:
    """The labels' widths: by character, by location, and by the column that opens a chapter."""

    names: Mapping[str, float]
    places: Mapping[str, float]
    cards: Mapping[int, float]


@dataclass(slots=True)
class Spacing:
    """A slot for each column, the blocks that show their location's name, and the right edge."""

    slots: list[Slot] = field(default_factory=list)
    named: list[Block] = field(default_factory=list)
    right: float = 0.0


def space_columns(
    layout: Layout, widths: Widths, tints: Mapping[str, str], margin: float
) -> Spacing:
    """Set the columns as close together as their bends and labels allow."""
    arrivals: dict[int, list[Block]] = defaultdict(list)
    for stay in layout.stays:
        arrivals[stay[0].column].append(stay[0])
    scene_width = min(max(_ALL_SCENES / max(len(layout.rows), 1), _NARROWEST_SCENE), _WIDEST_SCENE)
    spacing = Spacing()
    taken: dict[int, float] = defaultdict(lambda: margin - _CLEARANCE)
    last_named: dict[str, tuple[str, float]] = {}
    right = next_card = margin

    for index, rows in enumerate(layout.rows):
        swept = layout.swept[index]
        bend = max([right, *(taken[row] for row in swept)])
        level = bend + _gutter(layout, index, bool(arrivals[index]))
        taken |= dict.fromkeys(swept, level)

        entering = (name for name in rows if not index or name not in layout.rows[index - 1])
        waits = [taken[rows[name]] + widths.names[name] + 2 * _CLEARANCE for name in entering]
        for block in arrivals[index]:
            waits += (taken[row] + _CLEARANCE for row in range(block.top - 1, block.bottom + 1))
        left = max([level, next_card if index in widths.cards else 0, *waits])
        right = left + (scene_width if layout.columns[index].meetings else _EMPTY_SCENE)
        spacing.slots.append(Slot(bend, level, left, right))
        taken |= dict.fromkeys(rows.values(), right)

        if index in widths.cards:
            next_card = left + widths.cards[index] + _CLEARANCE
        for block in arrivals[index]:
            if place := block.meeting.scene.location:
                known, since = last_named.get(tints[place], ("", 0.0))
                if known != place or left - since > _PLACE_MEMORY:
                    spacing.named.append(block)
                    last_named[tints[place]] = (place, left)
                    taken[block.top - 1] = left + widths.places[place]
    spacing.right = max(right, next_card, *taken.values())
    return spacing


def _gutter(layout: Layout, index: int, new_stay: bool) -> float:
    if index == 0:
        return 0.0
    longest = max((lower - upper for upper, lower in layout.bends(index)), default=0)
    new_episode = layout.columns[index].episode != layout.columns[index - 1].episode
    return max(
        min(_BEND_GUTTER + _GUTTER_PER_ROW * longest, _WIDEST_GUTTER) if longest else _PLAIN_GUTTER,
        _STAY_GUTTER if new_stay else 0,
        _EPISODE_GUTTER if new_episode else 0,
    )


def reminders(
    name: str, width: float, layout: Layout, slots: Sequence[Slot]
) -> Iterator[tuple[int, float]]:
    """Where to write a name again within its line: the last column before it, and its left."""
    columns = [index for index, rows in enumerate(layout.rows) if name in rows]
    last_written = level_from = slots[columns[0]].left
    for index in columns[:-1]:
        row = layout.rows[index][name]
        if row in layout.swept[index] and index > columns[0]:
            level_from = slots[index].level
        following = slots[index + 1]
        level_to = following.bend if row in layout.swept[index + 1] else following.left
        left = max(level_from + _CLEARANCE / 2, last_written + _NAME_EVERY)
        if left + width + _CLEARANCE / 2 <= level_to:
            yield index, left
            last_written = left
