"""The command beside other windows, and under signals and hangs, on a real display."""

import shutil
import signal
import subprocess
import sys
import time
from bisect import bisect

import pytest

from tests.conftest import SHARED, require
from tests.loop.stage import NEARLY_WON

pytestmark = pytest.mark.usefixtures("shared")

HANGING_CAPTURE = """
import threading, mss, bot.cli
grab, left = mss.MSS.grab, iter(range(8))
def hang(*arguments):
    if next(left, None) is None:
        print('{"event": "hung"}', flush=True)
        threading.Event().wait()
    return grab(*arguments)
mss.MSS.grab = hang
bot.cli.main()
"""


def assert_wins(bot, table, wins=1):
    assert bot.finish() == 0, bot.events[-1]
    assert bot.events[-1]["wins"] == len(table.all("win")) == wins
    assert not table.all("illegal")


def viewer(desk, tmp_path, board):
    """A picture of this board, at the top left of the screen."""
    picture = tmp_path / "picture.png"
    table = [sys.executable, "-B", SHARED / "molek/table.py"]
    subprocess.run([*table, "--board", board, "--save", picture], check=True)
    return desk.intruder("--picture", picture, "--at", "10,10")


def test_a_won_picture_beside_the_covered_game_is_no_win(desk, tmp_path):
    table = desk.open(2000, 700).table("--at", "1000,50", "--board", NEARLY_WON["molek"])
    picture = viewer(desk, tmp_path, "# # # # - -")
    bot = desk.charlatan("play", "molek", "--wins", 1, "--pace", 100)
    bot.wait_for("move")
    pop_up = desk.pop_up(1100, 100, 800, 450)
    bot.wait_for("paused")
    assert not bot.all("win")
    desk.close_pop_up(pop_up)
    assert_wins(bot, table)
    assert not picture.all("press")


def test_leaves_a_picture_of_a_deal_after_one_move(desk, tmp_path):
    require(shutil.which("openbox"), "openbox")
    desk.open(2000, 700).manage_windows()
    table = desk.table("--at", "1000,50", "--board", NEARLY_WON["molek"])
    picture = viewer(desk, tmp_path, NEARLY_WON["molek"])
    bot = desk.charlatan("play", "molek", "--wins", 1)
    assert_wins(bot, table)
    assert "2 boards" in bot.all("note")[0]["message"]
    assert len(picture.all("press")) <= 3, "a click for the focus, and one move"


def test_does_not_press_on_a_dark_window_over_new_game(desk):
    table = desk.open().table("--board", "# # # # - -")
    dark = desk.intruder("--at", "380,495", "--size", "220x45")
    bot = desk.charlatan("play", "molek")
    assert "NEW GAME" in bot.wait_for("paused")["reason"]
    assert not dark.all("press")
    dark.kill()
    table.wait_for("deal")


def test_lets_a_lingering_table_count_each_win_before_new_game(desk):
    flags = "--automatic", "shy", "--linger", 3, "--board", NEARLY_WON["shenzhen"]
    table = desk.open().table(*flags, game="shenzhen")
    bot = desk.charlatan("play", "shenzhen", "--wins", 2)
    bot.wait_for("win")
    table.wait_for("deal")
    assert len(table.all("win")) == 1


def test_plays_to_the_count_that_the_table_shows(desk):
    table = desk.open().table("--win-count", 99, "--board", NEARLY_WON["molek"])
    bot = desk.charlatan("play", "molek", "--total", 100)
    assert_wins(bot, table)
    assert [event["win_count"] for event in bot.all("counter")] == [99, 100]


def test_queues_no_move_for_a_frozen_table(desk):
    table = desk.open().table("--board", NEARLY_WON["molek"])
    bot = desk.charlatan("play", "molek", "--wins", 1, "--pace", 60)
    bot.wait_for("move")
    table.process.send_signal(signal.SIGSTOP)
    assert bot.wait_for("paused")["cause"] == "frozen"
    time.sleep(1)
    table.process.send_signal(signal.SIGCONT)
    assert_wins(bot, table)


