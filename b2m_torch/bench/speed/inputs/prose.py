"""Text without meaning that has a novel's statistics: word frequencies and sentence lengths."""

import math
from collections.abc import Sequence
from itertools import accumulate, product
from random import Random

# The commonest words are real, so that the text passes for English and reads as prose does.
_COMMON_TEXT = """
    the you to and a of it is that in not he my me have was for be your with will do what but his
    are no we this so as her all if him on they she at there know can would one them had from now
    when or well an who come here see our were go how like out then up never been must by think
    man more good did should only tell shall about say has some very time their want may take too
    than could let make us little why any am way back where before old much down again day thing
"""
_COMMON = _COMMON_TEXT.split()
_SYLLABLES = ["".join(each) for each in product("bdfghklmnprstvw", "aeiou")]
_ENDINGS = ("n", "r", "l", "th", "ck", "st", "nd", "ng")
_VOCABULARY = 14_000
_ZIPF_SHIFT, _ZIPF_EXPONENT = 4.0, 1.18
_FIRST_RARE_RANK = 1_000
_TOPIC_WORDS, _TOPIC_SHARE = 25, 0.04
_LENGTH_SPREAD = 0.7  # Of the logarithm of a sentence's length.
_WORD_DROPPED, _WORD_REPLACED = 0.08, 0.05


class Prose:
    """Draws words by Zipf's law, and now and then one of a topic's own rare words."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        made_up = list(map("".join, product(_SYLLABLES, _SYLLABLES, _ENDINGS)))
        chance.shuffle(made_up)
        self.words = list(dict.fromkeys([*_COMMON, *made_up[:_VOCABULARY]]))
        self._unused = iter(made_up[_VOCABULARY:])
        ranks = range(1, len(self.words) + 1)
        self._weights = list(accumulate((rank + _ZIPF_SHIFT) ** -_ZIPF_EXPONENT for rank in ranks))

    def name(self) -> str:
        """A capitalised word that nothing else uses."""
        return next(self._unused).capitalize()

    def topic(self) -> list[str]:
        return self._chance.sample(self.words[_FIRST_RARE_RANK:], _TOPIC_WORDS)

    def sentence(self, mean_length: float, topic: Sequence[str]) -> str:
        chance = self._chance
        length = chance.lognormvariate(
            math.log(mean_length) - _LENGTH_SPREAD**2 / 2, _LENGTH_SPREAD
        )
        words = self._draw(max(1, round(length)))
        return _sentence(
            [chance.choice(topic) if chance.random() < _TOPIC_SHARE else word for word in words]
        )

    def reworded(self, sentence: str) -> str:
        """As a screenwriter would leave it: most words stay."""
        words = sentence.rstrip(".").split()
        words[0] = words[0].lower()
        kept = [word for word in words if self._chance.random() > _WORD_DROPPED] or words
        return _sentence(
            [self._draw(1)[0] if self._chance.random() < _WORD_REPLACED else w for w in kept]
        )

    def _draw(self, count: int) -> list[str]:
        return self._chance.choices(self.words, cum_weights=self._weights, k=count)


def _sentence(words: Sequence[str]) -> str:
    text = " ".join(words)
    return f"{text[0].upper()}{text[1:]}."
