from collections import Counter
from pathlib import Path

import pytest

from b2m_torch.errors import InputError
from b2m_torch.readers.transcripts import looks_like_script, read_transcript

SCRIPTS = Path(__file__).parent / "scripts"

# Each script's turns, the lines of its headings, and its action.
EXPECTED = {
    "fan.txt": (
        [
            "Ada Finch| Is the ferry late? It was late yesterday.",
            "Ben| It is always late.",
            "Ada Finch| Remember this: we walk at 6:40.",
            "Ada Finch| I mean it.",
            "Guard #2| Halt!",
            "Ben| Run.",
        ],
        [5, 12],
        ["yawning", "Ben throws a stone into the water", "whispering"],
    ),
    "wiki.txt": (
        [
            "Ada| Is the ferry late? It was late yesterday, and the day before that it never came "
            "at all. My mother always said: never trust a boat.",
            "Ben| It is always late. But I don't mind waiting.",
            "Old man| Tickets, please.",
            "Ada| Have you got them?",
            "Ben & Ada| No.",
            "Ben| Sorry.",
        ],
        [11],
        ["The ferry appears in the fog", "to Ben"],
    ),
    "stacked.txt": (
        [
            "First Sailor| The tide is out, and so are we.",
            "Captain Hale| Then wait. The sea keeps no appointments: none.",
            "First Sailor| Aye.",
        ],
        [],
        [],
    ),
    "abbreviated.txt": (
        [
            "Rosalba| The boat is late (as ever) and the moon Is down. What say you?",
            "Benedetto| Nothing, lady. No. Nothing at all.",
            "1. Citizens| He's gone.",
            "Rosalba| And so is hope. What, back so soon?",
            "Benedetto| I am.",
        ],
        [9],
        ["A quay", "Enter Rosalba and Benedetto", "Exit", "aside", "Enter Benedetto", "Exeunt"],
    ),
    "inline.txt": (
        [
            "Ada| Is the ferry late? It was late yesterday.",
            "Ben| It is always late.",
            "Mrs. Hale| Tea!",
            "Ada| At last.",
            "Ben| At last.",
        ],
        [13, 15],
        ["A kitchen. ADA is at the window", "Turns", "yawning", "Enter MRS. HALE with a tray"],
    ),
    "german.txt": (
        [
            "Anna| Kommt die Fähre?",
            "Der Wirt| Sie kommt immer zu spät. Immer.",
            "Anna| Dann gehen wir.",
            "Der Wirt| Gut.",
        ],
        [1, 3],
        ["Ein Ufer am Morgen", "gähnend", "Sie geht ab"],
    ),
    "screenplay.txt": (
        [
            "Ada| Is the ferry late? It was late yesterday.",
            "Ben| It is always",
            "Ben| late.",
            "Ada| NO!",
            "Guard #2| Halt.",
        ],
        [9, 35, 37],
        [
            "Fog. ADA FINCH, 30, waits. Do you see her?",
            "CLOSE ON ADA She checks her watch",
            "Ben throws a stone",
            "yawning, half asleep",
            "FADE OUT",
        ],
    ),
    "ferry.fountain": (
        [
            "Ada| Is the ferry late?",
            "McGrath| It is always late.",
            "Ben| Always.",
            "Ada| We walk, we walk all day.",
        ],
        [9, 32, 38],
        ["Fog", "SPLASH", "quietly", "BANG A door slams"],
    ),
}


@pytest.fixture
def read(tmp_path):
    def read_file(text):
        path = tmp_path / "script.txt"
        path.write_text(text, "utf-8")
        return read_transcript(path, 1)

    return read_file


def turns(episode):
    return [f"{turn.speaker}| {turn.text}" for turn in episode.turns]


@pytest.mark.parametrize("name", EXPECTED)
def test_kinds_of_script(name):
    episode = read_transcript(SCRIPTS / name, 1)
    headings = [each.start for each in episode.directions if each.kind == "heading"]
    action = [each.text for each in episode.directions if each.kind == "action"]
    assert (turns(episode), headings, action) == EXPECTED[name]
    assert looks_like_script((SCRIPTS / name).read_text("utf-8"))


