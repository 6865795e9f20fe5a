import csv

import pytest
from hypothesis import given

from solver import molek
from solver.molek.strategy import encode, successors
from solver.search import Status
from tests.solver.card_games import positions, replay

POSITIONS = positions(molek)


@pytest.fixture(scope="module")
def deals(shared):
    with (shared / "molek" / "deals.tsv").open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


@pytest.mark.parametrize("cheats", [True, False])
@given(POSITIONS)
def test_quick_moves_agree_with_the_rules(cheats, position):
    moves = [move for move in position.moves() if cheats or not position.is_cheat(move)]
    expected = {(position.play(move).is_won, encode(position.play(move))) for move in moves}
    found = {(cost == 0, state) for cost, state in successors(encode(position), cheats=cheats)}
    assert found == expected


def test_wins_are_nearly_the_shortest(deals):
    excess = 0
    for row in deals[:6]:
        position = molek.parse(row["board"])
        moves = molek.solve(position).moves
        assert replay(position, moves).is_won
        excess += len(moves) - int(row["fewest_moves"])
    assert 0 <= excess <= 3


def test_verdicts_without_cheats_are_exact(deals):
    for row in deals[:15]:
        position = molek.parse(row["board"])
        solution = molek.solve(position, cheats=False, quick=True)
        is_winnable = row["winnable_without_cheats"] == "yes"
        assert solution.status is (Status.SOLVED if is_winnable else Status.UNSOLVABLE)
        for move in solution.moves:
            assert not position.is_cheat(move)
            position = position.play(move)
        assert position.is_won == is_winnable


@pytest.mark.parametrize("cheats", [True, False])
def test_wins_from_the_middle_of_a_game(cheats):
    position = molek.parse("# TKDV098 - 76K! 9T0TVKDV09876 8D67!")
    assert replay(position, molek.solve(position, cheats=cheats).moves).is_won


def test_a_finished_game_is_solved_in_no_moves():
    solution = molek.solve(molek.parse("# # - TKDV09876 - #"))
    assert (solution.status, solution.moves) == (Status.SOLVED, ())


def test_a_board_of_stuck_cheats_is_lost():
    position = molek.parse("77889T! 77889T! 9900VT! 00VVDT! VDDDK6! KKK666!")
    assert molek.solve(position).status is Status.UNSOLVABLE
