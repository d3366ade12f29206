"""Every capitalised name in a text, with a tally of how it is used. Needs no model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex

from b2m_torch.story import Book
from b2m_torch.text.lexicon import (
    ARTICLES,
    NOT_NAMES,
    PLACE_ENDINGS,
    PLACE_OPENINGS,
    SHORT_FORMS,
    SPEECH_VERBS,
    TITLES,
)
from b2m_torch.text.phrases import Key, name_key, word_key
from b2m_torch.text.tokens import word_set

Use = Literal["speaks", "acts", "owns", "addressed", "inside", "reached", "the", "a"]

_SHORT_FORMS = "|".join(sorted(form.title() for form in SHORT_FORMS))
_WORD = r"\p{Lu}(?:['’]\p{Lu})?\p{Ll}[\p{L}\p{M}]*+(?:-\p{Lu}[\p{L}\p{M}]++)?"
_ABBREVIATION = rf"(?:{_SHORT_FORMS}|[\p{{Lu}}--I])\.[ ]"
_LINK = r"(?:[ ](?:(?:de|du|van|von|de[ ]la)[ ]|d['’])?|['’]s[ ])"
_RUN = regex.compile(
    rf"""(?=\p{{Lu}}) (?<!\p{{L}})
    ( (?:{_ABBREVIATION})* {_WORD} (?: {_LINK} (?:{_ABBREVIATION})* {_WORD} ){{0,5}} )
    (?= ( ['’]\p{{Ll}}+ | [ ]\p{{Ll}}+ | [,.!?] | ) )""",
    regex.VERBOSE | regex.VERSION1,
)
_POSSESSIVE = regex.compile(r"['’]s ")
_CONTEXT = 16

_USE_AFTER: dict[str, Use] = {
    **dict.fromkeys(word_set("in into near across inside outside dans en à"), "inside"),
    **dict.fromkeys(word_set("at to from towards toward reached left vers"), "reached"),
    **dict.fromkeys(word_set("a an some two un une des les"), "a"),
    **dict.fromkeys(ARTICLES - {"les"}, "the"),
    **dict.fromkeys(SPEECH_VERBS, "speaks"),
}
_ACTS = word_set(
    """had took gave went came sat stood saw knew thought felt shook made got put heard spoke
    could would did ran held drew threw rose avait prit"""
)


@dataclass(frozen=True, slots=True)
class ProperName:
    """A name in its commonest spelling, how often it stands in the text, and how it is used."""

    text: str
    count: int
    uses: Counter[Use]

    @property
    def like_person(self) -> float:
        uses = self.uses
        return 3 * uses["speaks"] + uses["acts"] + uses["owns"] + uses["addressed"] / 2

    @property
    def like_place(self) -> float:
        return 3 * self.uses["inside"] + self.uses["reached"] / 2


def paragraphs_of(book: Book) -> Iterator[str]:
    return (paragraph.text for chapter in book.chapters for paragraph in chapter.paragraphs)


def has_place_noun(key: Key) -> bool:
    """True for "Baker Street" and "Castle Black", but not for "Mr Hall"."""
    if len(key) < 2 or (key[0] in TITLES and key[1] != "s"):
        return False
    return key[-1] in PLACE_ENDINGS or key[0] in PLACE_OPENINGS


def find_proper_names(texts: Iterable[str]) -> dict[Key, ProperName]:
    """The names in some paragraphs, the commonest first.

    A word that opens a sentence counts only if the text gives it a capital elsewhere too.
    """
    text = "\n".join(texts)
    sightings = Counter(
        (found[1], _word_before(text, found.start()), found[2]) for found in _RUN.finditer(text)
    )
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    uses: dict[Key, Counter[Use]] = defaultdict(Counter)
    for name, before, after, times in _without_openers(sightings, Counter(text.split())):
        key = _key(name)
        if key and key[-1] not in NOT_NAMES and not TITLES.issuperset(key):
            spellings[key][name] += times
            for use in _uses(before, after):
                uses[key][use] += times
    return {
        key: ProperName(written.most_common(1)[0][0], written.total(), uses[key])
        for key, written in sorted(spellings.items(), key=lambda item: -item[1].total())
    }


_key = lru_cache(maxsize=1 << 14)(name_key)


def _word_before(text: str, start: int) -> str:
    """The word before a place in a text; "," after a comma, and "" where a sentence may start."""
    before = text[max(start - _CONTEXT, 0) : start]
    if before.endswith((", ", "; ")):
        return ","
    if before.endswith(("d'", "d’", "l'", "l’")):
        return "de" if before[-2] == "d" else "le"
    if not (before.endswith(" ") and before[-2:-1].isalpha()):
        return ""
    return before[:-1].rpartition(" ")[2].replace("’", "'")


def _without_openers(
    sightings: Counter[tuple[str, str, str]], words: Counter[str]
) -> Iterator[tuple[str, str, str, int]]:
    """Each sighting, less a first word that has its capital only for opening the sentence."""
    inner: Counter[str] = Counter()
    whole: set[str] = set()
    for (run, before, after), times in sightings.items():
        if before or (after[1:] in SPEECH_VERBS and not words[run.partition(" ")[0].lower()]):
            whole.add(run)
            inner[run.partition(" ")[0]] += times

    for (run, before, after), times in sightings.items():
        first, _, rest = run.partition(" ")
        is_name = (
            before
            or word_key(first.rstrip(".")) in TITLES
            or inner[first] > words[first.lower()]
            or (run in whole and (rest or after[1:] in SPEECH_VERBS))
        )
        if first.lower() in ARTICLES or not is_name:
            run, before = rest, first.lower()
        owner, *owned = _POSSESSIVE.split(run, maxsplit=1)
        if owned and not has_place_noun(_key(run)):
            run, after = owner, "'s"
        if run and not run[0].islower() and after not in ("'t", "’t"):
            yield run, before, after, times


def _uses(before: str, after: str) -> Iterator[Use]:
    if after in ("'s", "’s"):
        yield "owns"
        return
    if use := _USE_AFTER.get(before):
        yield use
    verb = after[1:]
    if before == "," and after in (",", ".", "!", "?"):
        yield "addressed"
    elif use in (None, "the") and before not in ("of", "de"):
        if verb in SPEECH_VERBS:
            yield "speaks"
        elif verb in _ACTS or verb.endswith(("ed", "ait")):
            yield "acts"
