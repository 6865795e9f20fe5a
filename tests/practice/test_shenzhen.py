import random

import pytest

from bot.practice.game import Setup
from bot.practice.shenzhen import Table as ShenzhenTable
from solver import shenzhen
from solver.shenzhen import Collect, Place, Shift
from tests.practice.sitting import Sitting

DRAGONS_LEFT = "rD - - - rD,bD bD rD bD / rD bD # / g9 r9 b9"
NUMBERS_LEFT = "r7,r8 b9 g9 r9 - - - - / # # # / g8 r6 b8"
BUTTONS = {"r": (548, 59), "g": (548, 142), "b": (548, 225)}
NEW_GAME = (1175, 835)


def spot(place, row=0):
    """From the real game's figures, less the corner of the table on a 1920 x 1080 screen."""
    x, y = {"column": (403, 390), "cell": (403, 126), "foundation": (1163, 126)}[place.kind]
    return x - 340 + 152 * place.index + 60, y - 100 + 31 * row + 15


def column(index, row=0):
    return spot(Place("column", index), row)


def play(sitting, move):
    if isinstance(move, Collect):
        sitting.click(BUTTONS[move.suit])
    else:
        pile = sitting.game.board.split()[move.source.index].split(",")
        row = len(pile) - move.cards if move.source.kind == "column" else 0
        sitting.drag(spot(move.source, row), spot(move.target))
    sitting.wait()


@pytest.mark.parametrize("seed", range(3))
def test_the_solvers_solutions_win_here(seed):
    sitting = Sitting(ShenzhenTable, seed=seed)
    position = shenzhen.parse(sitting.game.board)
    moves = shenzhen.solve(position, quick=True).moves
    sitting.wait()
    for move in moves:
        play(sitting, move)
        position = position.play(move)
        assert sitting.game.board == str(position)
    assert sitting.reported("win") == [{"wins": 1, "moves": len(moves)}]
    assert not sitting.reported("illegal")


@pytest.mark.parametrize("seed", range(3))
def test_the_table_and_the_solver_agree_on_random_drags(seed):
    rng = random.Random(seed)
    sitting = Sitting(ShenzhenTable, seed=seed)
    position = shenzhen.parse(sitting.game.board).settled()
    sitting.wait()
    sources = [Place("column", i) for i in range(8)] + [Place("cell", i) for i in range(3)]
    targets = sources + [Place("foundation", i) for i in range(3)]
    for _ in range(100):
        move = Shift(rng.choice(sources), rng.choice(targets))
        play(sitting, move)
        if move in position.moves():
            position = position.play(move)
        assert sitting.game.board == str(position)


def test_a_button_needs_a_held_press():
    sitting = Sitting(ShenzhenTable, board=DRAGONS_LEFT)
    sitting.click(BUTTONS["b"], hold=0)
    sitting.wait()
    assert sitting.game.board == DRAGONS_LEFT
    play(sitting, Collect("b"))
    assert sitting.game.board == "rD - - - rD - rD - / rD # # / g9 r9 b9"


def test_a_button_needs_all_four_dragons_exposed():
    sitting = Sitting(ShenzhenTable, board=DRAGONS_LEFT)
    play(sitting, Collect("r"))
    assert sitting.reported("illegal")
    assert sitting.game.board == DRAGONS_LEFT


def test_a_card_need_only_overlap_its_target():
    sitting = Sitting(ShenzhenTable, board=DRAGONS_LEFT)
    x, y = column(2, row=9)
    sitting.drag(column(0), (x + 70, y))
    assert sitting.game.board.startswith("- - rD -")


def test_a_refused_drop_glides_back():
    sitting = Sitting(ShenzhenTable, board=DRAGONS_LEFT)
    before = sitting.look()
    sitting.drag(column(0), column(5))
    assert (sitting.look() != before).any()
    sitting.wait()
    assert (sitting.look() == before).all()
    assert sitting.reported("illegal")


def test_input_is_ignored_while_cards_go_up():
    sitting = Sitting(ShenzhenTable, board=NUMBERS_LEFT)
    sitting.drag(column(0, row=1), column(7))
    sitting.wait(0.2)
    sitting.drag(column(3), column(6))
    sitting.click(NEW_GAME)
    sitting.wait()
    assert [event for event, _ in sitting.events] == ["deal", "move", "win"]


def test_the_cards_leave_the_table_after_a_win():
    sitting = Sitting(ShenzhenTable, board=NUMBERS_LEFT)
    sitting.drag(column(0, row=1), column(7))
    while not sitting.reported("win"):
        sitting.wait(0.05)
    paper = [(sitting.look().min(axis=2) > 170).mean()]
    sitting.wait()
    paper.append((sitting.look().min(axis=2) > 170).mean())
    assert paper[0] > 0.05 > 0.005 > paper[1]
    sitting.click(NEW_GAME)
    sitting.wait()
    assert (sitting.look().min(axis=2) > 170).mean() > 0.2


def test_both_presses_and_drags_get_lost():
    sitting = Sitting(ShenzhenTable, board=DRAGONS_LEFT, seed=0, lose_input=0.5)
    place = 0
    for _ in range(30):
        sitting.drag(column(place), column(1 - place))
        sitting.wait()
        place = sitting.game.board.split().index("rD")
    lost = [fields["input"] for fields in sitting.reported("input-lost")]
    assert set(lost) == {"press", "drag"}
    assert len(lost) + len(sitting.reported("move")) == 30


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("r1 r2", "8 columns, not 2"),
        ("r1 / r2", "columns / cells / foundations"),
        (DRAGONS_LEFT.replace("g9", "gD"), "'gD' is not a card that foundation 1"),
        (DRAGONS_LEFT.replace("rD,bD", "rD,#"), "'#' is not a card that column 5"),
        (DRAGONS_LEFT.replace("g9", "g8"), "0 of g9 instead of 1"),
        (DRAGONS_LEFT.replace("bD #", "# #"), "more cells are marked #"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, cause):
    with pytest.raises(ValueError, match=cause):
        ShenzhenTable(Setup(board=board))
