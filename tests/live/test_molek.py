"""The installed command against the outside stand-in, through a real display."""

import shutil
import time

import pytest

from bot.api import read_image
from bot.files import images
from tests.conftest import require
from tests.loop.stage import HOPELESS, NEARLY_WON

pytestmark = pytest.mark.usefixtures("shared")


def assert_wins(bot, table, wins=1):
    assert bot.finish() == 0, bot.events[-1]
    assert bot.events[-1]["wins"] == len(table.all("win")) == wins
    assert not table.all("illegal")


def frames(home, event):
    (run,) = (home / "runs").iterdir()
    return run / event["frame"]


@pytest.mark.parametrize(
    ("screen", "look"),
    [
        ((2560, 1440), "--scale 2 --at 320,180 --seed 3"),
        ((1600, 1000), "--scale 1.5 --at 61,45 --seed 4 --faces flicker"),
    ],
)
def test_wins_game_after_game(desk, screen, look):
    table = desk.open(*screen).table(*look.split(), "--board", NEARLY_WON["molek"])
    assert_wins(desk.charlatan("play", "molek", "--wins", 2), table, 2)
    assert len(table.all("deal")) == 1
    assert desk.stray_input() == 0


def test_wins_though_clicks_are_lost_and_the_game_is_slow(desk):
    table = desk.open().table("--lose-clicks", 0.05, "--fps", 20, "--deal", 0.5)
    # In the first game every loss may fall in the trial of the pace, where it is only a note.
    bot = desk.charlatan("play", "molek", "--wins", 2)
    assert_wins(bot, table, 2)
    assert table.all("click-lost")
    assert bot.all("incident")


def test_finishes_a_game_begun_with_a_card_in_hand(desk):
    table = desk.open().table("--board", NEARLY_WON["molek"])
    desk.click(100, 100)
    desk.click(700, 185)
    desk.point(500, 330)
    assert_wins(desk.charlatan("play", "molek", "--wins", 1), table)
    assert not table.all("deal")


def test_follows_the_window_as_it_moves_and_grows(desk):
    table = desk.open().table()
    bot = desk.charlatan("play", "molek", "--wins", 1)
    bot.wait_for("move", 3)
    desk.move_game(433, 291)
    board = bot.wait_for("move", 3)["board"]
    table.kill()  # the stand-in changes size only by starting again
    assert_wins(bot, desk.table("--board", board, "--scale", 1.5, "--at", "20,30"))


def test_waits_under_a_pop_up_without_clicking(desk, home):
    table = desk.open().table()
    bot = desk.charlatan("play", "molek", "--wins", 1)
    bot.wait_for("move", 3)
    pop_up = desk.pop_up(330, 120, 300, 200)
    incident = bot.wait_for("incident")
    desk.stray_input()  # the move under way when it opened
    time.sleep(3)
    assert desk.stray_input() == 0
    desk.close_pop_up(pop_up)
    assert_wins(bot, table)
    assert images.load(frames(home, incident)).shape[:2] == (540, 960), "the game's window alone"


def test_names_the_causes_when_the_game_ignores_everything(desk, home):
    desk.open().table("--lose-clicks", 1, "--board", NEARLY_WON["molek"])
    bot = desk.charlatan("play", "molek")
    assert bot.finish() == 1
    reason = bot.events[-1]["reason"]
    assert "focus" in reason and "administrator" not in reason, "that cure is for Windows"
    assert read_image(frames(home, bot.all("incident")[0])).board == NEARLY_WON["molek"]


def test_touches_nothing_while_part_of_the_board_is_off_screen(desk):
    table = desk.open(1280, 720).table()
    desk.move_game(200, 330)
    before = desk.pointer()
    bot = desk.charlatan("play", "molek", "--wins", 1)
    assert "off screen" in bot.wait_for("incident")["message"]
    assert desk.pointer() == before
    desk.move_game(200, 100)
    assert_wins(bot, table)


def test_abandons_a_position_that_cannot_be_won(desk):
    table = desk.open().table("--board", HOPELESS["molek"])
    bot = desk.charlatan("play", "molek", "--wins", 1)
    assert_wins(bot, table)
    assert len(bot.all("abandoned")) == len(table.all("deal")) == 1


def test_plays_on_a_second_monitor(desk):
    require(shutil.which("xrandr"), "xrandr")
    desk.open(2200, 800)
    desk.run("xrandr", "--setmonitor", "left", "1000/250x800/200+0+0", "screen")
    desk.run("xrandr", "--setmonitor", "right", "1200/300x700/180+1000+100", "none")
    table = desk.table("--at", "1100,150", "--board", NEARLY_WON["molek"])
    assert_wins(desk.charlatan("play", "molek", "--wins", 1), table)


def test_lets_go_for_the_user_and_then_goes_on(desk):
    table = desk.open().table()
    bot = desk.charlatan("play", "molek", "--wins", 1)
    bot.wait_for("move", 3)
    step = 0
    while not bot.all("paused"):
        desk.point(1100 + (step := step + 7) % 300, 700)
        time.sleep(0.01)
    where = desk.pointer()
    time.sleep(1)
    assert (desk.pointer(), desk.button_is_down()) == (where, False)
    assert_wins(bot, table)
    assert bot.all("resumed")


def test_resumes_from_the_right_count_after_a_kill(desk):
    table = desk.open().table("--board", NEARLY_WON["molek"])
    bot = desk.charlatan("play", "molek", "--wins", 2)
    bot.wait_for("win")
    bot.wait_for("move", 5)
    while not desk.button_is_down():
        time.sleep(0.001)
    bot.kill()
    assert_wins(desk.charlatan("play", "molek", "--resume"), table, 2)
    assert desk.charlatan("report").finish() == 0


def test_plays_on_with_a_corrupt_profile_and_nowhere_to_write(desk, home, capfd):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles/molek.default.json").write_text('{"version": 1, "gly')
    (home / "runs").write_text("a file where the folder should be")
    table = desk.open().table("--board", NEARLY_WON["molek"])
    assert_wins(desk.charlatan("play", "molek", "--wins", 1), table)
    said = capfd.readouterr().err
    assert all(words in said for words in ("is corrupt", "cannot write", "screen awake"))


def test_calibrates_from_the_screen_and_plays_after_the_window_has_changed(desk, home):
    first = desk.open().table("--scale", 1.5)
    calibration = desk.charlatan("calibrate", "molek", "--profile", "desk")
    assert calibration.finish() == 0
    first.kill()
    table = desk.table("--at", "500,300", "--board", NEARLY_WON["molek"])
    assert_wins(desk.charlatan("play", "molek", "--wins", 1, "--profile", "desk"), table)


def test_a_dry_run_touches_nothing(desk, home):
    desk.open().table()
    before = desk.pointer()
    bot = desk.charlatan("play", "molek", "--dry-run")
    assert bot.finish() == 0
    assert len(bot.all("plan")[0]["steps"]) > 25
    assert desk.pointer() == before
    assert not (home / "runs").exists()
