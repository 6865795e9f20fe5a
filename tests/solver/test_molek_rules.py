import random

import pytest

from solver import molek
from solver.errors import IllegalMove, ImpossiblePosition
from solver.molek import Move, Position

MID_GAME = molek.parse("# TKDV098 - 76K! 9T0TVKDV09876 8D67!")


@pytest.mark.parametrize(
    ("move", "after"),
    [
        (Move(4, 1, 2), "# # - 76K! 9T0TVKDV098 8D67!"),
        (Move(5, 1), "# TKDV0987 - 76K! 9T0TVKDV09876 8D6"),
        (Move(3, 2), "# TKDV098 K 76 9T0TVKDV09876 8D67!"),
        (Move(1, 4), "# TKDV09 - 76K! 9T0TVKDV098768! 8D67!"),
        (Move(4, 2, 8), "# TKDV098 KDV09876 76K! 9T0TV 8D67!"),
    ],
)
def test_play(move, after):
    assert str(MID_GAME.play(move)) == after
    assert move in MID_GAME.moves()


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move(1, 1), "to another"),
        (Move(1, -1), "to another"),
        (Move(2, 1), "no cards free"),
        (Move(0, 2), "no cards free"),
        (Move(5, 2, 2), "one card free"),
        (Move(1, 0), "collapsed"),
        (Move(4, 5), "nothing goes on the cheated card"),
        (Move(1, 4, 2), "only one card can cheat"),
        (Move(3, 1), "only to where it fits"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(move, why):
    with pytest.raises(IllegalMove, match=why):
        MID_GAME.play(move)
    assert move not in MID_GAME.moves()


def test_a_column_collapses_when_it_is_uncovered_too():
    position = molek.parse("# # TKDV098766! TKDV0987 - -")
    assert str(position.play(Move(2, 3))) == "# # # # - -"


def test_a_finished_column_is_kept_until_settled():
    position = molek.parse("# # - TKDV09876 - #")
    assert not position.is_won
    assert position.settled().is_won
    assert position.moves() == []


def test_moves_in_words_and_json():
    assert MID_GAME.describe(Move(1, 2, 3)) == "Move 10 9 8 from column 2 to empty column 3"
    assert MID_GAME.describe(Move(1, 4)) == "Move 8 from column 2 onto the 6 in column 5 (cheat)"
    assert Move(0, 3, 2).as_json() == {"from": 1, "to": 4, "cards": 2}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (("#", "#", "#", "T6DV09876", "", ""), "five 6s, three Ks"),
        (("#", "#", "#", "TKDV09876", ""), "five columns"),
        (("#", "#", "#", "TK!DV09876", "", ""), "column 4"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(columns, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        Position(columns)


def test_a_deal_is_repeatable():
    assert molek.deal(random.Random(1)) == molek.deal(random.Random(1))
    assert {len(column) for column in molek.deal(random.Random(1)).columns} == {6}
