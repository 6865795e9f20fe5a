"""The desktop of one X11 display."""

import importlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import mss
from Xlib import X
from Xlib.display import Display
from Xlib.ext import xtest

from bot.desktop.native import Control, NativeDesktop, load_pyautogui, no_such_key
from bot.desktop.protocol import Window
from bot.desktop.x11.windows import WindowTree
from bot.errors import CouldNot
from calibration.geometry import Box, Point
from templates.matching import Pixels

GONE = "the display has gone; start the game again, then the bot with --resume"
RELEASE_SECONDS = 0.3
"""How long `let_go` waits for the server, of the second that stopping may take."""
UNICODE_KEYSYMS = 0x01000000


class X11Desktop(NativeDesktop):
    """`environment` holds the DISPLAY and XAUTHORITY to use, where they are not this process's."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {"DISPLAY": os.environ.get("DISPLAY", ""), **environment}
        authority = os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority")
        # Xlib insists on a file, even an empty one.
        found = authority if Path(authority).exists() else os.devnull
        self._environment.setdefault("XAUTHORITY", found)
        self._gone = self._interrupted = False
        with self._connecting():
            self._spare = _open_display()
        # Kept for `let_go`, and heard even while another program has grabbed the server.
        self._spare.xtest_grab_control(True)
        self._spare.sync()
        self._connect()
        super().__init__(self._open_capture)

    def close(self) -> None:
        super().close()
        # Xlib's own `close` talks to the server, which may have stopped answering.
        for display in (self._display, self._spare, self._pyautogui.platformModule._display):
            display.display.socket.close()

    def grab(self, box: Box) -> Pixels:
        try:
            return super().grab(box)
        except AssertionError:  # how mss may meet a closed connection
            raise CouldNot(GONE) from None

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

    def pointer(self) -> Point:
        with self._talking():
            return Point(*self._pyautogui.position())

    def move(self, to: Point) -> None:
        with self._talking():
            self._pyautogui.moveTo(int(to.x), int(to.y))

    def _primary_button(self) -> int:
        with self._talking():
            meanings = list(self._display.get_pointer_mapping())
        return meanings.index(1) + 1 if 1 in meanings else 1

    def _key_code(self, name: str) -> int:
        with self._talking():
            code = self._character_code(name) if len(name) == 1 else self._named_keys.get(name)
        if not code:
            raise no_such_key(name)
        return int(code)

    def _character_code(self, character: str) -> int | None:
        """Asked anew for each key, as pyautogui knows only the layout that it was imported with."""
        self._display.sync()
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.MappingNotify and event.request == X.MappingKeyboard:
                self._display.refresh_keyboard_mapping(event)
        keysym = ord(character) + (UNICODE_KEYSYMS if ord(character) > 0xFF else 0)
        # Even places in a key's list need no Shift.
        keys = self._display.keysym_to_keycodes(keysym)
        return next((code for code, place in keys if place in (0, 2)), None)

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
        with self._connecting():
            self._display = Display()
            loaded = "pyautogui" in sys.modules
            self._pyautogui = load_pyautogui()
            if loaded:  # it connects on import, and only then
                importlib.reload(self._pyautogui.platformModule)
        self._named_keys = self._pyautogui.platformModule.keyboardMapping
        self._windows = WindowTree(self._display)
        self._interrupted = False

    def _open_capture(self) -> mss.MSS:
        with self._talking():
            self._display.sync()  # or we might join a new server that has taken the old number
        with self._connecting():
            return mss.MSS()

    @contextmanager
    def _connecting(self) -> Iterator[None]:
        """The libraries take their display and its password from the environment alone."""
        before = {name: os.environ.get(name) for name in self._environment}
        os.environ.update(self._environment)
        try:
            with redirect_stdout(None):  # Xlib prints warnings, into our JSON
                yield
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """After any exception inside Xlib, that connection would spin for ever on its next use."""
        if self._gone:
            raise CouldNot(GONE)
        try:
            if self._interrupted:
                self._connect()
            yield
        except Exception as error:  # a broken socket surfaces as one of several kinds
            self._gone = True
            raise CouldNot(GONE) from error
        except BaseException:
            self._interrupted = True
            raise


def _open_display() -> Any:
    display = Display()
    if (depth := display.screen().root_depth) not in (24, 32):
        raise CouldNot(
            f"the display has {depth}-bit colour, and capture needs 24; set its depth to 24 "
            "(DefaultDepth in xorg.conf, or -depth for VNC), or start the game with "
            "`charlatan host -- COMMAND`"
        )
    if not display.has_extension("XTEST"):
        raise CouldNot(
            "the X server takes no input from programs; turn on its XTEST extension, or start "
            "the game with `charlatan host -- COMMAND`"
        )
    return display


def _fake(display: Any, control: Control, down: bool) -> None:
    kinds = (X.KeyRelease, X.KeyPress) if control.key else (X.ButtonRelease, X.ButtonPress)
    xtest.fake_input(display, kinds[down], control.code)
