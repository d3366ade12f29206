from b2m_torch.text.keywords import chapter_keywords


def test_words_are_ranked_by_tf_idf_and_ties_by_position(make_book):
    book = make_book(
        "The ship, the ship and Ida's lamp. Ida didn't, in 1812.",
        "The ship and the bees, the reef.",
        "The end could have come.",
    )
    assert chapter_keywords(book, count=3) == [
        ("ida", "lamp", "ship"),
        ("bees", "reef", "ship"),
        ("end",),
    ]


def test_the_demos_chapter_about_bees(demo_book):
    keywords = chapter_keywords(demo_book)
    assert [len(words) for words in keywords] == [5] * 8
    assert "bettany" in keywords[3]
