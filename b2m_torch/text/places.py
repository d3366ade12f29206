"""Which places a text names, and what they lie within."""

from collections.abc import Sequence
from dataclasses import dataclass

from b2m_torch.story import Place
from b2m_torch.text.phrases import Key, PhraseFinder, name_key


@dataclass(frozen=True, slots=True)
class PlaceMention:
    """``text[start:end]`` names the place with index ``place``."""

    start: int
    end: int
    place: int


class PlaceIndex:
    """Finds places in texts, the longest name first and with or without its article.

    A name of one word needs its capital, so "the wall" is not the Wall. Longer ones don't:
    "the haunted forest" is the Haunted Forest.
    """

    def __init__(self, places: Sequence[Place]) -> None:
        self._indices: dict[Key, int] = {}
        for index, place in enumerate(places):
            self._indices.setdefault(name_key(place.name), index)
        self._within = [self.resolve(place.within) if place.within else None for place in places]
        lower_case = [name_key(place.name) for place in places if place.name.islower()]
        several_words = [key for key in self._indices if len(key) > 1]
        self._finder = PhraseFinder(self._indices, any_case=lower_case + several_words)

    def mentions(self, text: str) -> list[PlaceMention]:
        """The places named in a text, in order."""
        found = self._finder.find(text)
        return [PlaceMention(start, end, self._indices[key]) for start, end, key in found]

    def resolve(self, name: str) -> int | None:
        """The index of the place with this name, however it is typed."""
        return self._indices.get(name_key(name))

    def lineage(self, index: int) -> tuple[int, ...]:
        """A place, the one that it lies within, and so on outwards, each once."""
        chain = [index]
        while (outer := self._within[chain[-1]]) is not None and outer not in chain:
            chain.append(outer)
        return tuple(chain)
