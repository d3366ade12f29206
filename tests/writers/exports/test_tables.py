import lxml.html
import mwparserfromhell
import pytest
from markdown_it import MarkdownIt
from mwparserfromhell.nodes import HTMLEntity, Text

from b2m_torch.story import Episode, Segment
from tests.handmade import book_of, run_of


def markdown_rows(path):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = lxml.html.fromstring(parser.render(path.read_text(encoding="utf-8")))
    assert not page.xpath("//td/node()[not(self::text())]")
    return [[cell.text for cell in row] for row in page.xpath("//tbody/tr")]


def wiki_rows(path):
    source = path.read_text(encoding="utf-8")
    assert "~~~" not in source  # These two act when a page is saved, and no parser shows them.
    assert "__" not in source
    rows = [
        [cell.contents for cell in row.contents.filter_tags(matches=lambda tag: tag.tag == "td")]
        for row in mwparserfromhell.parse(source).filter_tags(matches=lambda tag: tag.tag == "tr")
    ]
    assert {type(n) for row in rows for cell in row for n in cell.nodes} <= {Text, HTMLEntity}
    return [[cell.strip_code().strip() for cell in row] for row in rows if row]


both = pytest.mark.parametrize(
    ("to", "read"), [("markdown", markdown_rows), ("mediawiki", wiki_rows)]
)


@both
def test_the_tables_read_back_unchanged(to, read, awkward, text, exported):
    assert read(exported(awkward, to)) == [
        ["1", "1", f"On {text}", "0:00:00", "0:01:00", "2%"],
        ["1", "–", "Not in the book", "0:01:00", "1:00:40", "98%"],
        ["1", f"On {text}", "1"],
        ["2", "Left Out", "–"],
    ]


@both
def test_an_untimed_series_counts_lines(to, read, exported):
    segments = [Segment(1, 1, 11, 2), Segment(1, 11, 31, 1), Segment(1, 31, 41, 2)]
    episodes = [Episode(1, timed=False), Episode(2, timed=False)]
    run = run_of(book_of(["A."], ["B."]), episodes, [*segments, Segment(2, 1, 6, 2)])
    assert read(exported(run, to)) == [
        ["1", "2", "Chapter 2", "line 1", "20 lines", "50%"],
        ["1", "1", "Chapter 1", "line 11", "20 lines", "50%"],
        ["2", "2", "Chapter 2", "line 1", "5 lines", "100%"],
        ["1", "Chapter 1", "1"],
        ["2", "Chapter 2", "1, 2"],
    ]
