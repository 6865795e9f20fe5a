"""The macOS desktop. It follows Apple's manuals, and has run only against fakes."""

import ctypes
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from typing import Any

import mss

from bot.desktop.native import Control, NativeDesktop, load_pyautogui
from bot.desktop.protocol import Cover, Mouse, MouseUse, Presses, Window
from bot.errors import CouldNot
from templates.geometry import Box, Point

APPLICATION_SERVICES = (
    "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
)
PERMISSIONS = {
    "Screen Recording": "CGPreflightScreenCaptureAccess",
    "Accessibility": "AXIsProcessTrusted",
}
SETTINGS = "x-apple.systempreferences:com.apple.preference.security?Privacy_"
SETTINGS_PAGES = {"Screen Recording": "ScreenCapture", "Accessibility": "Accessibility"}
FUNCTION_KEYS = {"F8": 100, "F9": 101}
ORDINARY_LAYER = 0
"""Where programs' windows lie. The Dock, the menu bar and overlays lie higher."""
STRIP_HEIGHT = 100
"""Points. No game fits in less."""


def denied_permissions() -> list[str]:
    """Without the one macOS shows us the wallpaper, and without the other it drops our input."""
    services = ctypes.CDLL(APPLICATION_SERVICES)
    denied = []
    for permission, question in PERMISSIONS.items():
        if ask := getattr(services, question, None):  # or macOS is older than the permission
            ask.restype = ctypes.c_bool
            if not ask():
                denied.append(permission)
    return denied


@cache
def request_permissions(*denied: str) -> None:
    """Only a request puts a program into the lists in System Settings. Once a launch is enough."""
    import AppKit

    services = ctypes.CDLL(APPLICATION_SERVICES)
    if "Screen Recording" in denied:
        services.CGRequestScreenCaptureAccess()
    if "Accessibility" in denied:
        ask = AppKit.NSDictionary.dictionaryWithDictionary_({"AXTrustedCheckOptionPrompt": True})
        services.AXIsProcessTrustedWithOptions(ask.__c_void_p__())
    subprocess.call(["/usr/bin/open", SETTINGS + SETTINGS_PAGES[denied[0]]])


@contextmanager
def watched_key(key: str) -> Iterator[Presses]:
    """Asks about this one key. An event tap would hear every key, and needs a third permission."""
    import Quartz

    # pyobjc loads a name at its first use, which fails if two threads do that at once. Listeners
    # start one at a time, so the names are fetched now.
    key_state, keyboard = Quartz.CGEventSourceKeyState, Quartz.kCGEventSourceStateHIDSystemState
    is_down = False

    def presses() -> int:
        nonlocal is_down
        was_down, is_down = is_down, key_state(keyboard, FUNCTION_KEYS[key])
        return int(is_down and not was_down)

    yield presses


