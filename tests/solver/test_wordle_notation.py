from contextlib import suppress
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import BadInput, NotationError
from solver.wordle import Board, Clue, parse, parse_words, split

words = st.text(ascii_lowercase, min_size=5, max_size=5)
clues = st.builds(Clue, words, st.text("BYG", min_size=5, max_size=5))
boards = st.lists(clues, max_size=6).map(tuple).map(Board)
GREY_YELLOW_GREEN = ["012", "byg", "⬛🟨🟩", "⬜🟦🟧", ["⬛\ufe0f", "🟨", "🟩"]]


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
    with suppress(BadInput):
        parse_words(text)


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


@given(
    st.lists(words, min_size=1),
    st.sampled_from(["\n", "\r\n", "\r", ",", ", ", ";", "\t", "\n\n", " # about\n"]),
    st.sampled_from(["{}", '"{}"', "'{}'"]),
)
def test_every_way_of_saving_gives_the_same_list(listed, between, quoted):
    entries = [quoted.format(word.title()) for word in ["the", *listed, "longer", *listed]]
    assert parse_words("\ufeff" + between.join(entries)) == tuple(dict.fromkeys(listed))


def test_parts_of_longer_entries_are_not_words():
    assert parse_words("there's\nx-rays\ncafés\nfirst-rate\ncrane,1234") == ("crane",)


def test_a_list_needs_a_five_letter_word():
    with pytest.raises(BadInput, match="no five-letter words"):
        parse_words("the\nof\n")
