"""The SHENZHEN I/O stand-in, and MOLEK-SYNTEZ in art that the bot has never seen."""

import sys

from tests.live.test_molek import assert_wins
from tests.loop.stage import NEARLY_WON


def test_wins_shenzhen_on_a_table_that_clears_itself(desk, shared):
    flags = ["--deal", 0.5, "--fly", 0.1, "--win-count", 98]
    table = desk.open().start(sys.executable, "-B", shared / "shenzhen/table.py", *flags)
    table.wait_for("ready")
    assert_wins(desk.charlatan("play", "shenzhen", "--total", 100), table, 2)
    assert table.all("win")[-1]["wins"] == 100


def test_wins_in_other_art_after_one_calibration(desk, shared):
    look = [shared / "molek/redrawn.py", shared / "molek/looks/baize.json", "--deal", 0.5]
    table = desk.open().start(sys.executable, "-B", *look)
    table.wait_for("ready")
    desk.point(1500, 900)
    desk.run(sys.executable, "-m", "bot", "calibrate", "molek")
    assert_wins(desk.charlatan("play", "molek", "--wins", 2), table, 2)


def test_learns_the_way_past_a_win_screen_from_a_real_click(desk, shared):
    flags = ["winscreen", "--board", NEARLY_WON["molek"], "--deal", 0.5, "--at", "100,50"]
    table = desk.open().start(
        sys.executable, "-B", shared / "molek/quirks.py", *flags, "--scale", 1
    )
    table.wait_for("ready")
    bot = desk.charlatan("play", "molek", "--wins", 3)
    assert bot.wait_for("paused")["cause"] == "teach"
    desk.click(800, 140)
    assert_wins(bot, table, 3)
    assert [each["cause"] for each in bot.all("paused")].count("teach") == 1
