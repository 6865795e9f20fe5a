import random

import pytest

from bot.practice.exapunks import Table as ExapunksTable
from bot.practice.game import Setup
from solver import exapunks
from tests.loop.stage import NEARLY_WON
from tests.practice.sitting import Sitting


def spot(pile, row=0):
    return (1098, 54) if pile == 9 else (95 + 134 * pile, 298 + 30 * row)


def play(sitting, position, move):
    row = max(len(position.piles[move.source]) - move.cards, 0)
    sitting.drag(spot(move.source, row), spot(move.target))
    sitting.wait()


def test_the_solvers_solution_wins_here_and_new_game_deals_again():
    sitting = Sitting(ExapunksTable, seed=1)
    sitting.wait()
    position = exapunks.parse(sitting.game.board)
    for move in exapunks.solve(position).moves:
        play(sitting, position, move)
        position = position.play(move)
        assert sitting.game.board == str(position)
    assert sitting.game.wins == 1
    sitting.click((1040, 720))
    assert (len(sitting.reported("deal")), sitting.reported("loss")) == (2, [])


def test_takes_just_the_moves_that_the_solver_thinks_legal():
    rng, position = random.Random(1), exapunks.parse(NEARLY_WON["exapunks"])
    sitting = Sitting(ExapunksTable, board=str(position))
    for _ in range(200):
        source = rng.choice([n for n, pile in enumerate(position.piles) if pile])
        move = exapunks.Move(source, rng.randrange(10), rng.randint(1, len(position.piles[source])))
        play(sitting, position, move)
        position = position.play(move) if move in position.moves() else position
        assert sitting.game.board == str(position)
    assert len(sitting.reported("move")) > 3


@pytest.mark.parametrize(
    ("board", "words"), [("C,D H", "nine columns"), ("# # # # # - - - -", "not a full deck")]
)
def test_a_bad_board_is_named(board, words):
    with pytest.raises(ValueError, match=words):
        ExapunksTable(Setup(board=board))
