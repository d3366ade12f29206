"""The tables whose rows are names: the cast and the places."""

from pathlib import Path

from b2m_torch.readers.tables.rows import Row, read_rows
from b2m_torch.story import Character, Place

NAME_COLUMNS = ("name",)


def read_cast(path: Path) -> tuple[Character, ...]:
    """``name`` and optionally ``aliases`` and ``group``. Rows with one name are one character."""
    cast: dict[str, Character] = {}
    for row in read_rows(path, NAME_COLUMNS):
        name = _name(row)
        known = cast.get(name.casefold(), Character(name))
        aliases = tuple(dict.fromkeys(known.aliases + row.names("aliases")))
        cast[name.casefold()] = Character(known.name, aliases, _agreed(row, "group", known.group))
    return tuple(cast.values())


def read_places(path: Path) -> tuple[Place, ...]:
    """``name`` and optionally ``within``, the next larger place."""
    places: dict[str, Place] = {}
    for row in read_rows(path, NAME_COLUMNS):
        name = _name(row)
        known = places.get(name.casefold(), Place(name))
        place = Place(known.name, _agreed(row, "within", known.within))
        if place.within and place.within.casefold() == name.casefold():
            place = Place(known.name)  # A way of saying that nothing is larger.
        if _lies_within_itself(place, places):
            raise row.error(f"{name} and {place.within} lie within each other: correct one")
        places[name.casefold()] = place
    return tuple(places.values())


def _name(row: Row) -> str:
    name = " ".join(row.text("name").split())
    if not name:
        raise row.error("the name is empty: fill it in, or delete the row")
    return name


def _agreed(row: Row, column: str, earlier: str | None) -> str | None:
    value = " ".join(row.text(column).split())
    if value and earlier and value.casefold() != earlier.casefold():
        raise row.error(f"{_name(row)} already has {column} {earlier!r}: keep one of the two rows")
    return earlier or value or None


def _lies_within_itself(place: Place, places: dict[str, Place]) -> bool:
    outer = place.within
    while outer and outer.casefold() != place.name.casefold():
        outer = places[outer.casefold()].within if outer.casefold() in places else None
    return outer is not None
