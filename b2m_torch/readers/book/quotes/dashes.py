"""Speech opened by a dash, where no mark says where the narrator takes over."""

import re

DASH = re.compile(r"(?:[—―–]|--?(?!-)) ?(?=[^\s—―–-])")

# Spanish and Russian set the narrator's words between further dashes: —Ven —dijo él—. Ya.
_ASIDE = re.compile(r"(?<=[^\w\s]) [—―–-] (?=\w)| [—―–-](?=\w)")
_ASIDE_END = re.compile(r"[—―–-][.,;:] ?|(?<=[.,:]) [—―–-] |[—―–] ")
# English and French only slip them in: —Come, he said. —Viens, dit-il, il est tard.
_VERBS = "said|asked|answered|cried|replied|repeated|added|whispered|shouted|murmured|continued"
_FRENCH_VERBS = (
    "dit|fit|répondit|demanda|reprit|s['’]écria|cria|ajouta|murmura|répliqua|répéta|continua"
    "|répondait|disait|pensa"
)
_SUBJECT = r"(?:he|she|they|I|(?:the|his|her) \w+|(?:[A-Z]\w+\.? ){0,2}[A-Z]\w+)"
_TAG = re.compile(
    rf"(?<=[,!?]) (?:{_SUBJECT} )?(?:{_VERBS})\b(?:\bMrs?\.|[^.])*(?:\.|$)"
    rf"|(?<=[,!?…]) (?:lui |leur |se )?(?:{_FRENCH_VERBS})\b[^.,:;]*[.,:;]?"
)


def dashed(text: str) -> list[tuple[int, int]]:
    """The speech in a paragraph that opens with a dash."""
    dash = DASH.match(text)
    if dash is None:
        return []
    spans, start = [], dash.end()
    while aside := _ASIDE.search(text, start):
        spans.append((start, aside.start()))
        end = _ASIDE_END.search(text, aside.end())
        start = end.end() if end else len(text)
    if spans:
        return [*spans, (start, len(text))]
    closing = text.find("»", start)
    return without_tags(text, start, len(text) if closing < 0 or "«" in text else closing)


def without_tags(text: str, start: int, stop: int) -> list[tuple[int, int]]:
    """A stretch of speech, less the "he said" or "dit-il" inside it."""
    spans = []
    for tag in _TAG.finditer(text, start, stop):
        spans.append((start, tag.start()))
        start = tag.end()
    return [*spans, (start, stop)]
