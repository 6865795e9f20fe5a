import random

import pytest

from bot.practice.game import Setup
from bot.practice.molek import Table as MolekTable
from solver import molek
from solver.errors import IllegalMove
from tests.practice.sitting import Sitting

MIDGAME = "# TKDV098 - 76K! 9T0TVKDV09876 8D67!"
ONE_MOVE_LEFT = "# # # TKDV0 9876 -"
NEW_GAME = (480, 516)


def card(column, row):
    return 275 + 82 * column, 153 + 16 * row


def play(sitting, move):
    source = sitting.game.board.split()[move.source].rstrip("!")
    sitting.click(card(move.source, len(source) - move.cards))
    sitting.click(card(move.target, 3))
    sitting.wait()


@pytest.mark.parametrize("seed", range(3))
def test_the_solvers_solutions_win_here(seed):
    sitting = Sitting(MolekTable, seed=seed)
    sitting.wait()
    position = molek.parse(sitting.game.board)
    moves = molek.solve(position, quick=True).moves
    for move in moves:
        play(sitting, move)
        position = position.play(move)
        assert sitting.game.board == str(position)
    assert sitting.reported("win") == [{"wins": 1, "moves": len(moves)}]
    assert not sitting.reported("illegal")


def test_the_table_and_the_solver_agree_on_random_moves():
    rng = random.Random(0)
    for seed in range(20):
        position = molek.deal(random.Random(seed))
        for _ in range(30):
            move = molek.Move(*rng.sample(range(6), 2), cards=rng.choice([1, 1, 1, 2]))
            if move.cards > len(position.columns[move.source].rstrip("!")):
                continue
            sitting = Sitting(MolekTable, board=str(position))
            play(sitting, move)
            try:
                position = position.play(move)
            except IllegalMove:
                assert sitting.reported("illegal")
            assert sitting.game.board == str(position)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (molek.Move(1, 0), "collapsed"),
        (molek.Move(4, 5), "nothing goes on a cheated card"),
        (molek.Move(3, 1), "only to a legal place"),
        (molek.Move(1, 4, cards=2), "single card"),
    ],
)
def test_an_illegal_move_goes_back(move, reason):
    sitting = Sitting(MolekTable, board=MIDGAME)
    play(sitting, move)
    assert reason in sitting.reported("illegal")[0]["reason"]
    assert sitting.game.board == MIDGAME


def test_lifting_a_cheated_card_can_collapse_the_column_under_it():
    sitting = Sitting(MolekTable, board="# # TKDV09876T! KDV09876 - -")
    play(sitting, molek.Move(2, 4))
    play(sitting, molek.Move(3, 4, cards=8))
    assert sitting.game.wins == 1


def test_a_drag_is_not_a_move():
    sitting = Sitting(MolekTable, board=ONE_MOVE_LEFT)
    sitting.drag(card(4, 0), card(3, 5))
    sitting.wait()
    assert sitting.game.board == ONE_MOVE_LEFT


def test_clicks_are_ignored_during_the_deal():
    sitting = Sitting(MolekTable, seed=1)
    sitting.click(NEW_GAME)
    assert len(sitting.reported("deal")) == 1


def test_a_new_game_is_a_loss_only_before_the_win():
    sitting = Sitting(MolekTable, board=ONE_MOVE_LEFT)
    play(sitting, molek.Move(4, 3, cards=4))
    for _ in range(2):
        sitting.click(NEW_GAME)
        sitting.wait()
    assert [event for event, _ in sitting.events] == ["deal", "move", "win", "deal", "loss", "deal"]


def test_lost_clicks_do_nothing():
    sitting = Sitting(MolekTable, board=ONE_MOVE_LEFT, lose_input=1)
    play(sitting, molek.Move(4, 3, cards=4))
    assert len(sitting.reported("input-lost")) == 2
    assert sitting.game.board == ONE_MOVE_LEFT


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("", "6 columns, not 0"),
        ("# # # TKDV0 987X -", "'987X'"),
        ("# # # TKDV0 98!76 -", "'98!76'"),
        ("# # # TKDV0 9866 -", "5 of 6 instead of 4, 3 of 7 instead of 4"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, cause):
    with pytest.raises(ValueError, match=cause):
        MolekTable(Setup(board=board))
