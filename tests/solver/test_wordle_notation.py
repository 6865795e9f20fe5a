from contextlib import suppress
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import NotationError
from solver.wordle import Board, Clue, Size, parse, split

words = st.text(ascii_lowercase, min_size=5, max_size=5)
clues = st.builds(Clue, words, st.text("BYG", min_size=5, max_size=5))
boards = st.lists(clues, max_size=6).map(tuple).map(Board)
GREY_YELLOW_GREEN = ["012", "byg", "⬛🟨🟩", "⬜🟦🟧", ["⬛\ufe0f", "🟨", "🟩"]]
GREY_YELLOW_GREEN += [
    [":black_large_square:", ":large_yellow_square:", ":large_green_square:"],
    [":white_large_square:", ":blue_square:", ":orange_square:"],
]


@given(boards)
def test_notation_round_trips(board):
    assert parse(str(board)) == board


@given(
    boards,
    st.sampled_from(GREY_YELLOW_GREEN),
    st.sampled_from(["=", " ", ":", " = ", ": ", "\t"]),
    st.sampled_from([" ", ",", ", ", "\n", "\r\n", "  # a note\n\n"]),
)
def test_every_way_of_typing_gives_the_same_board(board, signs, within, between):
    spelling = str.maketrans(dict(zip("BYG", signs, strict=True)))
    rows = [clue.word.upper() + within + clue.marks.translate(spelling) for clue in board.clues]
    assert parse("\ufeff" + between.join(rows)) == board


@given(st.text() | st.text("crane=BYG012 ,\n#"))
def test_any_text_is_parsed_or_refused(text):
    with suppress(NotationError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane", "'crane' has no marks"),
        ("cat=BBB", "'cat' is not a word of 4 to 11 letters"),
        ("crane=BBBBB moist=BBBBB cran=BBBB", "'cran' has 4 letters, but this board's"),
        ("crâne=BBBBB", "from a to z"),
        ("crane=BBBB", "five marks, not 4"),
        ("crane=00300", "'3' is not a mark"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse(text)


def test_a_file_has_one_board_a_line():
    text = "\ufeff# games\r\n\r\n crane=00000 moist=00100 \rsalet=22222 # lucky\n"
    assert list(split(text)) == [(3, "crane=00000 moist=00100"), (4, "salet=22222")]


def test_the_clues_show_the_size():
    assert parse("planet=BBYBBG").size == Size(6, 6)
    assert parse("tale=BBBB " * 7).turns_left == 1
    assert parse("", length=9, rows=3).size == Size(9, 3)
    with pytest.raises(NotationError, match="at most 6 rows"):
        parse("crane=BBBBB " * 7, rows=6)


SHARED = "Wordle 1,234 2/6*\n\n{}⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩{}\nhttps://example.com/wordle\n"


@pytest.mark.parametrize("text", [SHARED.format("", ""), "⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"])
def test_shared_squares_are_one_entry_that_needs_its_words(text):
    ((_, entry),) = split(text)
    with pytest.raises(NotationError, match="hold no letters, so add the words"):
        parse(entry)


def test_shared_results_with_their_words_are_a_board_each():
    boards = [str(parse(entry)) for _, entry in split(SHARED.format("crane ", " MOTOR") * 2)]
    assert boards == ["crane=BYBBB motor=GGGGG"] * 2


def test_a_result_shared_on_slack_needs_its_words_too():
    ((_, entry),) = split(SHARED.format("", "").replace("🟩", ":large_green_square:"))
    with pytest.raises(NotationError, match="hold no letters"):
        parse(entry)


@pytest.mark.parametrize(
    "text",
    [
        "clues\nsalet=BYBBG crony=GBBBB",
        "My games\n\nmonth;clues;answer\nMarch;salet=BYBBG crony=GBBBB;chute",
        "day,guess 1,marks 1,guess 2,marks 2\n1201,salet,01002,crony,20000",
        'Tag,Hinweise\nMaerz,"salet=BYBBG, crony=GBBBB"',
        "2022-01-02\tsalet BYBBG\tcrony GBBBB\t3",
        "Today: salet=BYBBG crony=GBBBB",
        "Wordle #12: salet=BYBBG crony=GBBBB # close",
        "| day | clues |\n|---|---|\n| Friday | salet=BYBBG crony=GBBBB |",
        "1. salet=BYBBG crony=GBBBB",
    ],
)
def test_headers_and_labels_are_no_clues(text):
    assert [str(parse(entry)) for _, entry in split(text)] == ["salet=BYBBG crony=GBBBB"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("March,salet=BYBBG", "'March' has no marks.*a label needs a colon"),
        ("salet=BYBBG crony", "'crony' has no marks"),
        ("salet BYBBG crony GBB", "five marks, not 3"),
        ("salet BYBBG cron GBBB", "has 4 letters"),
        ("salet BYBBG crny GBBBB", "four marks, not 5"),
        ("day,clues\nMonday,salet=BYBB", "five marks, not 4"),
        ("day,clues\nMonday,salet=BYBBG crony", "'crony' has no marks"),
        ("day,guess1,marks1,guess2\nMonday,salet,BYBBG,crony", "'crony' has no marks"),
    ],
)
def test_half_a_clue_is_never_taken_for_a_label(text, cause):
    ((_, entry),) = split(text)
    with pytest.raises(NotationError, match=cause):
        parse(entry)
