"""The desktop of one X11 display."""

import re
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import mss
from Xlib import X
from Xlib.ext import xtest

from bot.desktop.native import Control, NativeDesktop, load_pyautogui
from bot.desktop.protocol import Cover, Mouse, Window
from bot.desktop.x11 import connection, listening
from bot.desktop.x11.windows import WindowTree
from bot.errors import CouldNot, Cure, Kind, Problem
from templates.geometry import Box, Point

GONE = Problem(
    Kind.DISPLAY_LOST, "the display has gone", f"start the game again, then {Cure.RESUME}"
)
RELEASE_SECONDS = 0.3
"""How long `let_go` waits for the server, of the second that stopping may take."""
KEY_CODES = range(8, 256)
GROUP_BITS = 13
"""Where the number of the keyboard layout in use lies in the state of the modifiers."""


class X11Desktop(NativeDesktop):
    """`environment` holds the DISPLAY and XAUTHORITY to use, where they are not this process's."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = connection.variables(environment)
        self._is_hosted = bool(environment)
        self._gone = self._interrupted = False
        self._turn = threading.Lock()
        self._spare = _open_display(self._environment)
        # Kept for `let_go`, and heard even while another program has grabbed the server.
        self._spare.xtest_grab_control(True)
        self._spare.sync()
        self._connect()
        super().__init__(self._open_capture, self._environment)

    def close(self) -> None:
        super().close()
        # Xlib's own `close` talks to the server, which may have stopped answering.
        for display in (self._display, self._spare):
            display.display.socket.close()

    def is_hosted(self) -> bool:
        return self._is_hosted

    def other_screens(self) -> list[str]:
        server = re.sub(r"\.\d+$", "", self._environment["DISPLAY"])
        others = set(range(self._display.screen_count())) - {self._display.get_default_screen()}
        return [f"{server}.{number}" for number in sorted(others)]

    def locked(self) -> bool:
        monitor = self.monitors()[0]
        with self._talking():
            return self._windows.locker_covers(monitor)

    def window_at(self, point: Point) -> Window | None:
        with self._talking():
            return self._windows.at(point)

    def focused_window(self) -> Window | None:
        with self._talking():
            return self._windows.focused()

    def window_box(self, window: Window) -> Box | None:
        with self._talking():
            return self._windows.box(window)

    def windows_over(self, window: Window) -> list[Cover]:
        with self._talking():
            return self._windows.over(window)

    def windows(self) -> list[Window]:
        with self._talking():
            return self._windows.all()

    def is_minimised(self, window: Window) -> bool:
        with self._talking():
            return self._windows.is_minimised(window)

    def program(self, window: Window) -> str:
        with self._talking():
            return self._windows.program(window)

    def restore(self, window: Window) -> None:
        with self._talking():
            self._windows.activate(window)

    def title(self, window: Window) -> str:
        with self._talking():
            return self._windows.title(window)

    def responds(self, window: Window) -> bool:
        with self._talking():
            return self._windows.answers_ping(window)

    def pointer(self) -> Point:
        with self._talking():
            screen = self._display.screen()
            at = screen.root.query_pointer()
        # Another X screen has coordinates of its own, so they are put beyond this one's.
        return Point(at.root_x + (0 if at.same_screen else screen.width_in_pixels), at.root_y)

    def idle_seconds(self) -> float:
        with self._talking():
            return listening.seconds(self._display)

    def watching_mouse(self) -> AbstractContextManager[Mouse]:
        with self._talking():
            return listening.recorded(connection.connect(self._environment))

    def move(self, to: Point) -> None:
        with self._talking():
            if self.other_screens():  # XTEST moves the pointer only within the screen that it is on
                self._display.screen().root.warp_pointer(int(to.x), int(to.y))
            self._pyautogui.moveTo(int(to.x), int(to.y))

    def key_code(self, name: str) -> int | None:
        if len(name) > 1:
            return self._pyautogui.platformModule.keyboardMapping.get(name) or None
        # Asked anew for each key, as pyautogui knows only the layout that it was imported with.
        with self._talking():
            keys = self._display.get_keyboard_mapping(KEY_CODES.start, len(KEY_CODES))
            layout = self._display.screen().root.query_pointer().mask >> GROUP_BITS & 3
        # A key lists two symbols for each of the first two layouts, and then all its others.
        place = slice(2 * layout, 2 * layout + 1) if layout < 2 else slice(4, None)
        types_it = [ord(name) in key[place] for key in keys]  # Latin symbols are code points
        return KEY_CODES[types_it.index(True)] if any(types_it) else None

    def _primary_button(self) -> int:
        with self._talking():
            meanings = list(self._display.get_pointer_mapping())
        return meanings.index(1) + 1 if 1 in meanings else 1

    def _send(self, control: Control, down: bool) -> None:
        with self._talking():
            _fake(self._display, control, down)
            self._display.sync()

    def _release(self, controls: list[Control]) -> None:
        def release() -> None:
            with suppress(Exception):
                for control in controls:
                    _fake(self._spare, control, down=False)
                self._spare.sync()

        thread = threading.Thread(target=release, daemon=True)
        thread.start()
        thread.join(RELEASE_SECONDS)
        if thread.is_alive():
            # A stalled server drops the requests of a program that has left. This keeps the line
            # open, so that it reads the release when it wakes.
            null, line = subprocess.DEVNULL, self._spare.fileno()
            subprocess.Popen(["sleep", "60"], stdin=line, stdout=null, stderr=null)

    def _connect(self) -> None:
        self._display = connection.connect(self._environment)
        with connection.leading_to(self._environment):
            self._pyautogui = load_pyautogui()
        self._windows = WindowTree(self._display)
        self._interrupted = False

    def _open_capture(self) -> mss.MSS:
        with self._talking():
            self._display.sync()  # or we might join a new server that has taken the old number
        with self._turn, connection.leading_to(self._environment):
            return mss.MSS()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """After any exception inside Xlib, that connection would spin for ever on its next use."""
        with self._turn:
            if self._gone:
                raise CouldNot(GONE)
            try:
                if self._interrupted:
                    self._connect()
                # It connects once, on import, and that may have been to another display.
                self._pyautogui.platformModule._display = self._display
                yield
            except Exception as error:  # a broken socket surfaces as one of several kinds
                self._gone = True
                raise CouldNot(GONE) from error
            except BaseException:
                self._interrupted = True
                raise


def _open_display(environment: Mapping[str, str]) -> Any:
    display = connection.connect(environment)
    if (depth := display.screen().root_depth) not in (24, 32):
        raise CouldNot(
            f"the display has {depth}-bit colour, and capture needs 24",
            "set its depth to 24 (DefaultDepth in xorg.conf, or -depth for VNC) and log in again",
        )
    if not display.has_extension("XTEST"):
        raise CouldNot(
            "the X server takes no input from programs",
            "turn on its XTEST extension, or start the game with `charlatan host -- COMMAND`",
        )
    return display


def _fake(display: Any, control: Control, down: bool) -> None:
    kinds = (X.KeyRelease, X.KeyPress) if control.key else (X.ButtonRelease, X.ButtonPress)
    xtest.fake_input(display, kinds[down], control.code)
