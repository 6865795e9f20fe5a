import pytest

from bot.practice.exapunks import Table as ExapunksTable
from bot.practice.molek import Table as MolekTable
from bot.practice.shenzhen import Table as ShenzhenTable
from bot.practice.wordle import WordlePage
from tests.practice.sitting import Sitting

every_game = pytest.mark.parametrize("kind", [MolekTable, ShenzhenTable, ExapunksTable, WordlePage])


def started(kind, **setup):
    sitting = Sitting(kind, seed=4, secrets=["happy"], **setup)
    sitting.type(*"happy", "enter")
    return sitting


@every_game
def test_a_still_game_is_not_repainted(kind):
    sitting = started(kind)
    sitting.wait()
    revision = sitting.game.revision
    sitting.wait()
    assert sitting.game.revision == revision


@every_game
def test_repainting_only_the_changes_leaves_no_trace(kind):
    watched = started(kind)
    for frame in range(1, 61):
        watched.wait(0.04)
        if frame % 10 == 0:
            glanced = started(kind)
            glanced.wait(watched.now)
            assert (watched.look() == glanced.look()).all()


@every_game
@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_pictures_come_at_any_scale(kind, scale):
    sitting = started(kind)
    width, height = sitting.game.size
    assert sitting.look(scale).shape == (height * scale, width * scale, 3)


def test_whole_number_scales_are_crisp():
    sitting = started(MolekTable)
    sitting.wait()
    assert (sitting.look(2)[1::2, 1::2] == sitting.look()).all()
