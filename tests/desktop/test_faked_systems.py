"""What neither Xvfb nor Wine can show, against fakes of the system's libraries."""

import ctypes
import queue
import struct
import sys
import threading
import time
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import mss
import numpy as np
import pytest
from mss.exception import ScreenShotError

import run
from bot import __main__, cli
from bot.cli import output
from bot.desktop import checks, child, hotkeys, macos, real, system
from bot.desktop.windows import desktop as windows
from bot.desktop.windows import library, own_windows, settings
from bot.errors import AlreadyOpen, CouldNot
from templates.geometry import Box, Point

MONITORS = [Box(0, 0, 2560, 1440), Box(-1920, -200, 1920, 1080)]


@pytest.fixture
def fakes(monkeypatch):
    """`fakes.on(platform)` opens a desktop. Every call to a library is recorded in order."""
    fakes = MagicMock()
    fakes.MSS.return_value.monitors = [box._asdict() for box in (Box.around(MONITORS), *MONITORS)]
    monkeypatch.setattr(mss, "MSS", fakes.MSS)
    for module in ("pyautogui", "Quartz", "AppKit"):
        monkeypatch.setitem(sys.modules, module, getattr(fakes, module))
    monkeypatch.setitem(sys.modules, "mss.windows", fakes.mss_windows)
    monkeypatch.setattr(library, "load", lambda name: getattr(fakes, name))
    monkeypatch.setattr(ctypes, "CDLL", lambda name: fakes.services)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", lambda *_: lambda function: function, raising=False)
    monkeypatch.setattr(macos.subprocess, "call", fakes.run)
    macos.request_permissions.cache_clear()
    fakes.AppKit.NSDictionary.dictionaryWithDictionary_ = lambda options: SimpleNamespace(
        __c_void_p__=lambda: options
    )
    fakes.kernel32.GetStdHandle.return_value = 3

    def on(platform):
        monkeypatch.setattr(system, "platform", lambda: platform)
        return real.open_desktop().__enter__()

    fakes.on = on
    return fakes


def answering(value):
    """A function that gives its answer through its one pointer, as Windows's do."""

    def function(*arguments):
        (pointer,) = (each for each in arguments if hasattr(each, "_obj"))
        pointer._obj.value = value
        return 1

    return function


def test_mss_sets_dpi_awareness_before_pyautogui_can(fakes, monkeypatch):
    monkeypatch.setattr(windows, "load_pyautogui", fakes.load)
    fakes.on("win32")
    assert fakes.mock_calls[:2] == [call.MSS(), call.load()]


def test_pyautogui_neither_pauses_nor_refuses_to_let_go(fakes):
    fakes.on("win32")
    assert (fakes.pyautogui.PAUSE, fakes.pyautogui.FAILSAFE) == (0, False)


def test_windows_monitors_may_lie_at_negative_coordinates_and_moves_go_twice(fakes):
    desktop = fakes.on("win32")
    assert desktop.monitors() == MONITORS
    desktop.move(Point(-5, 7))
    assert fakes.pyautogui.mock_calls == [call.moveTo(-5, 7)] * 2


