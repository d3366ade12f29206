"""The words that set each chapter apart."""

import heapq
import math
from collections import Counter

from b2m_torch.story import Book, Chapter
from b2m_torch.text.tokens import tokenize, word_set

_SHORTEST = 3
# In a book of few or short chapters, TF-IDF alone lets these through.
_COMMON = word_set(
    """about above after again against all almost along already also always among and another any
    anything are around away back because been before behind being between both but call called
    calling came can come could did does doing done down each else enough even ever every for found
    from gave get give going gone good got great had has have having her here herself him himself
    his how into its just knew know last left less let like little long look looked looking made
    make many may mean might more most much must myself never next nobody none nor not nothing now
    off once one only other ought our out over own perhaps put quite rather said same saw say see
    seemed seen shall she should since sir some something still such sure take tell than that the
    their them then there these they thing things think this those though thought three through till
    told too took two under until upon very want was way well went were what when where whether
    which while who whom whose why will with without would yes yet you your aussi avait avec avez
    bien cela ces cette comme dans des dit donc elle est était être fait ils les leur lui mais même
    nous par pas plus pour que qui ses son sont sur tout une vous"""
)


def chapter_keywords(book: Book, count: int = 5) -> list[tuple[str, ...]]:
    """For each chapter, its ``count`` words of highest TF-IDF, in lower case and the best first.

    Chapters are the documents, so a word that all of them use is never a keyword. Ties go to
    the word that comes first.
    """
    chapters = [_word_counts(chapter) for chapter in book.chapters]
    spread = Counter(word for words in chapters for word in words)

    def best(words: Counter[str]) -> tuple[str, ...]:
        scores = {
            word: times * math.log(len(chapters) / spread[word])
            for word, times in words.items()
            if spread[word] < len(chapters)
        }
        return tuple(heapq.nlargest(count, scores, key=scores.__getitem__))

    return [best(words) for words in chapters]


def _word_counts(chapter: Chapter) -> Counter[str]:
    counts: Counter[str] = Counter()
    text = "\n".join(paragraph.text for paragraph in chapter.paragraphs)
    for token, times in Counter(tokenize(text)).items():
        if _is_telling(word := token.removesuffix("'s")):
            counts[word] += times
    return counts


def _is_telling(word: str) -> bool:
    """False for common words, contractions, numbers and short words in the Latin alphabet."""
    is_short = len(word) < _SHORTEST and word.isascii()
    return not (word in _COMMON or "'" in word or word.isdigit() or is_short)
