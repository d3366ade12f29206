"""Direct speech: which convention a book follows, and what each paragraph quotes by it."""

import re
from collections import Counter
from collections.abc import Sequence

from b2m_torch.readers.book.quotes.dashes import DASH, dashed, without_tags
from b2m_torch.readers.book.quotes.marks import Marks, Speech, quoted
from b2m_torch.story import Paragraph, Quote

_DOUBLE = Marks("double quotes", '“"', '”"')
_SINGLE = Marks("single quotes", "‘'`", "’'", apostrophes=True)
_GUILLEMETS = Marks("guillemets", "«", "»")
_DASHES = Marks("dashes", "", "")
_BY_FIRST_SIGN = {
    **dict.fromkeys('“"', _DOUBLE),
    **dict.fromkeys("‘'`", _SINGLE),
    "«": _GUILLEMETS,
    "»": Marks("reversed guillemets", "»", "«"),
    "„": Marks("low quotes", "„", '“”"'),
    "”": Marks("right-hand quotes", "”", "”"),
    "「": Marks("corner brackets", "「", "」"),
}
_FIRST_SIGN = re.compile(r"""[“"«„「]|(?<![^\s(—-])[‘'`»”](?=\w)""")
_OWN_STYLE = 10  # paragraphs that show a chapter to have a convention of its own
_LONGEST_RUN_ON = 12  # paragraphs of a letter or a song under one pair of marks


def mark_speech(chapters: Sequence[Sequence[str]]) -> tuple[str, list[tuple[Paragraph, ...]]]:
    """The name of the book's convention, and each chapter's paragraphs with their quotes."""
    votes = [Counter(filter(None, map(_convention, texts))) for texts in chapters]
    overall: Counter[Marks] = sum(votes, Counter())
    marks = _leading_marks(overall) or _DOUBLE
    # English books use a leading dash for lists and signatures; the others mix it with marks.
    dashes = overall[_DASHES] > (overall[marks] / 2 if marks in (_DOUBLE, _SINGLE) else 0)
    names = [marks.name] * (overall[marks] > 0) + [_DASHES.name] * dashes
    if overall[_DASHES] > overall[marks]:
        names.reverse()
    paragraphs = [
        _paragraphs(
            texts, _own_marks(own, marks), dashes or own[_DASHES] > _OWN_STYLE * (1 + own[marks])
        )
        for texts, own in zip(chapters, votes, strict=True)
    ]
    return " and ".join(names) or "none", paragraphs


def _convention(text: str) -> Marks | None:
    if DASH.match(text):
        return _DASHES
    sign = _FIRST_SIGN.search(text)
    return _BY_FIRST_SIGN[sign[0]] if sign else None


def _leading_marks(votes: Counter[Marks]) -> Marks | None:
    return next((each for each, _ in votes.most_common() if each != _DASHES), None)


def _own_marks(votes: Counter[Marks], usual: Marks) -> Marks:
    """The novels in one file, or the files of one rip, may each have their own marks."""
    own = _leading_marks(votes)
    return own if own and votes[own] >= _OWN_STYLE and votes[own] > 4 * votes[usual] else usual


def _paragraphs(texts: Sequence[str], marks: Marks, dashes: bool) -> tuple[Paragraph, ...]:
    speeches = [
        Speech(spans) if dashes and (spans := dashed(text)) else quoted(text, marks)
        for text in texts
    ]
    _run_on(texts, speeches)
    paragraphs = []
    for text, speech in zip(texts, speeches, strict=True):
        spans = speech.spans
        if marks == _GUILLEMETS:
            spans = [piece for span in spans for piece in without_tags(text, *span)]
        paragraphs.append(
            Paragraph(text, tuple(q for span in spans if (q := _trimmed(text, *span))))
        )
    return tuple(paragraphs)


def _run_on(texts: Sequence[str], speeches: list[Speech]) -> None:
    """Quote the unmarked paragraphs between one that opens speech and one that closes it."""
    opened = None
    for index, speech in enumerate(speeches):
        if speech.spans:
            if speech.unopened and opened is not None and index - opened <= _LONGEST_RUN_ON:
                for between in range(opened + 1, index):
                    speeches[between].spans.append((0, len(texts[between])))
            opened = index if speech.unclosed else None


def _trimmed(text: str, start: int, end: int) -> Quote | None:
    words = text[start:end]
    if not any(map(str.isalnum, words)):
        return None
    return Quote(end - len(words.lstrip()), start + len(words.rstrip()))