@pytest.mark.parametrize("manager", [False, True], ids=["bare", "managed"])
def test_sends_no_key_to_a_window_that_takes_the_focus(desk, tmp_path, manager):
    require(shutil.which("chromium") and shutil.which("openbox"), "Chromium and openbox")
    desk.open()
    if manager:
        desk.manage_windows()
    server = desk.page(tmp_path / "browser")
    thief = desk.intruder("--at", "1150,50")
    window = desk.window_at(1200, 100)
    bot = desk.charlatan("play", "wordle")
    bot.wait_for("game")
    thefts = []
    while not server.all("win") and bot.process.poll() is None and len(thefts) < 6:
        time.sleep(0.9)
        thefts.append(time.time() - 0.001)  # the thief rounds its times
        desk.give_focus(window)
    assert_wins(bot, server)
    # Checking the focus and sending a key are two calls, so a theft can catch one key between them.
    caught_by = [bisect(thefts, key["time"]) for key in thief.all("key")]
    assert len(set(caught_by) - {0}) == len(caught_by)


def test_keeps_a_wordle_win_that_a_pop_up_hid_until_the_dialog_came(desk, tmp_path):
    require(shutil.which("chromium"), "Chromium")
    server = desk.open().page(tmp_path / "browser")
    bot = desk.charlatan("play", "wordle")
    server.wait_for("win")
    pop_up = desk.pop_up(300, 200, 480, 450)
    time.sleep(5)
    assert not bot.all("win")
    desk.close_pop_up(pop_up)
    assert_wins(bot, server)


@pytest.mark.parametrize("how", ["corner", "SIGINT", "SIGTERM", "SIGHUP"])
def test_stops_in_the_middle_of_a_press_with_no_button_down(desk, how):
    desk.open().table()
    bot = desk.charlatan("play", "molek", "--pace", 400)
    bot.wait_for("game")
    while not desk.button_is_down():
        time.sleep(0.01)
    desk.point(0, 0) if how == "corner" else bot.process.send_signal(getattr(signal, how))
    assert bot.finish() == 130
    assert bot.events[-1]["event"] == "end"
    assert not desk.button_is_down()


def test_the_corner_stops_a_run_whose_capture_never_returns(desk):
    desk.open().table()
    bot = desk.start(sys.executable, "-c", HANGING_CAPTURE, "play", "molek", "--json")
    bot.wait_for("hung")
    desk.point(0, 0)
    assert bot.finish() == 130
    assert not desk.button_is_down()


def test_ends_with_a_message_when_the_display_does(desk):
    desk.open().table()
    bot = desk.charlatan("play", "molek")
    bot.wait_for("move")
    desk.server.kill()
    assert bot.finish() == 1
    assert "display has gone" in bot.events[-1]["reason"]


@pytest.mark.parametrize("claims", [0, 1])
def test_the_soak_passes_only_if_the_counts_agree(desk, claims):
    table = f"{sys.executable} -B {SHARED}/molek/table.py --board '{NEARLY_WON['molek']}'"
    extra = 'echo \'{\\"event\\": \\"win\\"}\'; ' * claims
    command = f'sh -c "{extra}exec {table}"'
    soak = desk.open().charlatan("soak", "molek", "--wins", 1, "--calm", 3600, "--table", command)
    status, (figures,) = soak.finish(), soak.events
    assert (status, figures["bot_wins"], figures["game_wins"]) == (claims, 1, 1 + claims)


def test_a_soak_with_troubles_counts_its_win_and_sends_no_input_astray(desk):
    table = f"{sys.executable} -B {SHARED}/molek/table.py"
    soak = desk.open().charlatan("soak", "molek", "--wins", 1, "--calm", 1, "--table", table)
    soak.finish()
    (figures,) = soak.events
    assert figures["troubles"]
    assert (figures["status"], figures["bot_wins"], figures["game_wins"]) == (0, 1, 1)
    assert (figures["stray_inputs"], figures["left_held"]) == (0, 0)
