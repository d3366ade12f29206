"""The same place, or one that it lies within."""

from collections import Counter
from collections.abc import Iterable, Iterator
from types import MappingProxyType

from torch import Tensor

from b2m_torch.cues.base import Cue, register_cue
from b2m_torch.cues.grid import Grid
from b2m_torch.cues.scaling import centred, likeness
from b2m_torch.text.places import PlaceIndex

_SCALE = 8  # Brings the weight near 1.


@register_cue("places")
class PlaceCue(Cue):
    """Compares a scene's location with the places named within two passages of each."""

    features = MappingProxyType({"named nearby": 0.5})

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        index = PlaceIndex(grid.story.places)

        def counted(rows: Iterable[Iterable[int | None]]) -> Tensor:
            lineages = [
                Counter(
                    outer for place in row if place is not None for outer in index.lineage(place)
                )
                for row in rows
            ]
            return grid.table(lineages, len(grid.story.places))

        located = counted(
            [index.resolve(s.location)] if s and s.location else [] for s in grid.scenes
        )
        if not located.any():
            return
        named = counted((each.place for each in index.mentions(p.text)) for p in grid.passages)
        nearby = grid.with_neighbours(grid.with_neighbours(named))
        for block in grid.blocks:
            scores = centred(likeness(located[block], nearby))
            yield scores[None] * _SCALE * grid.rhythm.share[block, None]
