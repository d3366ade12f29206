"""Novels whose chapters are headed only by the name of the person they follow."""

import pytest

from b2m_torch.text.sentences import book_lines
from tests.readers.book.novels import LAYOUTS, NAMES, SPELLED, Author, texts, titles

FRONT = ["A WAR OF CROWS", "Book One of The Long Frost", "By Ann Author", "this one is for Jo"]
HOUSES = [
    line
    for house in ("ASH", "BRINE", "COLL", "DUNN", "ELM")
    for line in (f"HOUSE {house}", "They are an old house, and a proud one.", "—MAUD, their heir,")
]


def saga(author, count=72, length=60):
    """Each chapter's heading and paragraphs: a prologue, then the names in no order."""
    order = (NAMES * count)[:count]
    author.random.shuffle(order)
    chapters = [["PROLOGUE", *author.chapter("Will", length)]]
    return chapters + [[name.upper(), *author.chapter(name, length)] for name in order]


def flat(chapters):
    return [paragraph for chapter in chapters for paragraph in chapter]


def headings(chapters):
    return [chapter[0] for chapter in chapters]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_saga_with_all_its_matter(read, layout):
    author = Author()
    chapters = saga(author)
    contents = ["CONTENTS", "MAPS", *headings(chapters), "APPENDIX", "ACKNOWLEDGMENTS"]
    back = ["APPENDIX", *HOUSES, "ACKNOWLEDGMENTS", "Many friends read this, and I thank them."]
    book = read(LAYOUTS[layout]([*FRONT, *contents, *flat(chapters), *back]))
    assert titles(book) == headings(chapters)
    assert len(book_lines(book)) == author.spoken
    assert texts(book.chapters[-1])[-1].endswith(chapters[-1][-1])
    assert any(name.startswith("APPENDIX") for name in book.left_out)


@pytest.mark.parametrize("seed", range(6))
def test_capitals_inside_chapters_are_text(read, seed):
    author = Author(seed)
    chapters = saga(author)
    cries = ["WINTER WAITS", "NO", "LADY OSWIN", "THE KING IN THE HILLS!", '"RUN!"', "I", "DOOM"]
    for cry in [*cries, "DOOM", "DOOM", "DOOM", "BOOM. BOOM.", "Maud.", "* * *"]:
        chapter = author.random.choice(chapters)
        chapter.insert(author.random.randrange(2, len(chapter) - 1), cry)
    assert titles(read("\n".join(flat(chapters)))) == headings(chapters)


def test_a_scanner_slips(read):
    chapters = saga(Author())
    for place, slip in (
        (3, "HALVAPD"),
        (20, "T4M"),
        (33, "WYSTAN."),
        (50, "ORRlN"),
        (72, "ISAVFTH"),
    ):
        chapters[place][0] = slip
    chapters[10].append("The last line lost its full stop,")
    chapters[11].append("And so did this one, at the very end of the chapter that it closes")
    chapters[12].insert(1, "A RAVEN CAME")
    assert titles(read("\n".join(flat(chapters)))) == headings(chapters)


def test_a_list_of_contents_without_a_heading(read):
    chapters = saga(Author(), count=24)
    front = [*headings(chapters), "This one is for my sister."]
    assert titles(read("\n".join([*front, *flat(chapters)]))) == headings(chapters)


def test_an_appendix_without_a_heading(read):
    chapters = saga(Author(), count=24)
    book = read("\n".join([*flat(chapters), *HOUSES]))
    assert titles(book) == headings(chapters)
    assert texts(book.chapters[-1]) == chapters[-1][1:]


def test_a_taste_of_the_next_book_is_left_out(read):
    author = Author()
    chapters = saga(author, count=24)
    back = ["APPENDIX", *HOUSES, "THE NEXT BOOK", "MAUD", *author.chapter("Maud", 60)]
    assert titles(read("\n".join([*flat(chapters), *back]))) == headings(chapters)


def test_titles_that_occur_once_among_the_names(read):
    chapters = saga(Author(), count=32)
    for place, once in enumerate(["THE PRIEST", "THE CAPTAIN", "THE SMITH'S GIRL", "THE REAVER"]):
        chapters[3 + 7 * place][0] = once
    assert titles(read("\n\n".join(flat(chapters)))) == headings(chapters)


@pytest.mark.parametrize("style", [str.title, "{} II".format, " ".join])
def test_other_ways_to_set_a_name(read, style):
    chapters = saga(Author(), count=24)
    for chapter in chapters[1:]:
        chapter[0] = style(chapter[0])
    assert titles(read("\n\n".join(flat(chapters)))) == headings(chapters)


def test_two_novels_in_one_file(read):
    first, second = saga(Author(1), count=24), saga(Author(2), count=24)
    book = read("\n".join([*flat(first), "APPENDIX", *HOUSES, *FRONT, *flat(second)]))
    assert titles(book) == headings(first + second)
    assert texts(book.chapters[24]) == first[-1][1:]


def test_a_name_that_heads_one_chapter(read):
    author = Author()
    chapters = saga(author, count=24)
    chapters[9] = ["QUILL", *author.chapter("Quill", 90)]
    assert titles(read("\n".join(flat(chapters)))) == headings(chapters)


def test_a_name_that_the_text_shortens(read):
    chapters = saga(Author())
    text = "\n".join(flat(chapters)).replace("Halvard", "Hal").replace("Isaveth", "Bess")
    assert titles(read(text)) == headings(chapters)


@pytest.mark.parametrize(
    "names",
    ["PROLOGUE TAM MAUD TAM", "TAM MAUD ORRIN TAM", "PROLOGUE TAM MAUD ORRIN TAM MAUD WYSTAN"],
)
@pytest.mark.parametrize("length", [3, 100])
def test_only_a_few_chapters(read, names, length):
    assert titles(read("\n".join(Author().novel(names.split(), length)))) == names.split()


def test_stray_numbers_far_apart_are_no_headings(read):
    chapters = saga(Author())
    for place, stray in ((2, "One."), (25, "Two."), (50, "Three.")):
        chapters[place].insert(9, stray)
    assert titles(read("\n".join(flat(chapters)))) == headings(chapters)


def test_signs_that_recur_are_no_names_where_titles_stand_under_a_gap(read):
    author = Author()
    wanted = [f"THE {word} ROAD" for word in SPELLED[1:13]]
    chapters = [[f"\n\n{heading}", *author.chapter(length=60)] for heading in wanted]
    for place in (3, 7):
        chapters[place][20:20] = ["UNIFORM", "Three plain robes.", "OTHER THINGS"]
    assert titles(read("\n\n".join(flat(chapters)))) == wanted


def test_an_appendix_of_dashed_lists_is_left_out_without_a_doubt(read):
    family = ["—ABEL, his eldest son, a boy of nine years,"] * 150
    book = read("\n".join([*flat(saga(Author(), count=24)), "APPENDIX", *family]))
    assert book.left_out[-1].startswith("APPENDIX")
    assert book.notices == ()
