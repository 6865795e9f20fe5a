import pytest
from hypothesis import given

from solver import shenzhen
from solver.search import Status
from solver.shenzhen.strategy import encode, successors
from tests.solver.card_games import positions, replay

POSITIONS = positions(shenzhen)


@pytest.fixture(scope="module")
def deals(shared):
    text = (shared / "shenzhen" / "deals.txt").read_text()
    return [shenzhen.parse(entry) for _, entry in shenzhen.split(text)]


@given(POSITIONS)
def test_quick_moves_agree_with_the_rules(position):
    state = encode(position)
    expected = {(after.is_won, encode(after)) for after in map(position.play, position.moves())}
    found = {(cost == 0, after) for cost, after in successors(state)}
    # A move between two cells changes nothing that matters.
    assert found - {(False, state)} == expected - {(False, state)}


def test_wins_are_short(deals):
    wins = [shenzhen.solve(position, quick=True).moves for position in deals[:8]]
    assert all(replay(*game).is_won for game in zip(deals, wins, strict=False))
    assert sum(map(len, wins)) <= 24 * len(wins)


def test_a_lost_deal_is_proven_lost(deals):
    assert shenzhen.solve(deals[49]).status is Status.UNSOLVABLE


def test_wins_from_the_middle_of_a_game():
    columns = "r6,rD b6,rD r9,b8,g7 b7,g9 r8,b9,rD g8,r7 gD,gD,gD,gD -"
    position = shenzhen.parse(f"{columns} / - rD # / r5 g6 b5")
    assert replay(position, shenzhen.solve(position).moves).is_won


def test_a_game_that_finishes_itself_is_solved_in_no_moves():
    solution = shenzhen.solve(shenzhen.parse("r9,g8 g9 - - - - - - / # # # / r8 g7 b9"))
    assert (solution.status, solution.moves) == (Status.SOLVED, ())
