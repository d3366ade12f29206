"""Finds the speaker labels of a script, in whichever way it sets them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import regex

from b2m_torch.readers.speech import NOT_SPEAKERS, readable_name
from b2m_torch.readers.transcripts.marks import CAST_HEADING, ENDING, STAGE_BUSINESS, is_heading
from b2m_torch.readers.transcripts.source import indent

_JOINER = r"(?:and|AND|&|et|und|of|the|de|du|la|le|von|van|\#?\d{1,2})"
_ORDINAL = r"(?:\d{1,2}(?:st|nd|rd|th|d|ST|ND|RD|TH)?\.?[ _])?"
_TITLE = r"(?:(?i:mrs?|ms|dr|st|mme|mlle|capt|col|gen|lt|sgt|prof|rev)\.\ ?|\p{Lu}\.\ ?(?=\p{Lu}[.\p{Lu}]))"


def _name(word: str, between: str = "[ _]") -> str:
    word = rf"{_TITLE}{{0,3}}{word}"
    return rf"(?P<name>{_ORDINAL}{word}(?:{between}(?:{word}|{_JOINER}\b)){{0,5}})"


_UPPER_WORD = r"(?:Ma?c)?\p{Lu}(?:[\p{Lu}\p{M}\d]|['’/-](?=\p{Lu})|['’]s\b)*+(?!\p{Ll})"
_ANY_WORD = r"[\p{Lu}\p{Lo}](?:[\p{L}\p{M}\d]|['’/-](?=\p{L}))*+"
_UPPER = _name(_UPPER_WORD)
_UPPER_LIST = _name(_UPPER_WORD, ",?[ _]")
_CAPITALISED = _name(_ANY_WORD)
_CAPITALISED_LIST = _name(_ANY_WORD, "(?:,?[ _]|\\ /\\ )")
_ASIDE = r"(?:\ *+(?P<aside>(?:\ ?\([^()]*\)|\ ?\[[^\[\]]*\])++))?"
_MANNER = r"(?:,\ (?P<aside>_?\p{Ll}[^:]*))"
_REST = r"\s*+(?P<rest>.*)"


class Style(NamedTuple):
    """One way of setting labels. A ``loose`` one could as well be the start of a sentence."""

    pattern: regex.Pattern[str]
    loose: bool = False
    own_line: bool = False


def _style(pattern: str, *, loose: bool = False, own_line: bool = False) -> Style:
    return Style(regex.compile(rf"\s*+{pattern}$", regex.VERBOSE), loose, own_line)


_FORCED = _style(rf"@(?P<name>[^(^]*[^(^\s]){_ASIDE}\ ?\^?", own_line=True)
COLON = _style(
    rf"(?:[-–—•]\ ?)?[\[_*]?(?:{_CAPITALISED_LIST}|(?P<name>{_ANY_WORD}(?:\ \p{{Ll}}+){{1,2}}|\p{{Ll}}+(?:[_ ]\w+)?))"
    rf"[\]_*]?(?:{_ASIDE}|{_MANNER})\ *+[:：](?!//|(?<=\d:)\d)(?:[_*](?=\s|$))?{_REST}"
)
_STYLES = (
    COLON,  # Jon (quietly): …
    _style(rf"{_UPPER_LIST}(?:{_ASIDE}[.;?]?\ ?\^?|{_MANNER})", own_line=True),  # JON (V.O.)
    _style(
        rf"[_*](?P<name>{_ORDINAL}{_ANY_WORD}(?:\.?\ {_ANY_WORD}|\ {_JOINER}\b){{0,4}})(?:\.[_*]|[_*]{_ASIDE}\.)\s*+(?P<rest>.+)"
    ),  # _Ham._ …
    _style(
        rf"{_UPPER}{_ASIDE}(?:\.?\ ?(?:--|[—–]|\ -\ )|\.(?=\s)|\t|\ \ |(?<=[\])]),?\ )\s*+(?P<rest>.+)"
    ),  # JON. …
    _style(
        rf"{_CAPITALISED}{_ASIDE}(?:\.?\ ?(?:--|[—–])|\ -\ |\.(?=\s)|\t)\s*+(?P<rest>.+)",
        loose=True,
    ),  # Ham. …
    _style(rf"[_*]?{_CAPITALISED}\.?[_*]?{_ASIDE}\.?", loose=True, own_line=True),  # Jon.
)
# The share of labels that must be laid out alike for the layout to count as the script's rule.
_RULE_SHARE = 0.8
_CENTRED_INDENT = 10
_LOWER_CASE = regex.compile(r"[\p{Ll}\p{Lo}]")


@dataclass(frozen=True, slots=True)
class Label:
    """A speaker label on line ``index``, from 0. ``rest`` is the speech on that same line."""

    index: int
    name: str
    aside: str
    rest: str
    style: Style


def find_labels(lines: Sequence[str]) -> list[Label]:
    """The labels in the style that most often repeats its names, and strays in other styles."""
    usable = [index for index, line in enumerate(lines) if line and not _is_set_phrase(line)]
    by_style = [_candidates(lines, usable, style) for style in _STYLES]
    usual = max(by_style, key=_evidence)
    labels = {label.index: label for label in _as_laid_out(usual, lines)}
    speakers = recurring_names(list(labels.values()))
    for label in (
        label for candidates in by_style if candidates is not usual for label in candidates
    ):
        written_out = label.style is COLON or not (label.style.loose or label.style.own_line)
        if label.name in speakers and written_out and _opens_paragraph(label, lines):
            labels.setdefault(label.index, label)
    labels |= {label.index: label for label in _candidates(lines, usable, _FORCED)}
    return [labels[index] for index in sorted(labels)]


def recurring_names(labels: Sequence[Label]) -> set[str]:
    return {name for name, count in Counter(label.name for label in labels).items() if count > 1}


def _is_set_phrase(line: str) -> bool:
    return is_heading(line) or any(
        mark.match(line) for mark in (STAGE_BUSINESS, ENDING, CAST_HEADING)
    )


def _candidates(lines: Sequence[str], usable: Sequence[int], style: Style) -> list[Label]:
    matches = ((index, style.pattern.match(lines[index])) for index in usable)
    return [
        Label(
            index,
            readable_name(match["name"]),
            match["aside"] or "",
            match.groupdict().get("rest") or "",
            style,
        )
        for index, match in matches
        if match and not NOT_SPEAKERS.fullmatch(match["name"]) and match["name"] not in ("I", "O")
    ]


def _evidence(labels: Sequence[Label]) -> tuple[int, int]:
    speakers = recurring_names(labels)
    return sum(label.name in speakers for label in labels), sum(
        not label.style.loose for label in labels
    )


def _opens_paragraph(label: Label, lines: Sequence[str]) -> bool:
    return label.index == 0 or not lines[label.index - 1] or is_heading(lines[label.index - 1])


def _as_laid_out(labels: Sequence[Label], lines: Sequence[str]) -> list[Label]:
    """Drop the look-alikes: those that stand where this script's labels don't."""
    speakers = recurring_names(labels)
    sure = [label for label in labels if label.name in speakers] or labels
    if not sure:
        return []

    def is_rule(votes: Sequence[bool]) -> bool:
        return sum(votes) >= _RULE_SHARE * len(votes)

    def next_line(label: Label) -> str:
        return next(
            filter(None, lines[label.index + 1 : label.index + 2 if tight else label.index + 4]), ""
        )

    spaced = is_rule([_opens_paragraph(label, lines) for label in sure])
    tight = is_rule([any(lines[label.index + 1 : label.index + 2]) for label in sure])
    upper = is_rule([_is_upper(label, lines) for label in sure])
    margin = median(indent(lines[label.index]) for label in sure)
    label_lines = {label.index for label in sure}

    def fits(label: Label) -> bool:
        line, known = lines[label.index], label.name in speakers
        trusted = known and not label.style.loose
        if margin >= _CENTRED_INDENT and indent(line) < margin / 2:
            return False
        if spaced and not _opens_paragraph(label, lines) and not (trusted and label.rest):
            return trusted and label.index - 1 not in label_lines and bool(next_line(label))
        if label.style.loose and not spaced and (indent(line) != margin or not (known or margin)):
            return False
        if label.style.own_line:
            speech = next_line(label)
            return (
                bool(speech)
                and not is_heading(speech)
                and (known or bool(_LOWER_CASE.search(speech)))
            )
        return known or _is_upper(label, lines) or (not upper and _stands_out(label, lines))

    return [label for label in labels if fits(label)]


def _is_upper(label: Label, lines: Sequence[str]) -> bool:
    return (
        label.name.split()[-1].upper()
        in lines[label.index][: len(lines[label.index]) - len(label.rest)]
    )


def _stands_out(label: Label, lines: Sequence[str]) -> bool:
    """Whether a name seen once is more than a phrase before a colon, as in "she said: no"."""
    opening = lines[label.index].lstrip()[:1]
    return not opening.islower() and (label.name.istitle() or not label.rest[:1].islower())
