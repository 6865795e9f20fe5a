import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import shenzhen
from solver.search import Meter, Status, sweep
from solver.shenzhen import Automatic
from solver.shenzhen.strategy import QUICK, LenientGame, encode, successors
from tests.loop.stage import HOPELESS
from tests.solver.card_games import positions, replay

POSITIONS = positions(shenzhen)


@pytest.fixture(scope="module")
def deals(shared):
    text = (shared / "shenzhen" / "deals.txt").read_text()
    return [shenzhen.parse(entry) for _, entry in shenzhen.split(text)]


@given(POSITIONS, st.sampled_from([Automatic.USUAL, Automatic.EAGER, Automatic.ALWAYS]))
def test_quick_moves_agree_with_the_rules(position, rule):
    position = position.settled(rule)
    state = encode(position)
    afters = [position.play(move, rule) for move in position.moves(rule)]
    expected = {(after.is_won, encode(after)) for after in afters}
    found = {(cost == 0, after) for cost, after in successors(state, automatic=rule)}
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


@pytest.mark.parametrize("rule", Automatic)
def test_a_plan_is_legal_and_short_under_each_rule(rule):
    position = shenzhen.deal(random.Random(3))
    moves = shenzhen.solve(position, automatic=rule, quick=True).moves
    for move in moves:
        assert position.describe(move, rule)
        position = position.play(move, rule)
        assert shenzhen.parse(str(position)) == position
    assert position.is_won
    assert len([move for move in moves if move.as_json().get("to") != "foundation"]) <= 26


def test_a_budget_ends_the_search_without_a_verdict():
    solution = shenzhen.solve(shenzhen.deal(random.Random(3)), budget=50)
    assert (solution.status, solution.examined) == (Status.GAVE_UP, 50)


def test_a_deal_with_a_million_positions_is_proven_lost_by_far_fewer(shared):
    deal = shenzhen.parse((shared / "inputs" / "shenzhen-lost-deal.txt").read_text())
    assert shenzhen.solve(deal, quick=True, budget=50_000).status is Status.UNSOLVABLE


def is_lost_leniently(position):
    return LenientGame().is_lost(encode(position), lambda: True)


@given(POSITIONS)
def test_the_lenient_game_never_calls_a_winnable_position_lost(position):
    if is_lost_leniently(position):
        found = sweep(
            encode(position), successors, lambda *_: False, Meter(QUICK.within(500), None)
        )
        assert found.status is not Status.SOLVED


def test_the_lenient_game_knows_a_dead_end_but_claims_nothing_when_stopped():
    position = shenzhen.parse(HOPELESS["shenzhen"])
    assert is_lost_leniently(position)
    assert not LenientGame().is_lost(encode(position), lambda: False)
