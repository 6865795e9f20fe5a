"""Real windows, files and pipes, on Windows or under Wine.

The tests that take the mouse run only with CHARLATAN_TEST_MOUSE=1, and one at a time (-n0).
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.desktop import child, real
from bot.desktop.windows import library
from calibration import store
from calibration.skin import Skin
from templates.geometry import Point
from tests.desktop.conftest import CHARLATAN, PATIENCE, until
from tests.screenshots import saved

SW_MINIMIZE = 6
TERMINAL = Path(__file__).parents[1] / "live/terminal.py"
pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")
takes_the_mouse = pytest.mark.skipif(
    not os.environ.get("CHARLATAN_TEST_MOUSE"), reason="needs CHARLATAN_TEST_MOUSE=1"
)


def charlatan(*arguments, stdin=b""):
    command = [*CHARLATAN, *map(str, arguments), "--json"]
    ran = subprocess.run(command, input=stdin, capture_output=True, timeout=5 * PATIENCE)
    assert ran.returncode == 0, ran
    return [json.loads(line) for line in ran.stdout.splitlines()], ran.stderr.decode()


@takes_the_mouse
@pytest.mark.parametrize("game", ["exapunks", "wordle"], ids=["drags", "keys"])
def test_the_demo_wins_in_a_real_window(game):
    _, remarks = charlatan("demo", game, "--wins", 1, "--seed", 1)
    assert "own count: 1" in remarks
    assert "off screen" not in remarks


@takes_the_mouse
def test_play_wins_on_a_stand_in_that_fills_the_screen_behind_a_terminal(shared):
    with real.open_desktop() as desktop:
        screen = desktop.monitors()[0]
        size = f"--size={screen.width}x{screen.height}"
        table = [sys.executable, "-B", shared / "molek/table.py", "--seed=1", "--at=0,0", size]
        with child.running(table) as counts:
            game = until(lambda: desktop.window_at(screen.centre))
            assert desktop.program(game) == "python"
            with child.running([sys.executable, TERMINAL, "MOLEK-SYNTEZ guide"]) as terminal:
                until(lambda: desktop.window_at(screen.centre) != game)
                charlatan("play", "molek", "--wins", 2)
    assert (counts["win"], terminal["press"]) == (2, 0)


@takes_the_mouse
def test_input_goes_to_the_window_that_the_desktop_names(shared):
    intruder = [sys.executable, "-B", shared / "intruder.py", "--size=300x200", "--at"]
    left, both, right = Point(150, 200), Point(350, 200), Point(550, 200)

    def window_with(box, point):
        window = desktop.window_at(point)
        return window and desktop.window_box(window) == box and window

    with real.open_desktop() as desktop, child.running([*intruder, "100,100"]) as first:
        one = until(lambda: window_with((100, 100, 300, 200), left))
        assert desktop.title(one)
        with child.running([*intruder, "300,100"]) as second:
            other = until(lambda: window_with((300, 100, 300, 200), right))
            got, due = {one: first, other: second}, {one: 0, other: 0}
            # Both stay on top, so which has the overlap is the system's to say.
            for point in (right, left, both):
                desktop.move(point)
                named = desktop.window_at(point)
                due[named] += 1
                desktop.button(True)
                desktop.button(False)
                until(lambda named=named: desktop.focused_window() == named)
                desktop.key("a", True)
                desktop.let_go()
                until(lambda named=named: got[named]["key"] == got[named]["press"] == due[named])
            until(lambda: desktop.responds(other))
        until(lambda: desktop.window_box(other) is None)
    assert {window: counts["press"] for window, counts in got.items()} == due


@takes_the_mouse
def test_a_minimised_game_is_restored_and_the_keys_pause_and_stop_the_run(shared, programs):
    def tap(key):
        desktop.key(key, True)
        desktop.key(key, False)

    table = [sys.executable, "-B", shared / "molek/table.py", "--seed=1"]
    with real.open_desktop() as desktop, child.running(table):
        window = until(lambda: desktop.window_at(Point(400, 300)))
        library.load("user32").ShowWindow(ctypes.c_void_p(window), SW_MINIMIZE)
        until(lambda: desktop.is_minimised(window))
        bot = child.Program([*CHARLATAN, "play", "molek", "--json"])
        programs.callback(bot.close)
        bot.await_event("move")
        tap("f8")
        until(lambda: bot.latest.get("paused", {}).get("cause") == "request")
        tap("f9")
        assert bot.process.wait(PATIENCE) == 130


@takes_the_mouse
def test_the_doctor_passes():
    findings, _ = charlatan("doctor")
    assert {"scaling", "HDR", "saver", "keyboard"} < {each["check"] for each in findings}


def test_brackets_are_part_of_a_name_and_a_star_is_a_wildcard(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.chdir(tmp_path)
    saved("molek", tmp_path / "shot[1].png")
    shutil.copy("shot[1].png", "shot1.png")
    lines, _ = charlatan("read", "shot[1].png", "*.png", "--game", "molek")
    assert [line["file"] for line in lines] == ["shot[1].png", "shot1.png", "shot[1].png"]


def test_coloured_squares_survive_a_pipe():
    squares = "crane \N{LARGE GREEN SQUARE}\N{LARGE YELLOW SQUARE}" + "\N{BLACK LARGE SQUARE}" * 3
    lines, _ = charlatan("solve", "wordle", stdin=f"{squares}\r\n".encode())
    assert lines[-1]["board"].upper().startswith("CRANE=GY")


def test_a_closed_pipe_ends_quietly(programs):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    for flags in ([], ["--json"]):
        process = programs.start(*CHARLATAN, "solve", "wordle", "crane=G....", *flags, **pipes)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_profile_that_is_held_open_is_retried_and_then_named(tmp_path):
    path = tmp_path / "molek.default.json"
    store.save(Skin("first"), path)
    with path.open() as held:
        with pytest.raises(store.BadProfile, match="has it open") as refusal:
            store.save(Skin("second"), path)
        assert "space" not in str(refusal.value)
        threading.Timer(0.1, held.close).start()
        store.save(Skin("third"), path)
    assert store.load(path).game == "third"
