import pytest

from b2m_torch.story import Book, BookLine, Chapter, Paragraph, Quote
from b2m_torch.text.sentences import book_lines, ends_sentence, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Smith met DR. WATSON.", "Did he?", "Yes!"],
        ["So do I.", "Come in."],
        ["He said “Stop.”", "‘Why?’", "Nobody knew."],
        ["Oh! how kind of you... and how late."],
        ["Он ушёл.", "Она осталась."],
    ],
)
def test_split(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_split_without_spaces():
    assert split_sentences("你好。再见！") == ["你好。", "再见！"]


def test_punctuation_alone_is_no_sentence():
    assert split_sentences("... !") == []


@pytest.mark.parametrize(
    ("text", "ends"), [("Go.", True), ("“Go!” ", True), ("Ask Mrs.", False), ("Well,", False)]
)
def test_ends_sentence(text, ends):
    assert ends_sentence(text) is ends


def test_book_lines_are_the_sentences_inside_quotes():
    speech = Paragraph('"Stop. Wait," said Ida.', (Quote(1, 12, "Ida"),))
    book = Book("", (Chapter(1, "", (Paragraph("It rained."), speech)),))
    assert book_lines(book) == (BookLine(1, 2, "Stop.", "Ida"), BookLine(1, 2, "Wait,", "Ida"))
