"""The Windows and macOS paths, against fakes of mss, pyautogui and the system's libraries."""

from types import SimpleNamespace

import pytest

from bot.desktop import checks, system
from tests.loop.stage import Stage


def findings(monkeypatch, platform, **functions):
    monkeypatch.setattr(system, "platform", lambda: platform)
    monkeypatch.setattr(system, "library", lambda name: SimpleNamespace(**functions))
    return list(checks.permissions())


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
