import doctest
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
    allowed_in_hard_mode,
    knowledge,
    marks,
    notation,
    parse,
    rules,
    solver,
)
from solver.wordle.patterns import PatternTable, fit, pattern, spell, use_hints

# Few letters, so that most words repeat some.
words = st.text("abez", min_size=5, max_size=5)
word_lists = st.lists(words, min_size=1, max_size=80)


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


@given(word_lists, word_lists)
def test_the_table_agrees_with_the_reference(guesses, secrets):
    table = PatternTable(spell(guesses), spell(secrets))
    expected = [[pattern(marks(guess, secret)) for guess in guesses] for secret in secrets]
    rows = np.arange(len(secrets))
    assert table.block(rows, np.arange(len(guesses))).tolist() == expected
    assert table.column(rows, 0) == [row[0] for row in expected]


@pytest.mark.parametrize("chosen", [[3], [3, 50, 51, 99]])
def test_the_table_gives_any_slice(chosen):
    every = [f"{a}{b}e{a}s" for a in "abcdefghij" for b in "abcdefghij"]
    block = PatternTable(spell(every), spell(every)).block(np.array([7, 42]), np.array(chosen))
    assert block.tolist() == [[pattern(marks(every[g], every[s])) for g in chosen] for s in (7, 42)]


@given(words, word_lists)
def test_bulk_filters_agree_with_the_reference(guess, others):
    clue = Clue(guess, marks(guess, others[0]))
    assert fit(clue, spell(others)).tolist() == [marks(guess, w) == clue.marks for w in others]
    assert use_hints(clue, spell(others)).tolist() == [
        allowed_in_hard_mode(word, Board((clue,))) for word in others
    ]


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


@pytest.mark.parametrize("module", [rules, notation, solver])
def test_docstring_examples(module):
    assert doctest.testmod(module).failed == 0


def test_the_rules_do_not_load_numpy():
    check = "import sys; from solver.wordle import parse; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
