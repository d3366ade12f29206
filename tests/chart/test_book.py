from b2m_torch.chart import book_chart, book_scenes
from b2m_torch.story import Book, Chapter, Character, Paragraph, Place, Quote
from tests.chart.pictures import words

CAST = [Character(name) for name in ("Ida Varrow", "Tomas Varrow", "Tomas Reed", "Maren Holt")]


def book_of(*chapters):
    return Book("Fog", tuple(Chapter(n, "", tuple(each)) for n, each in enumerate(chapters, 1)))


def test_who_is_only_talked_about_is_not_there():
    said = Paragraph('"Maren is at Port Sorrel," said Ida in the Custom House.', (Quote(1, 25),))
    [scene] = book_scenes(book_of([said]), CAST, [Place("Port Sorrel"), Place("Custom House")])
    assert (scene.characters, scene.location) == (("Ida Varrow",), "Custom House")


def test_a_speaker_is_there_without_being_named():
    [scene] = book_scenes(book_of([Paragraph('"Hush."', (Quote(1, 6, "Maren Holt"),))]), CAST)
    assert scene.characters == ("Maren Holt",)


def test_a_shared_name_goes_to_the_one_who_keeps_that_company():
    texts = (
        "Tomas Varrow met Ida.",
        "Tomas Reed met Maren.",
        "Maren woke Tomas.",
        "Ida woke Tomas.",
    )
    scenes = book_scenes(book_of(*([Paragraph(text)] for text in texts)), CAST)
    assert scenes[2].characters == ("Tomas Reed", "Maren Holt")
    assert scenes[3].characters == ("Ida Varrow", "Tomas Varrow")


def test_long_chapters_are_cut_into_passages_that_cover_the_book():
    book = book_of([Paragraph("Ida walked on. " * 40)] * 10, [Paragraph("Maren slept.")])
    scenes = book_scenes(book, CAST)
    assert len(scenes) > 3
    assert [scene.start for scene in scenes] == [1, *(scene.end for scene in scenes[:-1])]
    assert (scenes[-1].start, scenes[-1].end, scenes[-1].characters) == (11, 12, ("Maren Holt",))
    assert {"Fog", "Chapter 2", "slept"} <= set(words(book_chart(book, CAST).svg()))


def test_a_book_without_names_has_no_lines():
    assert book_chart(book_of([Paragraph("it rained.")])).cast == ()
