"""The book's own scenes: passages, with who is in them and where they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from b2m_torch.chart.columns import ChapterMark
from b2m_torch.story import Book, Chapter, Character, Paragraph, Place, Scene
from b2m_torch.text.keywords import chapter_keywords
from b2m_torch.text.names import WEIGHTS, NameIndex
from b2m_torch.text.places import PlaceIndex

_PASSAGES = 48
_FEWEST_LETTERS = 1000
_KEYWORDS = 5
# A character is present with this share of the mentions of the passage's most mentioned one.
_PRESENT_SHARE = 0.2


def book_scenes(
    book: Book, cast: Sequence[Character], places: Sequence[Place] = ()
) -> tuple[Scene, ...]:
    """Each chapter as a scene or, in a book of few chapters, as several.

    Spans count paragraphs through the whole book, from 1. Characters are those who speak or whom
    the narration names often: a name within quotation marks is somebody talked about. The location
    is the place that the narration names most.
    """
    names, sites = NameIndex(cast), PlaceIndex(places)
    scenes: list[Scene] = []
    start = 1
    for _, paragraphs in _passages(book):
        narration = "\n".join(map(_narration, paragraphs))
        named = Counter(mention.place for mention in sites.mentions(narration))
        location = next((places[place].name for place, _ in named.most_common(1)), None)
        present = tuple(cast[each].name for each in _present(paragraphs, narration, names))
        scenes.append(Scene(1, start, start + len(paragraphs), present, location))
        start += len(paragraphs)
    return tuple(scenes)


def chapter_marks(book: Book, numbers: Sequence[int | None]) -> list[ChapterMark | None]:
    """The title and keywords for each of the chapters ``numbers``. None stays None."""
    keywords = chapter_keywords(book, _KEYWORDS)
    marks: dict[int | None, ChapterMark] = {
        chapter.number: ChapterMark(chapter.number, chapter.title, tuple(words))
        for chapter, words in zip(book.chapters, keywords, strict=True)
    }
    return [marks.get(number) for number in numbers]


def book_scene_chapters(book: Book) -> list[int]:
    """The chapter of each of ``book_scenes``."""
    return [chapter.number for chapter, _ in _passages(book)]


def _passages(book: Book) -> Iterator[tuple[Chapter, list[Paragraph]]]:
    sizes = [[len(each.text) for each in chapter.paragraphs] for chapter in book.chapters]
    usual = max(sum(map(sum, sizes)) / _PASSAGES, _FEWEST_LETTERS)
    for chapter, letters in zip(book.chapters, sizes, strict=True):
        part = (sum(letters) + 1) / max(int(sum(letters) / usual), 1)
        starts = zip(accumulate(letters, initial=0), chapter.paragraphs, strict=False)
        numbered = [(start // part, paragraph) for start, paragraph in starts]
        for _, run in groupby(numbered, key=lambda each: each[0]):
            yield chapter, [paragraph for _, paragraph in run]


def _narration(paragraph: Paragraph) -> str:
    starts = [0, *(quote.end for quote in paragraph.quotes)]
    ends = [*(quote.start for quote in paragraph.quotes), len(paragraph.text)]
    return " ".join(paragraph.text[start:end] for start, end in zip(starts, ends, strict=True))


def _present(paragraphs: Sequence[Paragraph], narration: str, names: NameIndex) -> list[int]:
    counts = names.counts(narration)
    enough = max(_PRESENT_SHARE * max(counts.values(), default=0), WEIGHTS["alias"])
    speakers = (quote.speaker for paragraph in paragraphs for quote in paragraph.quotes)
    speaking = {names.resolve(speaker) for speaker in speakers if speaker}
    named = {character for character, count in counts.items() if count >= enough}
    return sorted(each for each in named | speaking if each is not None)
