"""The keys, a game that minimises, and displays that are set up in other ways."""

import os
import shutil
import socket
import struct
import time

import pytest

from bot.desktop.x11 import servers
from tests.conftest import require
from tests.desktop.conftest import until
from tests.loop.stage import NEARLY_WON

QUICK = ("--deal", "0.3", "--collapse", "0.1", "--fps", "30")
LOCAL, ANY_ADDRESS = 256, 0xFFFF
COOKIE = bytes(range(16))


@pytest.fixture(autouse=True)
def tools():
    require(shutil.which("xdotool") and shutil.which("openbox"), "xdotool and openbox")


def test_f8_pauses_and_f9_stops_whichever_window_has_the_keyboard(desk, shared):
    desk.open().manage_windows()
    table = desk.table(*QUICK, "--at", "20,40")
    other = desk.intruder("--at", "1100,700")
    desk.run("xdotool", "key", "Num_Lock")
    bot = desk.charlatan("play", "molek")
    bot.wait_for("move")
    desk.run("xdotool", "keydown", "F8", "sleep", "1", "keyup", "F8")  # long enough to repeat
    assert bot.wait_for("paused")["cause"] == "request"
    desk.click(1200, 750)
    desk.run("xdotool", "key", "a")
    until(lambda: "a" in [key["name"] for key in other.all("key")])
    heard = len(table.events)
    time.sleep(3.5)  # longer than a touch of the mouse pauses it
    assert len(table.events) == heard
    desk.run("xdotool", "key", "F8")
    bot.wait_for("move", 2)
    desk.run("xdotool", "key", "F9")
    assert bot.finish() == 130
    assert not desk.button_is_down()
    assert not {"f8", "f9"} & {key["name"] for key in other.all("key")}


def test_a_key_that_another_program_has_taken_is_named(desk, shared, capfd):
    from Xlib import XK, X

    desk.open().table(*QUICK, "--board", NEARLY_WON["molek"])
    code, mode = desk.x.keysym_to_keycode(XK.XK_F8), X.GrabModeAsync
    desk.root.grab_key(code, X.AnyModifier, False, mode, mode)
    desk.x.sync()
    assert desk.charlatan("play", "molek", "--wins", 1).finish() == 0
    warnings = capfd.readouterr().err
    assert "F8 will not work" in warnings and "F9 will not" not in warnings


def test_a_minimised_game_is_brought_back_but_not_while_the_user_types(desk, shared):
    desk.open(1366, 768).manage_windows()
    table = desk.full_screen_table(*QUICK, "--size", "1366x768", "--board", NEARLY_WON["molek"])
    desk.intruder()
    until(desk.has_minimised_window)
    bot = desk.charlatan("play", "molek", "--wins", 2)
    bot.wait_for("win")
    desk.intruder()
    until(desk.has_minimised_window)
    for _ in range(10):  # for longer than an idle user is waited for
        desk.run("xdotool", "key", "Shift_L", "sleep", "1")
        assert desk.has_minimised_window()
    assert "minimised" in bot.all("paused")[-1]["reason"]
    assert bot.finish() == 0
    assert len(table.all("win")) == 2


def test_a_full_screen_game_behind_a_window_that_is_named_after_it_is_won(desk, shared):
    desk.open(1366, 768).manage_windows()
    flags = *QUICK, "--size", "1366x768", "--board", NEARLY_WON["molek"]
    table = desk.full_screen_table(*flags, minimises=False)
    game = desk.window_at(683, 384)
    terminal = desk.terminal("MOLEK-SYNTEZ guide")
    until(lambda: desk.window_at(683, 384) != game)
    assert desk.charlatan("play", "molek", "--wins", 1).finish() == 0
    assert (len(table.all("win")), terminal.all("press")) == (1, [])


def authority(path, family, address, number, cookie=COOKIE):
    fields = address, number, b"MIT-MAGIC-COOKIE-1", cookie
    path.write_bytes(
        struct.pack(">H", family) + b"".join(struct.pack(">H", len(f)) + f for f in fields)
    )
    return str(path)


def doctor(desk, **variables):
    desk.env |= variables
    program = desk.charlatan("doctor")
    program.finish()
    return {each["check"]: each for each in program.events if each["health"] != "ok"}


@pytest.mark.parametrize("family", [LOCAL, ANY_ADDRESS], ids=["no display number", "wildcard"])
def test_a_cookie_as_gdm_writes_it_is_taken(desk, shared, tmp_path, monkeypatch, family):
    host = socket.gethostname().encode() if family == LOCAL else b""
    monkeypatch.setenv("XAUTHORITY", authority(tmp_path / "cookie", family, host, b""))
    desk.start_server("-auth", os.environ["XAUTHORITY"])
    table = desk.table(*QUICK, "--board", NEARLY_WON["molek"])
    assert desk.charlatan("play", "molek", "--wins", 1).finish() == 0
    assert len(table.all("win")) == 1
    wrong = authority(tmp_path / "wrong", family, host, b"", bytes(16))
    assert "XAUTHORITY" in doctor(desk, XAUTHORITY=wrong)["session"]["cure"]


def test_a_game_on_a_second_x_screen_is_played_there_and_named_from_the_first(desk, shared):
    require(shutil.which("Xephyr"), "Xephyr")
    desk.start_server("-screen", "1", "1280x800x24")
    first = desk.env["DISPLAY"]
    assert f"DISPLAY={first}.1" in doctor(desk)["X screens"]["cure"]
    # SDL opens its windows on the first screen, so the table runs inside a nested one.
    with servers.environment({"DISPLAY": f"{first}.1"}):
        desk.env["DISPLAY"], _ = desk.enter_context(
            servers.running(["Xephyr", "-screen", "960x540"])
        )
    table = desk.table(*QUICK, "--board", NEARLY_WON["molek"])
    desk.env["DISPLAY"] = f"{first}.1"
    assert desk.charlatan("play", "molek", "--wins", 1).finish() == 0
    assert len(table.all("win")) == 1