def test_a_windows_press_names_its_place_and_a_release_leaves_the_pointer_alone(fakes):
    fakes.user32.GetSystemMetrics.return_value = 0
    desktop = fakes.on("win32")
    desktop.move(Point(-5, 7))
    desktop.button(True)
    desktop.button(False)
    (flags, x, y, *_), release = (each.args for each in fakes.user32.mouse_event.mock_calls)
    left, top, width, height = Box.around(MONITORS)
    assert (flags, left + x * width // 65536, top + y * height // 65536) == (0xC003, -5, 7)
    assert release[:3] == (4, 0, 0)


def test_a_locked_windows_screen_is_blank_and_its_pointer_is_in_no_corner(fakes):
    desktop = fakes.on("win32")
    assert not desktop.locked()
    fakes.MSS().grab.side_effect = ScreenShotError("BitBlt failed")
    fakes.user32.GetCursorPos.return_value = 0
    assert desktop.locked()
    assert desktop.pointer() == MONITORS[0].centre
    assert np.array_equal(desktop.grab(Box(0, 0, 4, 3)), np.zeros((3, 4, 3)))


@pytest.mark.parametrize(
    ("connection", "flags", "is_locked"),
    [(0, 1, False), (0, 0, True), (0, 0xFFFFFFFF, False), (4, 1, True)],
    ids=["unlocked", "locked", "unknown", "disconnected"],
)
def test_windows_is_asked_for_the_lock_though_the_pointer_answers(
    fakes, connection, flags, is_locked
):
    # Its level, and after four bytes of padding the session's number, state and flags.
    info = ctypes.create_string_buffer(struct.pack("I 4x I I I", 1, 0, connection, flags))

    def ask(server, session, kind, answer, size):
        assert (server, session, kind) == (None, -1, 25)
        answer._obj.value = ctypes.addressof(info)

    fakes.wtsapi32.WTSQuerySessionInformationW = ask
    assert fakes.on("win32").locked() == is_locked
    fakes.wtsapi32.WTSFreeMemory.assert_called_once()


def test_a_cloaked_window_covers_nothing_and_counts_as_minimised(fakes):
    def ask(window, attribute, answer, size):
        answer._obj.value = 2 * ((window.value, attribute) == (2, 14))

    fakes.dwmapi.DwmGetWindowAttribute = ask
    fakes.user32.GetWindow.side_effect = lambda window, way: way == 3 and (window + 1) % 4
    fakes.user32.IsIconic.return_value = 0
    desktop = fakes.on("win32")
    assert [cover.window for cover in desktop.windows_over(1)] == [3]
    assert (desktop.is_minimised(2), desktop.is_minimised(3)) == (True, False)


def test_windows_gives_the_foreground_only_to_the_maker_of_the_last_input(fakes):
    user32, given = fakes.user32, []
    user32.SetForegroundWindow.side_effect = lambda window: (
        user32.mouse_event.called and not given.append(window)
    )
    fakes.on("win32").restore(7)
    assert given == [7]
    user32.mouse_event.assert_called_once_with(0, 0, 0, 0, None)


@pytest.mark.parametrize("answer", [-1, 0x641], ids=["not on the layout", "needs Ctrl and Alt"])
def test_no_windows_layout_turns_a_letter_into_a_shortcut(fakes, answer):
    fakes.user32.VkKeyScanExW.return_value = answer
    with pytest.raises(CouldNot, match="layout"):
        fakes.on("win32").key("a", True)
    fakes.user32.keybd_event.assert_not_called()


@pytest.mark.parametrize(("event", "flags"), [(0, [8]), (2, [8, 16])], ids=["Ctrl-C", "close"])
def test_closing_the_console_lets_go_of_a_left_handed_mouse(fakes, event, flags):
    fakes.user32.GetSystemMetrics.return_value = 1
    desktop = fakes.on("win32")
    desktop.button(True)
    handler, _ = fakes.kernel32.SetConsoleCtrlHandler.call_args.args
    assert handler(event) is False
    assert [each.args[0] for each in fakes.user32.mouse_event.mock_calls] == flags


def test_quick_edit_is_off_for_a_run_and_back_after_it(fakes):
    fakes.kernel32.GetConsoleMode = answering(0x1F7)
    with own_windows.clicks_ignored():
        assert fakes.kernel32.SetConsoleMode.call_args.args[1] == 0x1B7
    assert fakes.kernel32.SetConsoleMode.call_args.args[1] == 0x1F7


def test_a_press_that_let_go_overtook_is_released(fakes):
    fakes.user32.GetSystemMetrics.return_value = 0
    desktop = fakes.on("win32")
    arrived = []

    def send(flag, *_):
        if flag == windows.MOUSEEVENTF_LEFTDOWN:
            desktop.let_go()
        arrived.append(flag)

    fakes.user32.mouse_event = send
    desktop.button(True)
    assert arrived == [4, 2, 4]


@pytest.mark.parametrize(
    ("awareness", "saver", "colour", "warnings"),
    [(2, "", 1, []), (1, "", 7, ["scaling"]), (2, "Bubbles.scr", 3, ["HDR", "saver"])],
)
def test_the_doctor_warns_of_windows_settings(fakes, awareness, saver, colour, warnings):
    def one_monitor(flags, paths, modes):
        paths._obj.value = 1

    fakes.advapi32.RegGetValueW = lambda *arguments: setattr(arguments[5], "value", saver)
    fakes.shcore.GetProcessDpiAwareness = answering(awareness)
    fakes.user32 = SimpleNamespace(
        SystemParametersInfoW=answering(1),
        GetDisplayConfigBufferSizes=one_monitor,
        QueryDisplayConfig=lambda *_: 0,
        DisplayConfigGetDeviceInfo=lambda info: info.__setitem__(20, bytes([colour])),
    )
    assert (settings.PATH.size, settings.COLOUR_INFO.size) == (72, 32)  # as in wingdi.h
    assert [each.check for each in checks.windows_settings() if each.health != "ok"] == warnings


@pytest.mark.parametrize(("permission", "question"), macos.PERMISSIONS.items())
def test_macos_is_asked_for_each_permission_before_a_run(fakes, permission, question):
    getattr(fakes.services, question).return_value = False
    with pytest.raises(CouldNot, match=f"withholds {permission};"):
        fakes.on("darwin")
    (finding,) = checks.examine_desktop()
    assert (finding.health, permission in finding.cure) == ("failed", True)
    requests = {
        "Screen Recording": call.CGRequestScreenCaptureAccess(),
        "Accessibility": call.AXIsProcessTrustedWithOptions({"AXTrustedCheckOptionPrompt": True}),
    }
    made = [each for each in fakes.services.mock_calls if each in requests.values()]
    assert made == [requests[permission]]
    ((_, page),) = (each.args[0] for each in fakes.run.mock_calls)
    assert page.endswith({"Screen Recording": "ScreenCapture"}.get(permission, permission))


def test_a_macos_without_the_capture_call_says_so(fakes):
    del fakes.services.CGWindowListCreateImage
    with pytest.raises(CouldNot, match="no longer has"):
        fakes.on("darwin")


def test_macos_is_asked_about_one_key_and_holding_it_is_one_press(fakes):
    fakes.Quartz.CGEventSourceKeyState.side_effect = [False, True, True, False, True]
    with macos.watched_key("F9") as presses:
        assert [presses() for _ in range(5)] == [0, 1, 0, 0, 1]
    assert {each.args[1] for each in fakes.Quartz.CGEventSourceKeyState.mock_calls} == {0x65}


class LazyQuartz:
    """As in pyobjc, a name is in neither of its tables while it is being loaded."""

    def __init__(self, **names):
        self._unloaded = names

    def __getattr__(self, name):
        value = self._unloaded.pop(name)
        time.sleep(2 * hotkeys.POLL_SECONDS)
        setattr(self, name, value)
        return value


def test_both_macos_keys_work_though_pyobjc_loads_names_lazily(monkeypatch):
    names = {"CGEventSourceKeyState": lambda *_: True, "kCGEventSourceStateHIDSystemState": 1}
    monkeypatch.setitem(sys.modules, "Quartz", LazyQuartz(**names, __spec__=None))
    monkeypatch.setattr(system, "platform", lambda: "darwin")
    paused, stopped = threading.Event(), threading.Event()
    with hotkeys.listening(paused.set, stopped.set, (), pytest.fail) as warnings:
        assert paused.wait(5) and stopped.wait(5) and not warnings


def test_a_key_that_dies_or_cannot_be_heard_is_named_with_what_to_do_instead(monkeypatch):
    def claim(key):
        if key == hotkeys.PAUSE:
            raise OSError("no keyboard")
        return nullcontext(MagicMock(side_effect=OSError("unplugged")))

    monkeypatch.setattr(hotkeys, "_claims", lambda: [claim])
    later = queue.Queue()
    with hotkeys.listening(pytest.fail, pytest.fail, (), later.put) as (warning,):
        assert warning.startswith("F8 will not work") and "no keyboard" in warning
        death = later.get(timeout=5)
    assert death.startswith("F9 has stopped working") and "corner" in death


def test_a_macos_game_on_another_space_is_listed_and_opened(fakes):
    quartz, bounds = fakes.Quartz, {"X": 0, "Y": 0, "Width": 2560, "Height": 1440}
    fields = {"Number": 3, "Layer": 0, "Alpha": 1, "Bounds": bounds, "OwnerName": "EXAPUNKS"}
    game = {f"kCGWindow{name}": value for name, value in fields.items()}
    quartz.CGWindowListCopyWindowInfo = lambda which, window: (
        [] if which is quartz.kCGWindowListOptionOnScreenOnly else [game]
    )
    program = fakes.AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_()
    program.bundleURL().path.return_value = "/Games/EXAPUNKS.app"
    desktop = fakes.on("darwin")
    assert (desktop.windows(), desktop.program(3)) == ([3], "EXAPUNKS")
    assert desktop.is_minimised(3)
    desktop.restore(3)
    fakes.run.assert_called_once_with(["/usr/bin/open", "/Games/EXAPUNKS.app"])


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (ImportError("DLL load failed while importing cv2"), "importing cv2"),
        (CouldNot("cannot open a window", "log in"), "cannot open a window; log in"),
        (AlreadyOpen("Charlatan is already running"), None),
    ],
)
def test_a_failure_to_start_with_no_console_is_shown_and_logged(
    fakes, monkeypatch, home, failure, words
):
    def start():
        try:
            raise failure
        except CouldNot as error:
            output.fail(str(error), 1)

    monkeypatch.setattr(cli, "main", start)
    with pytest.raises(SystemExit, match="1"):
        __main__.run_without_console()
    shown = [each.args[1] for each in fakes.user32.MessageBoxW.mock_calls]
    if words:
        assert words in shown[0] and str(home / __main__.LOG) in shown[0]
        assert words in (home / __main__.LOG).read_text()
    else:
        assert not shown