class MacDesktop(NativeDesktop):
    def __init__(self) -> None:
        if denied := denied_permissions():
            request_permissions(*denied)
            names = " and ".join(denied)
            raise CouldNot(
                f"macOS withholds {names}",
                "allow your terminal under System Settings > "
                f"Privacy & Security > {names}, then restart it",
            )
        # mss looks this call up by name. Apple has declared it obsolete, and may yet remove it.
        if not hasattr(ctypes.CDLL(APPLICATION_SERVICES), "CGWindowListCreateImage"):
            raise CouldNot(
                "this macOS no longer has the call with which Charlatan captures the screen",
                "look for a newer Charlatan. `solve` and `read` still work on screenshots",
            )
        import AppKit
        import Quartz

        super().__init__(mss.MSS)
        self._pyautogui = load_pyautogui()
        self._appkit, self._quartz = AppKit, Quartz

    def locked(self) -> bool:
        session = self._quartz.CGSessionCopyCurrentDictionary() or {}
        return bool(session.get("CGSSessionScreenIsLocked"))

    def window_at(self, point: Point) -> Window | None:
        # AppKit's hit test passes over click-through overlays. Its y runs upwards.
        height = self._quartz.CGDisplayPixelsHigh(self._quartz.CGMainDisplayID())
        hit_test = self._appkit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_
        if window := hit_test((point.x, height - point.y), 0):
            return int(window)
        return next((name for name, box in self._ordinary_windows() if box.contains(point)), None)

    def focused_window(self) -> Window | None:
        # NSWorkspace names the active program, but only to one that runs an event loop.
        return next((name for name, _ in self._ordinary_windows()), None)

    def window_box(self, window: Window) -> Box | None:
        facts = self._facts_about(window)
        return _bounds(facts) if facts else None

    def windows_over(self, window: Window) -> list[Cover]:
        """macOS does not say which window owns another, so none is a dialog."""
        above = self._quartz.kCGWindowListOptionOnScreenAboveWindow
        return [
            Cover(int(each["kCGWindowNumber"]), _bounds(each))
            for each in self._quartz.CGWindowListCopyWindowInfo(above, window) or ()
            # The Dock's window is as large as the screen, and empty but for its icons.
            if each["kCGWindowAlpha"] and each.get("kCGWindowOwnerName") != "Dock"
        ]

    def windows(self) -> list[Window]:
        # Only the list of those on screen is in order.
        return [*dict(self._ordinary_windows()) | dict(self._ordinary_windows(on_screen=False))]

    def is_minimised(self, window: Window) -> bool:
        """A game in full screen has a Space of its own, and is not on screen from any other."""
        facts = self._facts_about(window)
        return bool(facts) and not facts.get("kCGWindowIsOnscreen")

    def restore(self, window: Window) -> None:
        """As a click in the Dock does, which also goes to the program's Space."""
        find = self._appkit.NSRunningApplication.runningApplicationWithProcessIdentifier_
        if program := find(self._facts_about(window).get("kCGWindowOwnerPID", -1)):
            program.activateWithOptions_(self._appkit.NSApplicationActivateIgnoringOtherApps)
            # Since macOS 14 that may be refused, and it never shows a minimised window. Python's
            # bundle is shared by all its programs, so opening that might bring up another.
            bundle = program.bundleURL()
            if bundle and not self.program(window).lower().startswith("python"):
                subprocess.call(["/usr/bin/open", bundle.path()])

    def program(self, window: Window) -> str:
        return str(self._facts_about(window).get("kCGWindowOwnerName", ""))

    def title(self, window: Window) -> str:
        return str(self._facts_about(window).get("kCGWindowName", ""))

    def responds(self, window: Window) -> bool:
        return True  # macOS has no public way to ask

    def pointer(self) -> Point:
        return Point(*self._pyautogui.position())

    def idle_seconds(self) -> float:
        quartz = self._quartz
        any_input = quartz.kCGEventSourceStateCombinedSessionState, quartz.kCGAnyInputEventType
        return float(quartz.CGEventSourceSecondsSinceLastEventType(*any_input))

    def watching_mouse(self) -> AbstractContextManager[Mouse]:
        quartz, session = self._quartz, self._quartz.kCGEventSourceStateCombinedSessionState
        count = partial(
            quartz.CGEventSourceCounterForEventType, session, quartz.kCGEventLeftMouseDown
        )
        presses, is_down = count(), False

        def use() -> MouseUse:
            nonlocal presses, is_down
            earlier, presses = presses, count()
            was_down = is_down
            is_down = bool(quartz.CGEventSourceButtonState(session, quartz.kCGMouseButtonLeft))
            return MouseUse([self.pointer()] * (presses != earlier), was_down or is_down)

        return nullcontext(use)

    def move(self, to: Point) -> None:
        if None in self._held:
            # Only drag calls send the drag events that macOS programs listen for.
            self._pyautogui.dragTo(int(to.x), int(to.y), button="left", mouseDownUp=False)
        else:
            self._pyautogui.moveTo(int(to.x), int(to.y))

    def key_code(self, name: str) -> int | None:
        # Any key will do for a character, since `_send` says what it types.
        keys: dict[str, int | None] = self._pyautogui.platformModule.keyboardMapping
        return keys.get(name, 0 if len(name) == 1 else None)

    def _facts_about(self, window: Window) -> Any:
        listed = self._quartz.CGWindowListCopyWindowInfo(
            self._quartz.kCGWindowListOptionIncludingWindow, window
        )
        return listed[0] if listed else {}

    def _ordinary_windows(self, *, on_screen: bool = True) -> list[tuple[Window, Box]]:
        """From front to back, without the thin strips that hold a browser's tabs or link hints."""
        quartz = self._quartz
        which = (
            quartz.kCGWindowListOptionOnScreenOnly if on_screen else quartz.kCGWindowListOptionAll
        )
        listed = quartz.CGWindowListCopyWindowInfo(which, quartz.kCGNullWindowID)
        return [
            (int(each["kCGWindowNumber"]), _bounds(each))
            for each in listed or ()
            if each["kCGWindowLayer"] == ORDINARY_LAYER
            and each["kCGWindowAlpha"]
            and _bounds(each).height > STRIP_HEIGHT
        ]

    def _primary_button(self) -> int:
        return int(self._quartz.kCGMouseButtonLeft)  # events are posted after any swap

    def _send(self, control: Control, down: bool) -> None:
        quartz = self._quartz
        if control.key:
            event = quartz.CGEventCreateKeyboardEvent(None, control.code, down)
            if len(control.key) == 1:  # the code is a place on a US keyboard
                quartz.CGEventKeyboardSetUnicodeString(event, 1, control.key)
        else:
            # pyautogui would send a plain move first, which ends a drag before the drop.
            kind = quartz.kCGEventLeftMouseDown if down else quartz.kCGEventLeftMouseUp
            event = quartz.CGEventCreateMouseEvent(None, kind, tuple(self.pointer()), control.code)
        quartz.CGEventPost(quartz.kCGHIDEventTap, event)


def _bounds(window: Any) -> Box:
    return Box(*(window["kCGWindowBounds"][side] for side in ("X", "Y", "Width", "Height")))
