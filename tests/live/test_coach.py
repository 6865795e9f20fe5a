"""A hand that does as `charlatan coach` says, with moves of its own between, on the stand-ins."""

import shutil
import signal
from contextlib import redirect_stdout

import pytest

from templates.geometry import Box
from tests.conftest import require
from tests.loop.stage import NEARLY_WON

SHENZHEN = "rD,r8,g8,r9 rD,b9,bD g9,b8,bD rD,bD rD,bD - - - / - - # / r7 g7 b7"
TABLES = {
    "molek": (NEARLY_WON["molek"], Box(650, 177, 71, 95), Box(486, 209, 71, 95), "TKDV96!"),
    "shenzhen": (SHENZHEN, Box(569, 315, 120, 230), Box(265, 20, 120, 230), "/ - bD #"),
}
"""A position, what the hand takes and where it puts it unasked, and what the board then shows."""


@pytest.fixture
def watched(desk, shared):
    """Gives the hand, and a function that says how many presses anybody has made."""
    from Xlib.display import Display

    from bot.desktop.x11 import listening
    from tests.live.by_hand import Hand

    desk.open()
    with redirect_stdout(None):
        presses = desk.enter_context(listening.recorded(Display(desk.env["DISPLAY"])))
    return Hand(desk), lambda: len(presses().presses)


def stop(coach):
    coach.process.send_signal(signal.SIGINT)
    assert coach.finish() == 130
    assert {event["event"] for event in coach.events} == {"hint"}


@pytest.mark.parametrize("game", TABLES)
def test_the_hints_win_a_card_game(desk, watched, game):
    (hand, count_presses), (board, take, put, shown) = watched, TABLES[game]
    hand.drags = game == "shenzhen"
    table = desk.table("--board", board, game=game)
    coach = desk.charlatan("coach", game)
    assert coach.wait_for("hint")["board"] == board
    hand.click((20, 500))  # which gives the window the focus
    hand.carry(take, put)
    hint = coach.wait_for("hint")
    assert shown in hint["board"]
    moves = 1 + hint["moves_left"]
    for left in reversed(range(hint["moves_left"])):
        hand.carry(hint["take"], hint.get("put"))
        hint = coach.wait_for("hint")
        assert (hint["status"], hint["moves_left"]) == ("solved", left)
    assert table.wait_for("win")["moves"] == moves
    stop(coach)
    assert (len(coach.events), hint["move"]) == (moves + 1, None)
    assert (count_presses(), desk.stray_input()) == (len(hand.presses), 0)
    assert not table.all("illegal")


def test_the_hints_win_a_wordle(desk, watched, tmp_path):
    require(shutil.which("chromium"), "Chromium")
    hand, count_presses = watched
    (answers := tmp_path / "answers.txt").write_text("plumb")
    server = desk.page(tmp_path / "browser", "--answers", answers)
    coach = desk.charlatan("coach", "wordle")
    assert coach.wait_for("hint")["board"] == ""
    hand.click((200, 500))
    played = ["clump"]
    while played[-1]:
        hand.guess(played[-1])
        played.append((hint := coach.wait_for("hint"))["guess"])
    assert (hint["board"].endswith("plumb=GGGGG"), hint["left"]) == (True, 1)
    stop(coach)
    assert [win["guesses"] for win in server.all("win")] == [played[:-1]]
    assert (count_presses(), desk.stray_input(), server.all("refused")) == (1, 0, [])
