import json
import signal
import sys
import time
from zipfile import ZipFile, is_zipfile

import pytest
from PIL import Image

from bot.app import preferences
from calibration import store
from calibration.hints import RANKS, target_of
from calibration.skin import NEW_GAME
from templates.geometry import Box, Point
from tests.app.conftest import Player
from tests.loop.stage import NEARLY_WON
from tests.screenshots import saved

QUICK = ("--deal", "0.3", "--collapse", "0.1", "--fps", "30")
FULL_SCREEN = ("--scale", "2", *QUICK)
EASY_DEAL = "TKDV09 TKDV09 TKDV09 TKDV09 876876 876876"
BOARD_BUTTONS_AND_COUNTER = Box(0, 280, 1500, 800)


def test_enter_plays_a_hidden_full_screen_game_to_the_achievement(screen, shared, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened')
    browser.chmod(0o755)
    screen.env["BROWSER"] = str(browser)
    player = Player(screen)
    player.see("No game in sight")
    player.photograph("no-game")
    table = screen.table(*FULL_SCREEN, "--win-count", "98", "--board", NEARLY_WON["molek"])
    screen.run("xdotool", "search", "--name", "Charlatan", "windowraise", "%@")
    screen.point(*map(int, player.see("Start").centre))
    time.sleep(0.5)
    player.press("Return")

    player.see("99 of 100 wins")
    player.photograph("strip")
    assert not player.shown["window"]
    assert not Box.overlaps(Box(*player.shown["strip"]), BOARD_BUTTONS_AND_COUNTER)
    player.see("Done")
    player.see("the game counts 100")
    player.photograph("done")
    assert len(table.all("win")) == 2
    assert len(player.app.all("bell")) == 1
    player.click("Open the report")
    player.see("Opened")
    assert (tmp_path / "opened").read_text().strip().endswith("report.html")
    player.click("OK")
    player.see("already earned")


@pytest.mark.parametrize("screen", ["1366 768"], indirect=True)
def test_on_a_small_screen_it_looks_behind_its_own_window(screen, shared):
    screen.manage_windows()
    player = Player(screen)
    player.see("No game in sight")
    table = screen.table(*QUICK, "--at", "200,110", "--board", NEARLY_WON["molek"])
    screen.run("xdotool", "search", "--name", "^Charlatan$", "windowactivate", "--sync")
    player.see("Ready to play")
    player.see("The achievement for a win without cheating")
    assert Box.overlaps(Box(*player.shown["window"]), Box(200, 110, 960, 540))
    player.photograph("small-home")
    player.press("alt+w")
    player.type("25")
    player.see("[25]")
    player.press("Return")
    player.see("1 of 25 wins")
    player.see("Stop (F9)")
    player.press("F8")
    player.see("Go on (F8)")
    player.photograph("small-paused")
    player.press("F8")
    player.see("Pause (F8)")
    screen.intruder("--at", "500,250")
    words = player.see("covers the board")
    player.photograph("small-long-reason")
    assert words.within(Box(*player.shown["strip"])) == words and not player.shown["clipped"]
    player.press("F9")
    player.see("Stopped")
    assert not screen.button_is_down()
    assert not [text for e in player.app.all("shown") for text in e["texts"] if "runs off" in text]
    table.kill()
    since = len(player.app.events)
    player.press("Return")
    player.see("No game in sight")
    assert "Ready to play" not in str(player.app.events[since:])


@pytest.mark.parametrize("screen", ["1366 768"], indirect=True)
@pytest.mark.parametrize("minimises", [True, False], ids=["minimised", "covered"])
def test_start_brings_a_full_screen_game_forward(screen, shared, minimises):
    from Xlib import XK, X

    screen.manage_windows()
    flags = *QUICK, "--size", "1366x768", "--board", NEARLY_WON["molek"]
    table = screen.full_screen_table(*flags, minimises=minimises)
    code, mode = screen.x.keysym_to_keycode(XK.XK_F9), X.GrabModeAsync
    screen.root.grab_key(code, X.AnyModifier, False, mode, mode)
    screen.x.sync()
    if not minimises:
        screen.terminal("Charlatan")
    player = Player(screen)
    player.see("F9 will not work")
    player.see("Start brings it to the front")
    assert screen.has_minimised_window() == minimises
    assert "press Calibrate" not in str(player.app.events)
    player.photograph("out-of-view")
    player.press("alt+w", "Return")
    player.see("Done")
    assert len(table.all("win")) == 1


def test_pause_stop_resume_and_close_under_a_window_manager(screen, shared):
    screen.manage_windows()
    table = screen.table(*QUICK, "--at", "40,200", "--board", NEARLY_WON["molek"])
    player = Player(screen)
    player.see("100 wins, 100 to go")
    player.photograph("home")
    player.click("Start")
    player.see("1 of 100 wins")

    focus = screen.x.get_input_focus().focus
    player.until(lambda: hold_the_mouse(player))
    player.click("Pause")
    player.see("Paused")
    player.photograph("paused")
    assert screen.x.get_input_focus().focus == focus
    heard = len(table.events)
    time.sleep(4)  # longer than a touch of the mouse pauses it
    assert len(table.events) == heard
    player.click("Go on")
    player.until(lambda: len(table.events) > heard)

    player.until(lambda: hold_the_mouse(player))
    player.click("Stop")
    player.see("Stopped")
    player.photograph("stopped")
    assert not screen.button_is_down()
    player.press("Return")
    player.click("Go on with the unfinished run")
    player.photograph("unfinished")
    heard = len(table.events)
    player.click("Start")
    player.until(lambda: len(table.events) > heard)

    screen.run("xdotool", "search", "--name", "Charlatan: . of", "windowactivate")
    player.until(lambda: player.shown["window"] and "paused" in player.shown["title"])
    player.photograph("called-up")
    player.press("Return")
    player.until(lambda: not player.shown["window"] and " of " in player.shown["title"])
    screen.run("xdotool", "search", "--name", "Charlatan: . of", "windowactivate")
    player.until(lambda: player.shown["window"])
    player.press("alt+F4")
    assert player.app.finish() == 0
    assert not screen.button_is_down()


def hold_the_mouse(player):
    """Nudge it until the bot gives way, as a hand on its way to the strip does."""
    x, y = player.desk.pointer()
    player.desk.point(x + 15, y)
    return any("have the mouse" in text for text in player.shown["texts"])


def test_a_new_look_is_calibrated_in_the_picture_and_then_won(screen, shared, home, tmp_path):
    # This pack ranks K below Q, and its button has no known caption: only the user can tell.
    look = json.loads((shared / "molek/looks/baize.json").read_text())
    look |= {"names": [*"6789", "10", *"JKQA"], "captions": ["Los", "Hilfe"]}
    (tmp_path / "look.json").write_text(json.dumps(look))
    stand_in = sys.executable, "-B", shared / "molek/redrawn.py", tmp_path / "look.json"
    table = screen.start(*stand_in, *QUICK, "--board", EASY_DEAL)
    table.wait_for("ready")
    player = Player(screen)
    player.see("Start")
    player.photograph("new-look")
    player.press("Return")
    player.see("Is this reading right?")
    player.photograph("calibrate-reading")
    (left, top), (_, row_pitch) = look["first_card"], look["pitch"]
    player.click_in_picture(left + 60, top + 1.5 * row_pitch)
    player.see("Which card is this?")
    player.photograph("calibrate-card")
    player.click("K")
    player.click("Yes")
    player.see("Click NEW GAME")
    player.photograph("calibrate-no-button")
    button = Box(*look["new_game"])
    player.click_in_picture(*button.centre)
    player.see("Is this NEW GAME?")
    player.photograph("calibrate-button")
    assert not list(home.glob("profiles/*"))
    player.click("Save")
    player.see("Calibrated")
    player.photograph("calibrated")
    skin = store.load(home / "profiles/molek.default.json")
    assert button.contains(skin.placement.box(skin.places[NEW_GAME]).centre)
    player.press("alt+w", "Return")
    player.see("Done")
    assert len(table.all("win")) == 1


def test_another_table_is_calibrated_by_clicking_what_is_asked_for(screen, shared, home):
    folder = shared / "shenzhen/clones"
    labels = json.loads((folder / "labels.json").read_text())
    (label,) = (each for each in labels if each["file"] == "buttons-in-a-row.png")
    points = label["points"]
    screen.intruder("--picture", folder / label["file"], "--at", "0,0")
    (home / "profiles").mkdir(parents=True)
    (home / "profiles/shenzhen.default.json").write_text("{")
    asked = [f"{kind}{n}" for kind in ("cell", "foundation") for n in "123"]
    player = Player(screen)
    player.click("Calibrate")
    player.see("Click the button for the red dragons")
    player.photograph("pointing-first")
    player.click_in_picture(*points["dragon-g"])
    player.see("Click the button for the green dragons")
    player.click("Back")
    for name in ("dragon-r", "dragon-g", "dragon-b", *asked):
        player.see(f"Click {target_of(name)}")
        player.photograph(f"pointing-{name}")
        player.click_in_picture(*points[name])
    player.see("Is this reading right?")
    player.photograph("pointing-reading")
    player.click("Correct a place")
    player.photograph("pointing-correction")
    player.click("rank first")
    for words in (target_of("rank-first"), "once more"):
        player.see(words)
        player.photograph("pointing-rank")
        player.click_in_picture(*points["rank-first"])
    player.see("Is this reading right?")
    player.click("Yes")
    player.click("Save")
    player.see("Calibrated")
    player.see("is kept as")
    player.photograph("replaced")
    assert [path.read_text() for path in home.glob("profiles/replaced/*")] == ["{"]
    assert Image.open(home / "profiles/shenzhen.default.png").width < 1920, "only its window"
    skin = store.load(home / "profiles/shenzhen.default.json")
    for name in points.keys() - set(RANKS):
        assert skin.placement.box(skin.places[name]).contains(Point(*points[name])), name


def test_a_failure_shows_its_frame_and_cure_and_saves_only_the_game(screen, shared, tmp_path):
    screen.point(100, 100)  # the table draws the pointer, which could hide a rank
    table = screen.table(*QUICK, "--at", "40,200", "--lose-clicks", "1")
    player = Player(screen)
    player.see("Ready to play")
    player.press("Return")
    player.see("Failed")
    player.see("What to do")
    player.photograph("failed")
    assert player.shown["picture"] and player.app.all("bell") and not table.all("win")
    player.click("Save a bug report")
    player.see("Saved")
    player.photograph("bug-report")
    (path,) = tmp_path.glob("Downloads/charlatan-bug-*.zip")
    with ZipFile(path) as bundle:
        assert {"about.txt", "journal.jsonl"} < set(bundle.namelist())
        frames = [Image.open(bundle.open(n)) for n in bundle.namelist() if n.endswith(".png")]
    assert frames and all(frame.width <= 960 and frame.height <= 540 for frame in frames)


def test_by_keyboard_a_screenshot_is_solved_and_options_are_remembered(screen, home, tmp_path):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles/molek.default.json").write_text("{")
    saved("shenzhen", tmp_path / "shot.png", NEARLY_WON["shenzhen"])
    (tmp_path / "notes.png").write_text("not a picture")
    screen.manage_windows()
    player = Player(screen)
    player.see("delete the file")
    player.photograph("objections")
    for name, outcome in (("notes.png", "is not a picture"), ("shot.png", "can be won in 2")):
        player.press("ctrl+o")
        player.see("File name")
        player.photograph("open")
        player.type(str(tmp_path / name))
        player.press("Return")
        player.see(outcome)
    player.photograph("screenshot")
    player.press("Escape")
    player.see("Start")  # X11 sends a key to the widget under the pointer, which is about to go
    player.press("alt+o")
    player.see("Hard mode")
    player.see("Guesses")
    player.press("alt+h", "alt+p")
    player.photograph("options")
    player.press("Return")
    player.see("Start")
    options = preferences.load().load_game("wordle").options
    assert options.hard and options.fold_accents
    player.press("ctrl+o")
    player.see("File name")
    player.app.process.send_signal(signal.SIGTERM)
    assert player.app.finish() == 0


def test_the_demo_plays_and_a_signal_ends_it_with_nothing_held(screen, home):
    player = Player(screen)
    player.click("Demo")
    player.until(lambda: any('"move"' in p.read_text() for p in home.glob("runs/*/journal.jsonl")))
    player.photograph("demo")
    player.app.process.send_signal(signal.SIGTERM)
    assert player.app.finish() == 0
    assert not screen.button_is_down()
    assert not [w for w in screen.root.query_tree().children if w.get_geometry().width > 400]


def test_with_no_game_the_screen_goes_into_a_bug_report_only_once_seen(screen, tmp_path):
    def report_after(answer):
        player.click("Save a bug report")
        player.see("Include this picture?")
        assert player.shown["picture"] and not list(tmp_path.glob("Downloads/*"))
        player.photograph("bug-report-question")
        player.click(answer)
        player.see("What to do")
        if answer == "Cancel":
            return list(tmp_path.glob("Downloads/*"))
        player.until(lambda: not player.shown["picture"])
        (path,) = player.until(lambda: [*filter(is_zipfile, tmp_path.glob("Downloads/*"))])
        with ZipFile(path) as bundle:
            names = bundle.namelist()
        path.unlink()
        return names

    player = Player(screen, first_sight_seconds=3)
    player.click("Start")
    player.see("No game was found")
    assert report_after("Cancel") == []
    assert report_after("Leave it out") == ["about.txt"]
    assert report_after("Include it") == ["about.txt", "screen.png"]


def test_after_a_crash_the_bug_report_has_the_journal(screen, shared, tmp_path):
    screen.table(*QUICK, "--at", "40,200")
    (tmp_path / "sitecustomize.py").write_text(
        "from bot.engine.steps import Steps\nSteps.take = lambda *_, **__: 1 / 0"
    )
    screen.env["PYTHONPATH"] += f":{tmp_path}"
    player = Player(screen)
    player.see("Ready to play")
    player.press("Return")
    player.see("ZeroDivisionError")
    player.click("Save a bug report")
    player.see("Saved")
    with ZipFile(next(tmp_path.glob("Downloads/*.zip"))) as bundle:
        assert b"ZeroDivisionError" in bundle.read("journal.jsonl")
        assert "0001-last.png" in bundle.namelist()


def test_a_second_launch_brings_up_the_first_which_leaves_a_later_file_alone(screen, home):
    home.mkdir()
    (home / "app.json").write_text(later := '{"version": 2, "pace": "brisk"}')
    screen.manage_windows()
    player = Player(screen)
    player.see("newer Charlatan")
    player.photograph("later-options")
    screen.run("xdotool", "search", "--name", "Charlatan", "windowminimize", "%@")
    player.until(lambda: not player.shown["window"])
    second = Player(screen)
    assert (second.app.finish(), second.app.events) == (1, [])
    player.until(lambda: player.shown["window"])
    player.click("Options")
    player.click("Save")
    player.see("newer Charlatan")
    assert (home / "app.json").read_text() == later