def test_spans_are_line_numbers_and_sentences_lie_within_their_turn():
    episode = read_transcript(SCRIPTS / "inline.txt", 3)
    assert (episode.number, episode.timed) == (3, False)
    assert [(turn.number, turn.start, turn.end) for turn in episode.turns[:2]] == [
        (1, 19, 21),
        (2, 22, 23),
    ]
    first, second = episode.lines[:2]
    assert (first.text, second.text) == ("Is the ferry late?", "It was late yesterday.")
    assert (second.episode, second.speaker, second.turn) == (3, "Ada", 1)
    assert 19 == first.start < first.end < second.start < 20 < second.end == 21


@pytest.mark.parametrize(
    "layout",
    [
        "{NAME} : {text}\n",
        "{NAME}:{text}\n",
        "{NAME}\t{text}\n",
        "{NAME} - {text}\n",
        "{NAME}.--{text}\n\n",
        "{NAME}.\n{text}\n\n",
        "{NAME}\n{text}\n",
        "{NAME}\n\n{text}\n\n",
        "{name}: {text}\n",
        "{Name}: {text}\n",
        "{Name}:\t{text}\n\n",
        "[{Name}]: {text}\n",
        "[{Name}] {text}\n",
        "- {Name}: {text}\n",
        "[00:01:02] {Name}: {text}\n",
        "{Name} (00:01:02): {text}\n",
        "_{Name}._ {text}\n\n",
        "_{Name}_. {text}\n\n",
        "_{Name}_ (softly). {text}\n\n",
        "_{Name}:_ {text}\n\n",
        "**{NAME}**\n{text}\n\n",
        "{Name}. {text}\n\n",
        "{Name}\n{text}\n\n",
    ],
)
def test_label_layouts(read, layout):
    script = [
        ("Ada Finch", "Is it late?"),
        ("Éloi", "Always."),
        ("Ada Finch", "Well. We walk."),
        ("Éloi", "No."),
    ]
    text = "".join(
        layout.format(NAME=name.upper(), Name=name, name=name.lower(), text=text)
        for name, text in script
    )
    assert turns(read(text)) == [f"{name}| {text}" for name, text in script]


def test_any_alphabet(read):
    assert turns(read("АННА: Где паром?\nБОРИС: Не знаю.\n")) == [
        "Анна| Где паром?",
        "Борис| Не знаю.",
    ]
    assert turns(read("小明：船来了吗？\n小红：没有。\n")) == ["小明| 船来了吗？", "小红| 没有。"]


def test_a_label_without_words_is_still_a_turn(read):
    assert turns(read("ADA: Well?\nBEN: [shrugs]\nADA: Fine.\n")) == [
        "Ada| Well?",
        "Ben| ",
        "Ada| Fine.",
    ]


def test_a_manner_may_run_over_two_lines(read):
    episode = read(
        "IVAN, parlant du ton le plus\nhumble.\nMonsieur...\n\nMARFA.\nNon!\n\nIVAN.\nSi.\n"
    )
    assert turns(episode) == ["Ivan| Monsieur...", "Marfa| Non!", "Ivan| Si."]
    assert episode.directions[0].text == "parlant du ton le plus humble"


def test_a_direction_may_run_on_from_the_label(read):
    episode = read("ADA [at the window, looking\nout] Late.\n\nBEN. Yes.\n\nADA. So.\n\nBEN. So.\n")
    assert turns(episode) == ["Ada| Late.", "Ben| Yes.", "Ada| So.", "Ben| So."]


def test_minor_parts_in_lower_case_and_one_word_speeches(read):
    script = [("ADA", "Never."), ("First Sailor", "Aye."), ("BEN", "Never."), ("ADA", "HELP.")] * 2
    episode = read("".join(f"{name}\n\n{text}\n\n" for name, text in script))
    assert turns(episode) == [f"{name.title()}| {text}" for name, text in script]


