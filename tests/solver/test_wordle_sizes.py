"""Other lengths, other numbers of rows, and naive marks."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import BadInput
from solver.wordle import (
    LENGTHS,
    Board,
    Clue,
    Repeats,
    Size,
    Solver,
    UnknownSecret,
    allowed_in_hard_mode,
    marks,
    parse,
    rules_explaining,
)
from solver.wordle.lexicon import shipped
from solver.wordle.rules import could_all_be_right

RULES = st.sampled_from(Repeats)


@pytest.mark.parametrize(
    ("secret", "hard", "repeats"),
    [("tree", False, "naive"), ("banana", True, "naive"), ("mathematics", False, "usual")],
)
def test_it_wins_at_other_lengths(secret, hard, repeats):
    solver = Solver(size=Size(len(secret)), hard=hard, repeats=Repeats(repeats))
    board = solver.empty_board
    for guess in solver.play(secret):
        assert allowed_in_hard_mode(guess, board) or not hard
        board = board.after(Clue(guess, marks(guess, secret, board.repeats)))
    assert board.is_won


@pytest.mark.parametrize("length", LENGTHS)
def test_every_length_has_a_list(length):
    assert {*map(len, shipped(length).words)} == {length}
    assert len(shipped(length).words) > 5000


def test_everyday_modern_words_are_likely():
    assert {"admin", "grift", "cyber", "intro", "emoji", "ramen"} <= set(Solver().answers)


def test_fewer_rows_leave_no_time_to_probe():
    solver = Solver(["batch", "catch", "hatch", "match"], ["climb"])
    guesses = [solver.suggest(Board(size=Size(rows=rows))).guess for rows in (1, 2)]
    assert guesses == ["batch", "climb"]


def test_a_solver_is_for_one_length():
    with pytest.raises(BadInput, match=r"Solver\(size=board.size\)"):
        Solver().suggest(parse("planet=BBBBBB"))


@pytest.mark.parametrize(
    ("clues", "explaining", "taken"),
    [
        ("crane=BYBBB", ("usual", "naive"), "usual"),
        ("geese=BBBGG", ("usual",), "usual"),
        ("geese=BYYGG", ("naive",), "naive"),
        ("llama=YYBBB", ("usual", "naive"), "usual"),
        ("fuzzy=BBYYB", ("usual", "naive"), "naive"),
        ("crane=GGGGY", (), "usual"),
    ],
)
def test_the_naive_rule_is_taken_only_when_it_is_needed(clues, explaining, taken):
    assert rules_explaining(parse(clues).clues) == explaining
    assert Solver().repeats_for(parse(clues)) == taken


def test_an_unknown_secret_is_told_from_a_conflict():
    with pytest.raises(UnknownSecret):
        Solver().suggest(parse("zzzzq=GGGGB"))


@given(
    st.lists(st.builds(Clue, *(st.text(each, min_size=4, max_size=4) for each in ("abc", "BYG")))),
    RULES,
)
def test_conflicts_agree_with_trying_every_secret(clues, repeats):
    for some in (clues[:1], clues[:2], clues[:3]):
        secrets = map("".join, product("abcz", repeat=4))
        exists = any(all(marks(c.word, s, repeats) == c.marks for c in some) for s in secrets)
        assert could_all_be_right(some, repeats) == exists


@given(st.lists(st.text("abcdefghijkl", min_size=11, max_size=11), min_size=2, max_size=9), RULES)
def test_honest_clues_never_conflict(words, repeats):
    secret, *guesses = words
    assert could_all_be_right([Clue(g, marks(g, secret, repeats)) for g in guesses], repeats)
