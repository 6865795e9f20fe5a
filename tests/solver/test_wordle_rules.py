import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import NotationError
from solver.wordle import (
    Board,
    Clue,
    Knowledge,
    Repeats,
    Size,
    allowed_in_hard_mode,
    knowledge,
    marks,
    parse,
)
from solver.wordle.patterns import PatternTable, fit, pattern, spell, use_hints

# Few letters, so that most words repeat some.
word_lists = st.sampled_from([4, 5, 6, 11]).flatmap(
    lambda length: st.lists(
        st.text("abez", min_size=length, max_size=length), min_size=1, max_size=60
    )
)
repeats = st.sampled_from(Repeats)


@pytest.mark.parametrize(
    ("guess", "secret", "expected"),
    [
        ("sease", "essay", "YYYYB"),
        ("speed", "abide", "BBYBY"),
        ("speed", "erase", "YBYYB"),
        ("geese", "those", "BBBGG"),
        ("lolly", "hello", "BYGGB"),
        ("paper", "happy", "YGGBB"),
        ("crane", "crane", "GGGGG"),
    ],
)
def test_greens_take_their_copies_before_yellows(guess, secret, expected):
    assert marks(guess, secret) == expected


@given(word_lists, repeats)
def test_the_table_agrees_with_the_reference(guesses, rule):
    secrets = guesses[::-2]
    table = PatternTable(spell(guesses), spell(secrets), rule)
    expected = [[pattern(marks(guess, secret, rule)) for guess in guesses] for secret in secrets]
    rows = np.arange(len(secrets))
    assert table.block(rows, np.arange(len(guesses))).tolist() == expected
    assert table.column(rows, 0) == [row[0] for row in expected]


@pytest.mark.parametrize("chosen", [[3], [3, 50, 51, 99]])
def test_the_table_gives_any_slice(chosen):
    every = [f"{a}{b}e{a}s" for a in "abcdefghij" for b in "abcdefghij"]
    block = PatternTable(spell(every), spell(every)).block(np.array([7, 42]), np.array(chosen))
    assert block.tolist() == [[pattern(marks(every[g], every[s])) for g in chosen] for s in (7, 42)]


@given(word_lists, repeats)
def test_bulk_filters_agree_with_the_reference(words, rule):
    guess, secret = words[0], words[-1]
    clue = Clue(guess, marks(guess, secret, rule))
    board = Board((clue,), Size(len(guess)), rule)
    assert fit(clue, spell(words), rule).tolist() == [
        marks(guess, w, rule) == clue.marks for w in words
    ]
    assert use_hints(clue, spell(words), rule).tolist() == [
        allowed_in_hard_mode(w, board) for w in words
    ]
    assert allowed_in_hard_mode(secret, board)


@pytest.mark.parametrize(
    ("word", "allowed"),
    [("seven", True), ("sweep", True), ("speed", True), ("spent", False), ("tease", False)],
)
def test_hard_mode_wants_greens_and_copies_but_allows_greys(word, allowed):
    assert allowed_in_hard_mode(word, parse("speed=GBYYB")) == allowed


def test_a_board_is_won_lost_or_open():
    five = parse("crane=BBBBB " * 5)
    won, lost = five.after(Clue("moist", "GGGGG")), five.after(Clue("moist", "GGGGB"))
    assert [(board.is_won, board.is_lost) for board in (five, won, lost)] == [
        (False, False),
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("clue", [("CRANE", "BBBBB"), ("crane\n", "BBBBB"), ("crane", "00000")])
def test_a_clue_checks_its_form(clue):
    with pytest.raises(NotationError):
        Clue(*clue)


def test_a_grey_second_copy_does_not_exclude_its_letter():
    assert knowledge(parse("speed=BBYBB panel=BGBYB")) == Knowledge("_A___", "AE", "DLNPS")


def test_the_rules_do_not_load_numpy():
    check = "import sys; from solver.wordle import parse; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