def test_action_that_opens_with_a_name_is_no_turn(read):
    action = "ADA (30s) Tall, tired.\n\nCLOSE ON ADA\nShe waits.\n\n"
    assert turns(read(f"INT. HUT\n\n{action}ADA\nHi.\n\nADA\nBye.\n")) == ["Ada| Hi.", "Ada| Bye."]


def test_a_place_in_capitals_heads_a_scene(read):
    episode = read("ADA: Go.\n\nTHE QUAY - NIGHT\nDIRECTOR: Cut!\n\nDIRECTOR: Again.\n")
    assert [(each.kind, each.start) for each in episode.directions] == [("heading", 3)]
    assert turns(episode) == ["Ada| Go.", "Director| Cut!", "Director| Again."]


def test_speech_that_reads_like_a_heading_stays_speech(read):
    said = ["Act one more time like that and go.", "Scene after scene you make!", "...and so on."]
    episode = read("".join(f"ADA\n{text}\n\n" for text in said))
    assert [turn.text for turn in episode.turns] == said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("It was dark. Nobody came.\nThe ferry was late.\n", "no speakers"),
        ("1\n00:00:01,000 --> 00:00:02,000\nADA: Hello.\n", "--subtitles"),
    ],
)
def test_other_files_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("dataset", "first_line", "last_words", "leading"),
    [
        ("alice", 178, "a dream!", {"Alice": 289, "King": 56}),
        ("pride-and-prejudice", 252, "Elizabeth!", {"Elizabeth": 240, "Mrs. Bennet": 108}),
        ("scarlet-letter", 132, "the body.", {"Roger": 150, "Dimsdell": 81}),
        ("michel-strogoff", 186, "la Patrie.", {"Jollivet": 192, "Blount": 182}),
    ],
)
def test_real_plays(data, dataset, first_line, last_words, leading):
    episode = read_transcript(data / dataset / "transcripts/play.txt", 1)
    assert episode.turns[0].start == first_line
    assert episode.turns[-1].text.endswith(last_words)
    assert dict(Counter(turn.speaker for turn in episode.turns).most_common(2)) == leading
    assert not any(set(line.text) & set("[]_") for line in episode.lines)


def test_real_novels_are_no_scripts(data):
    for path in [*data.glob("books/*.txt"), *data.glob("*/book.txt"), *data.glob("*/book.md")]:
        assert not looks_like_script(path.read_text("utf-8", errors="replace")), path
    with pytest.raises(InputError, match="no speakers"):
        read_transcript(data / "little-princess/book.txt", 1)


def test_narration_and_titles_between_turns_are_not_spoken(read):
    between = ["ADA and BEN ride off. BEN doesn't look back!", "Commercial Break"]
    episode = read("ADA: Go.\n[Rain.]\n{}\nBEN: No.\n{}\nWOMAN NO. 1: Halt.\n".format(*between))
    assert turns(episode) == ["Ada| Go.", "Ben| No.", "Woman No. 1| Halt."]
    assert [each.text for each in episode.directions] == ["Rain", *between]


def test_a_tab_after_the_name_marks_even_a_part_that_speaks_once(read):
    episode = read("ADA\tGo on,\n\tgo.\n\nFirst Lord\tIndeed.\n\nADA\tSo.\n")
    assert turns(episode) == ["Ada| Go on, go.", "First Lord| Indeed.", "Ada| So."]


@pytest.mark.parametrize("label", ["'''{}:'''", ":'''[[{}]]''':"])
def test_a_wiki_pages_source(read, label):
    turns = [("Ada", "Is it far?"), ("Ben", "Past the mill."), ("Ada", "Then run.")]
    text = "\n".join(f"{label.format(name)} {words}" for name, words in turns)
    episode = read("{{Transcript\n|season=1}}\n" + text.replace("mill", "[[Old Mill|mill]]"))
    assert [(turn.speaker, turn.text) for turn in episode.turns] == turns
    assert episode.turns[0].start == 3


def test_a_cast_list_at_the_end_is_not_spoken(read):
    talk = "ADA: Is it far?\nBEN: Past the mill.\n" * 3
    episode = read(f"{talk}\nCast\nJo Hale as Ada\n")
    assert (episode.turns[-1].text, episode.directions) == ("Past the mill.", ())