def test_a_macos_drag_has_no_plain_move_in_it(fakes):
    fakes.pyautogui.position.return_value = (-5, 7)
    desktop = fakes.on("darwin")
    desktop.button(True)
    desktop.move(Point(-5, 7))
    desktop.button(False)
    assert [each for each in fakes.pyautogui.mock_calls if each != call.position()] == [
        call.dragTo(-5, 7, button="left", mouseDownUp=False)
    ]
    kinds = [each.args[1] for each in fakes.Quartz.CGEventCreateMouseEvent.mock_calls]
    assert kinds == [fakes.Quartz.kCGEventLeftMouseDown, fakes.Quartz.kCGEventLeftMouseUp]


def test_macos_windows_are_told_from_the_dock_and_from_link_hints(fakes):
    def window(number, layer, *box):
        bounds = dict(zip(("X", "Y", "Width", "Height"), box, strict=True))
        fields = {"Number": number, "Layer": layer, "Alpha": 1, "Bounds": bounds}
        return {f"kCGWindow{name}": value for name, value in fields.items()}

    dock, hint = window(1, 20, 0, 0, 2560, 1440), window(2, 0, 100, 680, 200, 20)
    listed = fakes.Quartz.CGWindowListCopyWindowInfo
    listed.return_value = [dock, hint, window(3, 0, 100, 100, 800, 600)]
    fakes.Quartz.CGDisplayPixelsHigh.return_value = 1440
    hit_test = fakes.AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_
    hit_test.side_effect = lambda point, below: 9 if point == (200, 1240) else 0
    desktop = fakes.on("darwin")
    assert desktop.focused_window() == 3
    assert [desktop.window_at(Point(x, 200)) for x in (50, 200, 300)] == [None, 9, 3]
    listed.return_value = []
    assert desktop.window_box(3) is None


