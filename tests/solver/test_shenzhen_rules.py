import random

import pytest

from solver import shenzhen
from solver.errors import IllegalMove, ImpossiblePosition
from solver.shenzhen import Collect, Place, Shift

COLUMNS = "r6,rD b6,rD r9,b8,g7 b7,g9 r8,b9,rD g8,r7 gD,gD,gD,gD -"
MID_GAME = shenzhen.parse(f"{COLUMNS} / - rD # / r5 g6 b5")


def column(number):
    return Place("column", number - 1)


def cell(number):
    return Place("cell", number - 1)


def foundation(number):
    return Place("foundation", number - 1)


@pytest.mark.parametrize(
    ("move", "after", "words"),
    [
        (
            Shift(column(3), column(4), 2),
            "r6,rD b6,rD r9 b7,g9,b8,g7 r8,b9,rD g8,r7 gD,gD,gD,gD - / - rD # / r5 g6 b5",
            "Move the black 8 and the one card on it from column 3 onto the green 9 in column 4",
        ),
        (
            Shift(column(1), cell(1)),
            "- b6,rD r9,b8,g7 b7,g9 r8,b9,rD g8,r7 gD,gD,gD,gD - / rD rD # / r6 g6 b5",
            "Move the red dragon from column 1 to empty cell 1",
        ),
        (
            Shift(column(3), foundation(2)),
            "r6,rD b6,rD r9,b8 b7,g9 r8,b9,rD g8,r7 gD,gD,gD,gD - / - rD # / r5 g7 b5",
            "Move the green 7 from column 3 to its foundation",
        ),
        (
            Collect("r"),
            "- - r9,b8 b7,g9 r8,b9 g8 gD,gD,gD,gD - / # - # / r7 g7 b6",
            "Press the button to collect the red dragons",
        ),
    ],
)
def test_play(move, after, words):
    assert str(MID_GAME.play(move)) == after
    assert MID_GAME.describe(move) == words
    assert move in MID_GAME.moves()


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Shift(foundation(1), column(8)), "from a column or a cell"),
        (Shift(cell(3), column(8)), "no cards free"),
        (Shift(column(7), column(8), 2), "one card free"),
        (Shift(column(1), column(2)), "does not go on"),
        (Shift(column(6), column(4), 2), "green 8 does not go on the green 9"),
        (Shift(column(6), cell(1), 2), "one card at a time"),
        (Shift(column(6), cell(3)), "is taken"),
        (Shift(column(6), foundation(1)), "not next"),
        (Collect("g"), "all four"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(move, why):
    with pytest.raises(IllegalMove, match=why):
        MID_GAME.play(move)
    assert move not in MID_GAME.moves()


def test_a_dragon_button_needs_a_cell():
    position = shenzhen.parse("rD rD rD rD gD,gD,gD bD,bD - - / gD bD bD / r9 g9 b9")
    with pytest.raises(IllegalMove, match="needs a cell"):
        position.play(Collect("r"))


def test_the_game_sends_up_the_flower_ones_and_twos_but_no_early_three():
    rest = "r3,r4,r5,r6,r7,r8,r9,b1,b2,b3,b4,b5,b6,b7,b8,b9 g4,g5,g6,g7,g8,g9 - - - -"
    position = shenzhen.parse(f"g3,g2,g1,FL r2 {rest} / # # # / - r1 -")
    assert str(position.settled()) == f"g3 - {rest} / # # # / g2 r2 -"


def test_a_win_needs_the_dragons_too():
    position = shenzhen.parse("rD rD rD - - - - - / # rD # / r9 g9 b9")
    assert not position.is_won
    assert position.play(Collect("r")).is_won


def test_moves_as_json():
    assert Shift(column(2), cell(1)).as_json() == {"from": 2, "to": "cell1", "cards": 1}
    assert Shift(cell(3), foundation(2)).as_json() == {
        "from": "cell3",
        "to": "foundation",
        "cards": 1,
    }
    assert Collect("r").as_json() == {"dragons": "r"}


@pytest.mark.parametrize(
    ("top_row", "cause"),
    [
        ("- rD # / r6 g6 b4", "two r6s, no b5s"),
        ("- - # / r5 g6 b5", "three rDs"),
        ("- rD - / r5 g6 b5", "no bDs"),
        ("# rD # / r5 g6 b5", "two cells marked #"),
        ("- rD # / r5 g6 bD", "only numbers"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(top_row, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        shenzhen.parse(f"{COLUMNS} / {top_row}")


def test_drawing():
    assert MID_GAME.draw().splitlines()[:4] == [
        "-   rD  #       FL  r5  g6  b5",
        "",
        "r6  b6  r9  b7  r8  g8  gD  -",
        "rD  rD  b8  g9  b9  r7  gD",
    ]


def test_a_deal_is_repeatable():
    assert shenzhen.deal(random.Random(1)) == shenzhen.deal(random.Random(1))
    assert {len(column) for column in shenzhen.deal(random.Random(1)).columns} == {5}
