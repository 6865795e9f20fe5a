"""The Windows and macOS paths, against fakes of mss, pyautogui and the system's libraries."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import numpy as np
import pytest
from mss.exception import ScreenShotError

from bot.desktop import checks, real, system
from bot.errors import CouldNot
from calibration.geometry import Box, Point
from tests.loop.stage import Stage


@pytest.fixture
def fakes(monkeypatch):
    """`fakes.on(platform)` opens a desktop. Every call to a library is recorded in order."""
    fakes = MagicMock()
    monkeypatch.setattr(real.mss, "MSS", fakes.MSS)
    monkeypatch.setitem(sys.modules, "pyautogui", fakes.pyautogui)

    def on(platform):
        monkeypatch.setattr(system, "platform", lambda: platform)
        return real.RealDesktop()

    fakes.on = on
    return fakes


def findings(monkeypatch, platform, **functions):
    monkeypatch.setattr(system, "platform", lambda: platform)
    monkeypatch.setattr(system, "library", lambda name: SimpleNamespace(**functions))
    return list(checks.permissions())


def test_mss_sets_dpi_awareness_before_pyautogui_can(fakes, monkeypatch):
    monkeypatch.setattr(real, "_load_pyautogui", fakes.load)
    fakes.on("win32")
    assert fakes.mock_calls == [call.MSS(), call.load()]


def test_pyautogui_neither_pauses_nor_refuses_to_let_go(fakes):
    fakes.on("win32")
    assert (fakes.pyautogui.PAUSE, fakes.pyautogui.FAILSAFE) == (0, False)


def test_on_macos_a_move_with_the_button_down_is_a_drag(fakes):
    desktop = fakes.on("darwin")
    for down in (True, False):
        desktop.button(down)
        desktop.move(Point(-5, 7))
    drag = call.dragTo(-5, 7, button="left", mouseDownUp=False)
    assert fakes.pyautogui.mock_calls == [
        call.mouseDown(),
        drag,
        call.mouseUp(),
        call.moveTo(-5, 7),
    ]


def test_on_windows_each_move_is_sent_twice(fakes):
    fakes.on("win32").move(Point(-5, 7))
    assert fakes.pyautogui.mock_calls == [call.moveTo(-5, 7)] * 2


def test_monitors_may_lie_at_negative_coordinates(fakes):
    boxes = [Box(-1920, -200, 4480, 1640), Box(0, 0, 2560, 1440), Box(-1920, -200, 1920, 1080)]
    fakes.MSS().__enter__().monitors = [box._asdict() for box in boxes]
    assert fakes.on("win32").monitors() == boxes[1:]


def test_a_locked_screen_looks_blank(fakes):
    fakes.MSS().grab.side_effect = ScreenShotError("BitBlt failed")
    assert np.array_equal(fakes.on("win32").grab(Box(0, 0, 4, 3)), np.zeros((3, 4, 3)))


@pytest.mark.parametrize(
    ("session", "display", "cause"), [("wayland", ":0", "Wayland"), ("tty", "", "no display")]
)
def test_linux_needs_an_x11_session(fakes, monkeypatch, session, display, cause):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("XDG_SESSION_TYPE", session)
    monkeypatch.setenv("DISPLAY", display)
    with pytest.raises(CouldNot, match=cause):
        fakes.on("linux")
    assert checks.session().health == "failed"


@pytest.mark.parametrize("granted", [(True, True), (True, False), (False, True)])
def test_the_doctor_names_the_macos_permission_that_is_missing(monkeypatch, granted):
    found = findings(
        monkeypatch,
        "darwin",
        CGPreflightScreenCaptureAccess=lambda: granted[0],
        AXIsProcessTrusted=lambda: granted[1],
    )
    for finding, name, ok in zip(
        found, ("Screen Recording", "Accessibility"), granted, strict=True
    ):
        assert (finding.health, name in finding.cure) == (("ok", False) if ok else ("failed", True))


@pytest.mark.parametrize(("awareness", "health"), [(0, "warning"), (1, "warning"), (2, "ok")])
def test_the_doctor_warns_when_windows_scales_coordinates(monkeypatch, awareness, health):
    def tell(process, answer):
        answer.contents.value = awareness

    found = findings(monkeypatch, "win32", GetProcessDpiAwareness=tell, IsUserAnAdmin=lambda: 0)
    assert found[0].health == health
    assert "normal user" in found[1].detail


def test_the_doctor_sees_retina_scale_a_blank_capture_and_a_stuck_pointer():
    stage = Stage("wordle")
    stage.zoom, stage.cover, stage.move = 2, stage.screens[0], lambda to: None
    monitor, capture, pointer = checks.screens(stage)
    assert "200%" in monitor.detail
    assert (capture.health, pointer.health) == ("warning", "failed")