def test_the_doctor_sees_retina_scale_a_blank_capture_and_a_stuck_pointer(fakes):
    fakes.MSS().grab.return_value = np.zeros((2, 5120, 4), np.uint8)
    fakes.pyautogui.position.return_value = (5, 5)
    monitor, capture, pointer, *_ = checks.screens(fakes.on("darwin"))
    assert "200%" in monitor.detail
    assert (capture.health, pointer.health) == ("warning", "failed")


def test_a_frozen_program_starts_the_practice_game_through_itself(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert child.practice_command("molek") == [sys.executable, "practice", "--json", "molek"]


def test_an_update_goes_on_though_the_environment_s_python_is_running(monkeypatch, tmp_path):
    (tmp_path / "python.exe").touch()
    pip = MagicMock(return_value=0)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python.exe")
    monkeypatch.setattr(run.venv, "create", MagicMock(side_effect=PermissionError))
    monkeypatch.setattr(run.subprocess, "call", pip)
    run.install("")
    assert {"install", "--prefer-binary"} < set(pip.call_args.args[0])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a launcher instead")
def test_the_environment_links_to_python_even_after_a_copy_has_failed(monkeypatch, tmp_path):
    (python := tmp_path / "bin/python").parent.mkdir()
    python.touch()
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(run.venv.EnvBuilder, "_setup_pip", lambda *_: None)
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: 0)
    run.install("")
    assert python.is_symlink()
