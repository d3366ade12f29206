"""Draws a laid-out story as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from b2m_torch.chart import colours
from b2m_torch.chart.chapter_band import ChapterBand
from b2m_torch.chart.layout import Block, Layout
from b2m_torch.chart.spacing import Widths, reminders, space_columns
from b2m_torch.chart.svg import add, add_text, document, number, shorten, text_width
from b2m_torch.story import Character

_MARGIN, _TOP, _ROW = 24.0, 112.0, 14.0
_NARROWEST_PAGE = 640.0
_TITLE, _NAME, _SMALL = 15.0, 10.5, 9.0
_LONGEST_LABEL = 170.0
_PRESENT, _AWAY = 3.2, 1.2
_SHADE_REACH, _CORNER = 6.5, 4.0
_BEND_TENSION = 0.45


def draw(
    layout: Layout, cast: Sequence[Character], regions: Mapping[str, str], title: str, note: str
) -> str:
    """``regions`` gives the largest place around each location, and ``note`` follows the title."""
    drawing = _Drawing(layout, cast, regions)
    bottom = _TOP + _ROW * layout.height
    drawing.scale(bottom)
    for stay in layout.stays:
        drawing.shade(stay)
    for block in drawing.spacing.named:
        drawing.name_place(block)
    ends = [drawing.line(character.name) for character in reversed(cast)]
    bottom = drawing.band.draw(drawing.page, drawing.slots, bottom + 8)
    right = max(_NARROWEST_PAGE, drawing.spacing.right, *ends)
    drawing.heading(title, note, cast, right)
    return document(drawing.page, right + _MARGIN, bottom + _MARGIN / 2, title)


class _Drawing:
    def __init__(
        self, layout: Layout, cast: Sequence[Character], regions: Mapping[str, str]
    ) -> None:
        self.page = Element("g")
        self.layout = layout
        self.band = ChapterBand(layout.columns)
        self.tints = colours.place_colours(regions)
        inks = colours.line_colours([character.group for character in cast])
        self.inks = {character.name: ink for character, ink in zip(cast, inks, strict=True)}
        self.names = {name: shorten(name, _NAME, _LONGEST_LABEL) for name in self.inks}
        self.places = {place: shorten(place, _SMALL, _LONGEST_LABEL) for place in regions}
        self.widths = Widths(
            {name: text_width(label, _NAME, bold=True) for name, label in self.names.items()},
            {place: text_width(label, _SMALL) + _CORNER for place, label in self.places.items()},
            self.band.card_widths,
        )
        self.spacing = space_columns(layout, self.widths, self.tints, _MARGIN)
        self.slots = self.spacing.slots
        self.present = [{n for each in c.meetings for n in each.names} for c in layout.columns]

    def heading(self, title: str, note: str, cast: Sequence[Character], right: float) -> None:
        title = shorten(title, _TITLE, _NARROWEST_PAGE / 2, bold=True)
        x = _MARGIN + add_text(self.page, title, _MARGIN, _MARGIN, _TITLE, bold=True) + 12
        note = shorten(note, _NAME, right - x)
        add_text(self.page, note, x, _MARGIN + 1, _NAME, fill=colours.FAINT_INK)
        if not cast:
            return
        groups = {each.group: self.inks[each.name] for each in reversed(cast) if each.group}
        key = [("in a scene", colours.INK, _PRESENT), ("elsewhere", colours.INK, _AWAY)]
        key += [(group, groups[group], _PRESENT) for group in sorted(groups)]
        x, y = _MARGIN, _MARGIN + 22
        for meaning, ink, weight in key:
            meaning = shorten(meaning, _NAME, _LONGEST_LABEL)
            if x + 22 + text_width(meaning, _NAME) > right:
                break
            add(self.page, "rect", x=x, y=y - weight / 2, width=17, height=weight, fill=ink)
            x += 38 + add_text(self.page, meaning, x + 22, y, _NAME, fill=colours.FAINT_INK)

    def scale(self, bottom: float) -> None:
        """Episodes, and the scenes' numbers within them."""
        columns = self.layout.columns
        is_series = bool(columns) and columns[0].episode != columns[-1].episode
        episode_free = number_free = 0.0
        for episode, run in groupby(range(len(columns)), key=lambda index: columns[index].episode):
            indices = list(run)
            x = self.slots[indices[0]].left - 8
            if is_series:
                top = _TOP - 48
                add(self.page, "rect", x=x, y=top, width=1, height=bottom - top, fill=colours.RULE)
                label = f"Episode {episode}"
                if episode_free <= x <= self.spacing.right - text_width(label, _NAME, bold=True):
                    width = add_text(self.page, label, x + 6, top + 6, _NAME, bold=True)
                    episode_free = x + width + 8
            for index in indices:
                slot, label = self.slots[index], str(columns[index].opening[0].number)
                middle, half = (slot.left + slot.right) / 2, text_width(label, _SMALL) / 2
                if middle - half >= number_free:
                    at = (middle, _TOP - 29)
                    add_text(self.page, label, *at, _SMALL, anchor="middle", fill=colours.UNPLACED)
                    number_free = middle + half + 6

    def shade(self, stay: Sequence[Block]) -> None:
        """One outline around a stay, and a deeper patch for each of its scenes."""
        tint = self.tints.get(stay[0].meeting.scene.location or "", colours.UNPLACED)
        reach = _SHADE_REACH - _CORNER
        upper = [(block.column, _y(block.top) - reach) for block in stay]
        lower = [(block.column, _y(block.bottom) + reach) for block in stay]
        first, last = self.slots[stay[0].column], self.slots[stay[-1].column]
        outline = f"M{number(first.left)} {number(upper[0][1])}{self._bends(upper)}"
        outline += f"H{number(last.right)}V{number(lower[-1][1])}{self._bends(lower[::-1])}"
        pale = _pale(tint)
        edge = {"stroke": pale, "stroke_width": number(2 * _CORNER), "stroke_linejoin": "round"}
        add(self.page, "path", d=f"{outline}H{number(first.left)}Z", fill=pale, **edge)
        for block in stay:
            slot, meeting = self.slots[block.column], block.meeting
            where = f"Scene {meeting.number}", meeting.scene.location, ", ".join(meeting.names)
            add(
                self.page,
                "rect",
                "\n".join(filter(None, where)),
                x=slot.left,
                y=_y(block.top) - _CORNER - 0.5,
                width=slot.right - slot.left,
                height=_ROW * (block.bottom - block.top) + 2 * _CORNER + 1,
                rx=2.5,
                fill=colours.mix(tint, colours.PAPER, 0.62),
                data_scene=meeting.index,
            )

    def name_place(self, block: Block) -> None:
        """A tab on top of the block."""
        place = block.meeting.scene.location or ""
        x, y = self.slots[block.column].left - _CORNER, _y(block.top - 1)
        size = {"width": self.widths.places[place] + _CORNER, "height": 13, "rx": _CORNER}
        add(self.page, "rect", "", x=x, y=y - 4, fill=_pale(self.tints[place]), **size)
        ink = colours.mix(self.tints[place], "#000000", 0.55)
        add_text(self.page, self.places[place], x + _CORNER, y + 2, _SMALL, fill=ink)

    def line(self, name: str) -> float:
        """Draw a character's line with its labels, and return how far right they reach."""
        layout, slots, width = self.layout, self.slots, self.widths.names[name]
        track = [(index, _y(rows[name])) for index, rows in enumerate(layout.rows) if name in rows]
        pen = {"fill": "none", "stroke": self.inks[name], "data_character": name}
        runs = groupby(track, key=lambda point: name in self.present[point[0]])
        scenes = "".join(self._stroke(list(run)) for present, run in runs if present)
        add(self.page, "path", name, d=self._stroke(track), stroke_width=_AWAY, **pen)
        add(self.page, "path", name, d=scenes, stroke_width=_PRESENT, stroke_linecap="round", **pen)

        (first, first_y), (last, last_y) = track[0], track[-1]
        self._name(name, slots[first].left - width - 8, first_y, bold=True)
        for index, left in reminders(name, width, layout, slots):
            self._name(name, left, _y(layout.rows[index][name]), bold=False)
        end = slots[last].right
        dot = {"r": 3, "fill": self.inks[name], "data_character": name}
        add(self.page, "circle", "", cx=end, cy=last_y, **dot)
        if last == len(slots) - 1 and first < last:
            self._name(name, end + 9, last_y, bold=True)
            return end + 9 + width
        return end

    def _name(self, name: str, x: float, y: float, bold: bool) -> None:
        label, ink = self.names[name], colours.mix(self.inks[name], "#000000", 0.12)
        if not bold:
            size = {"width": text_width(label, _NAME) + 6, "height": 11, "rx": 4}
            add(self.page, "rect", "", x=x, y=y - 5.5, fill=colours.PAPER, **size)
            x += 3
        add_text(self.page, label, x, y, _NAME, bold=bold, fill=ink, data_character=name)

    def _stroke(self, track: Sequence[tuple[int, float]]) -> str:
        (first, y), (last, _) = track[0], track[-1]
        left, right = number(self.slots[first].left), number(self.slots[last].right)
        return f"M{left} {number(y)}{self._bends(track)}H{right}"

    def _bends(self, track: Iterable[tuple[int, float]]) -> str:
        """The path through (column, height) points, which may run right to left."""
        steps = []
        for (column, y), (next_column, next_y) in pairwise(track):
            if y != next_y:
                slot = self.slots[max(column, next_column)]
                x, next_x = (slot.bend, slot.level)[:: next_column - column]
                pull = (next_x - x) * _BEND_TENSION
                curve = (x + pull, y, next_x - pull, next_y, next_x, next_y)
                steps.append(f"H{number(x)}C{' '.join(map(number, curve))}")
        return "".join(steps)


def _y(row: int) -> float:
    return _TOP + _ROW * row


def _pale(tint: str) -> str:
    return colours.mix(tint, colours.PAPER, 0.8)
