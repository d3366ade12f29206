"""Tells names from ordinary words by how one file writes them."""

from collections import Counter
from collections.abc import Iterable

import regex

_WORD = regex.compile(r"\p{L}+")
_CAPITAL_IN_SENTENCE = regex.compile(r"(?<=[\p{Ll},]\s)\p{Lu}\p{Ll}*\b")


class Vocabulary:
    def __init__(self, texts: Iterable[str]) -> None:
        text = "\n\n".join(texts)
        self._written = Counter(_WORD.findall(text))
        self._capitalised = Counter(_CAPITAL_IN_SENTENCE.findall(text))

    def is_name(self, word: str) -> bool:
        """Whether the word, within a sentence, mostly has a capital."""
        return self._capitalised[word.capitalize()] > self._written[word.lower()]

    def is_ordinary(self, word: str) -> bool:
        """Whether the word, within a sentence, mostly has none."""
        return self._capitalised[word.capitalize()] < self._written[word.lower()]
