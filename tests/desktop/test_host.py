"""`charlatan host`, under Xvfb and under a headless Wayland compositor."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bot.desktop import real
from templates.geometry import Box, Point
from tests.desktop.conftest import CHARLATAN, PATIENCE, needs, until

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

from bot.desktop.x11 import hosting, servers

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
WAITING_GAME = ["sh", "-c", "echo up; read line; exit 7"]


@pytest.fixture
def x11(programs):
    needs("Xephyr")
    programs.xvfb(screen="1700x1000x24")


@pytest.fixture
def wayland(programs):
    needs("weston", "Xwayland", "Xephyr")
    folder = programs.enter_context(tempfile.TemporaryDirectory())  # a socket's path must be short
    session = {"XDG_RUNTIME_DIR": folder, "XDG_SESSION_TYPE": "wayland", "DISPLAY": ""}
    programs.enter_context(servers.environment(session))
    options = ["--backend=headless-backend.so", "--socket=test", "--width=1600", "--height=900"]
    programs.start("weston", *options, "--no-config", stderr=subprocess.DEVNULL)
    until(Path(folder, "test").exists)
    programs.enter_context(servers.environment({"WAYLAND_DISPLAY": "test"}))


def charlatan(*arguments):
    command = [*CHARLATAN, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE)


def host(programs, *arguments):
    """Returns once the game has printed its first line."""
    process = programs.start(*CHARLATAN, "host", *arguments, **PIPES, text=True)
    assert process.stdout.readline(), process.stderr.read()
    return process


def admits(number, variables):
    probe = "import mss; mss.MSS()"
    env = os.environ | {"DISPLAY": f":{number}"} | variables
    return not subprocess.run(
        [sys.executable, "-c", probe], env=env, capture_output=True
    ).returncode


@pytest.mark.parametrize(("session", "game"), [("x11", "wordle"), ("wayland", "molek")])
def test_play_wins_on_the_hosted_screen(request, programs, session, game):
    request.getfixturevalue(session)
    hosted = host(programs, "--", *CHARLATAN, "practice", game, "--seed", 1, "--json")
    played = charlatan("play", game, "--wins", "1")
    assert (played.returncode, "hosted screen" in played.stdout) == (0, True), played
    hosted.terminate()
    assert [json.loads(line)["event"] for line in hosted.stdout].count("win") == 1


@pytest.mark.parametrize("session", ["x11", "wayland"])
def test_the_screen_is_private_and_ends_with_its_game(request, programs, session):
    request.getfixturevalue(session)
    hosted = host(programs, "--", *WAITING_GAME)
    variables = hosting.hosted_screen()
    number, authority = int(variables["DISPLAY"][1:]), Path(variables["XAUTHORITY"])
    assert admits(number, variables)
    assert authority.stat().st_mode & 0o077 == 0
    assert not admits(number, {"XAUTHORITY": os.devnull})
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", 6000 + number))
    examined = charlatan("doctor")
    assert (examined.returncode, "hosted screen" in examined.stdout) == (0, True)

    hosted.stdin.close()
    assert hosted.wait(PATIENCE) == 7
    assert hosting.hosted_screen() is None
    assert not authority.exists()


@pytest.mark.parametrize("session", ["x11", "wayland"])
def test_it_takes_a_size(request, programs, session):
    request.getfixturevalue(session)
    host(programs, "--size", "640x480", *WAITING_GAME)
    with real.open_desktop() as hosted:
        assert hosted.monitors() == [Box(0, 0, 640, 480)]


def test_the_user_s_pointer_is_left_alone(programs, x11):
    host(programs, *WAITING_GAME)
    with real.own_desktop() as users:
        before = users.pointer()
        with real.open_desktop() as hosted:
            hosted.move(Point(33, 44))
            assert hosted.pointer() == (33, 44)
        assert users.pointer() == before


@pytest.mark.parametrize("ended", ["host", "screen"])
def test_ending_the_host_or_closing_its_window_ends_everything(programs, x11, ended):
    hosted = host(programs, "--", *WAITING_GAME)
    next(line for line in hosted.stderr if "screen of its own" in line)  # it is watching now
    children = Path(f"/proc/{hosted.pid}/task/{hosted.pid}/children").read_text().split()
    screen, _ = map(int, children)
    os.kill(hosted.pid if ended == "host" else screen, signal.SIGTERM)
    assert hosted.wait(PATIENCE) != 0
    assert not any(Path("/proc", each).exists() for each in children)


def test_the_record_of_a_host_that_was_killed_is_ignored(home):
    (home / "screens").mkdir(parents=True)
    (home / "screens/1.json").write_text('{"DISPLAY": ":7"}')
    assert hosting.hosted_screen() is None


def test_a_newer_xwayland_is_given_the_size(monkeypatch, tmp_path):
    fake = tmp_path / "Xwayland"
    fake.write_text(
        f'#!/bin/sh\n[ "$1" = -help ] && echo "-geometry WxH" && exit\n'
        f'echo "$@" > {tmp_path}/arguments; echo 7; exec sleep {PATIENCE}'
    )
    fake.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    with servers.nested_screen((640, 480)):
        assert "-geometry 640x480" in (tmp_path / "arguments").read_text()


@pytest.mark.parametrize(
    ("session", "package"), [("x11", "xserver-xephyr"), ("wayland", "apt install xwayland")]
)
def test_a_missing_server_is_named_by_its_package(monkeypatch, tmp_path, session, package):
    for name, value in {"PATH": tmp_path, "XDG_SESSION_TYPE": session, "DISPLAY": ":none"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    ran = charlatan("host", "--", "game")
    assert (ran.returncode, package in ran.stderr) == (1, True)


def test_a_bad_size_or_command_is_named(x11):
    size, command = charlatan("host", "--size", "0x0", "true"), charlatan("host", "no-such-game")
    assert (size.returncode, "--size takes" in size.stderr) == (2, True)
    assert (command.returncode, "cannot start no-such-game" in command.stderr) == (1, True)


def test_on_wayland_play_explains_host_and_the_demo_is_shown(wayland):
    played = charlatan("play", "molek")
    assert (played.returncode, "charlatan host -- %command%" in played.stderr) == (1, True)
    demo = charlatan("demo", "wordle", "--wins", "1", "--seed", "1")
    assert (demo.returncode, "shown in a window" in demo.stderr) == (0, True)
    assert "own count: 1" in demo.stderr
