"""A cue from outside the package: the same numbers, which adaptations seldom change.

python examples/numbers_cue.py   # trains with it on the demo, and aligns
"""

from collections.abc import Iterator
from types import MappingProxyType

from torch import Tensor

import b2m_torch
from b2m_torch.cues import Cue, Grid, centred, register_cue
from b2m_torch.text.tokens import tokenize

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "hundred")


def numbers_in(text: str) -> dict[int, float]:
    return {NUMBERS.index(word): 1.0 for word in tokenize(text) if word in NUMBERS}


@register_cue("numbers")
class NumberCue(Cue):
    features = MappingProxyType({"numbers in common": 0.0})  # Its name and its starting weight.

    def measure(self, grid: Grid) -> Iterator[Tensor]:
        said = [numbers_in(" ".join(line.text for line in lines)) for lines in grid.lines]
        written = [numbers_in(passage.text) for passage in grid.passages]
        film, book = grid.table(said, len(NUMBERS)), grid.table(written, len(NUMBERS))
        for block in grid.blocks:
            yield centred(film[block] @ book.T)[None]  # (features, spans, passages)


if __name__ == "__main__":
    cues, weights = ["dialog", "passages", "numbers"], "runs/numbers.safetensors"
    training = b2m_torch.train(["demo"], cues=cues, generated=5, steps=5, out=weights)
    print("weight:", round(training.model.cues["numbers"].state_dict()["weights"].item(), 4))
    print(b2m_torch.align("demo", config={"checkpoint": weights}))
