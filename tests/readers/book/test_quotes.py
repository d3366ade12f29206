import pytest
from hypothesis import given
from hypothesis import strategies as st

from b2m_torch.readers.book.quotes import mark_speech

CASES = {
    "straight": ('"Go," he said. "Now."', ["Go,", "Now."]),
    "mixed shapes": ('“Go," he said. "Now.”', ["Go,", "Now."]),
    "wrong way round": ("“Wait—“ he said. ”Now.”", ["Wait—", "Now."]),
    "nested": ("“He said ‘no’ to me,” she said.", ["He said ‘no’ to me,"]),
    "nested in the same marks": ('"He said "no" to me," she said.', ['He said "no" to me,']),
    "inches": ('"Go," he said. He was 6\'2" tall.', ["Go,"]),
    "spaces inside": ('" Go, " he said. " Now. "', ["Go,", "Now."]),
    "a space on the wrong side": ('"Go, "he said. "Now." He went.', ["Go,", "Now."]),
    "first mark lost": ('Go," he said. "Now."', ["Go,", "Now."]),
    "third mark lost": ('"Go," he said. Now."', ["Go,", "Now."]),
    "last mark lost": ('"Go," he said. "Now.\nHe went.\n"Good."', ["Go,", "Now.", "Good."]),
    "a song under one pair": (
        '"Row on,\nRow home,\nRow fast."',
        ["Row on,", "Row home,", "Row fast."],
    ),
    "straight single": (
        "'I don't like the boys' hats,' she said. 'Give 'em back.'",
        ["I don't like the boys' hats,", "Give 'em back."],
    ),
    "dropped letters": ("'Go 'ome,' he said, goin' in. ''Tis late.'", ["Go 'ome,", "'Tis late."]),
    "stop outside": ("‘Yes’, he said, and the dogs’ ears rose.", ["Yes"]),
    "single left open": (
        "‘I saw the boys’ hats.\n‘All red.’",
        ["I saw the boys’ hats.", "All red."],
    ),
    "typewriter": ("`Go,' he said. `Don't stay.'", ["Go,", "Don't stay."]),
    "German": ("„Geh“, sagte er. „Sag ‚nein‘.“", ["Geh", "Sag ‚nein‘."]),
    "German guillemets": ("»Geh«, sagte er. »Jetzt.«", ["Geh", "Jetzt."]),
    "Polish": ("„Idź”, powiedział.", ["Idź"]),
    "Swedish": ("”Gå”, sade han. ”Nu.”", ["Gå", "Nu."]),
    "Japanese": ("彼は「行け」と言った。", ["行け"]),
    "Chinese": ("他说：“走吧。”她走了。", ["走吧。"]),
    "French exchange": (
        "« Viens, dit-il, il est tard.\n— Où ? demanda Jeanne.\n— Chez moi. » Il sortit.",
        ["Viens,", "il est tard.", "Où ?", "Chez moi."],
    ),
    "Spanish": ("—Ven —dijo él—. Es tarde.\n—No —respondió.", ["Ven", "Es tarde.", "No"]),
    "Russian": ("— Иди, — сказал он. — Поздно.", ["Иди,", "Поздно."]),
    "English dashes": ("—Come, Mr Casey said. It is late.\n--No.", ["Come,", "It is late.", "No."]),
    "a dash among quotes": ('"Go."\n"No."\n"Yes."\n—Your friend, Maud', ["Go.", "No.", "Yes."]),
}


def spoken(paragraphs):
    return [p.text[quote.start : quote.end] for p in paragraphs for quote in p.quotes]


@pytest.mark.parametrize("case", CASES)
def test_speech(case):
    text, expected = CASES[case]
    _, (paragraphs,) = mark_speech([text.split("\n")])
    assert spoken(paragraphs) == expected


def test_a_chapter_may_have_its_own_marks():
    style, chapters = mark_speech([['"Go," he said.'] * 30, ["‘Stay,’ she said."] * 12])
    assert style == "double quotes"
    assert spoken(chapters[1]) == ["Stay,"] * 12


@given(st.lists(st.text("\"'“”‘’«»„—- .,sA", min_size=1, max_size=30), max_size=20))
def test_quotes_are_in_order_and_inside_their_paragraph(texts):
    for paragraph in mark_speech([texts])[1][0]:
        bounds = [place for quote in paragraph.quotes for place in (quote.start, quote.end)]
        assert [0, *bounds, len(paragraph.text)] == sorted([0, *bounds, len(paragraph.text)])
