"""What the desktops of all three systems share."""

import contextlib
import sys
import time
from abc import abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from bot.desktop.locks import DisplayLock
from bot.desktop.protocol import Desktop
from bot.errors import CouldNot
from templates.geometry import Box
from templates.pixels import Pixels

# Pictures of the screen and the layout of its monitors, through mss.


LAYOUT_SECONDS = 0.5
"""How long a layout is trusted. Asking costs as much as a capture."""
MSS_ERRORS = (ScreenShotError, OSError, AssertionError)
"""It meets a closed X connection with an assertion."""


class Capture:
    """An instance of mss keeps the layout and the size of buffer that it began with."""

    def __init__(self, connect: Callable[[], mss.MSS]) -> None:
        self._connect = connect
        self._screen = connect()
        self._monitors = _monitors(self._screen)
        self._asked_at = time.monotonic()
        self._outdated = self._grabbing = False

    def close(self) -> None:
        if not self._grabbing:  # mss would wait for a capture that hangs
            with contextlib.suppress(Exception):  # the display may have gone first
                self._screen.close()

    def monitors(self) -> list[Box]:
        if time.monotonic() - self._asked_at > LAYOUT_SECONDS:
            with contextlib.suppress(*MSS_ERRORS), self._connect() as screen:
                before, self._monitors = self._monitors, _monitors(screen)
                self._outdated |= before != self._monitors
            self._asked_at = time.monotonic()
        return self._monitors

    def grab(self, box: Box) -> Pixels:
        left, top, width, height = map(int, box)
        self._grabbing = True
        try:
            if self._outdated:
                old, self._screen, self._outdated = self._screen, self._connect(), False
                old.close()
            shot = self._screen.grab({"left": left, "top": top, "width": width, "height": height})
        except MSS_ERRORS:
            # A locked screen, a UAC prompt or a change of resolution: nothing to see for now.
            self._outdated = True
            return np.zeros((height, width, 3), np.uint8)
        finally:
            self._grabbing = False
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), np.uint8)


def _monitors(screen: mss.MSS) -> list[Box]:
    whole, *each = (Box(m["left"], m["top"], m["width"], m["height"]) for m in screen.monitors)
    # Without RandR, as over VNC, there is only the root window. Mirrored monitors count once.
    return list(dict.fromkeys(each)) or [whole]


SWITCH_LAYOUT = "switch to a layout with Latin letters, such as English"


class Control(NamedTuple):
    """A mouse button or a key, by the system's own number for it."""

    code: int
    key: str | None = None
    """The key's name; None for a button."""


class NativeDesktop(Desktop):
    """Captures the screen, keeps the time, and remembers what is held down."""

    def __init__(
        self, connect: Callable[[], mss.MSS], environment: Mapping[str, str] | None = None
    ) -> None:
        self._run_lock = DisplayLock("run", environment)
        self._capture = Capture(connect)
        self._held: dict[str | None, Control] = {}

    def close(self) -> None:
        self.let_go()
        self._capture.close()

    def reserved(self) -> AbstractContextManager[None]:
        return self._run_lock.held()

    def monitors(self) -> list[Box]:
        return self._capture.monitors()

    def grab(self, box: Box) -> Pixels:
        return self._capture.grab(box)

    def button(self, down: bool) -> None:
        self._operate(self._held.get(None) or Control(self._primary_button()), down)

    def key(self, name: str, down: bool) -> None:
        if down:
            if (code := self.key_code(name)) is None:
                raise CouldNot(f"the keyboard layout has no key for {name!r}", SWITCH_LAYOUT)
            self._operate(Control(code, name), down)
        elif control := self._held.get(name):
            self._operate(control, down)

    @abstractmethod
    def key_code(self, name: str) -> int | None:
        """The key that types this with no modifier held, if the present layout has one."""

    def let_go(self) -> None:
        held, self._held = self._held, {}
        if held:
            with suppress(Exception):  # where the display has gone, nothing is held
                self._release(list(held.values()))

    def now(self) -> float:
        # On Windows before Python 3.13, monotonic() ticks only every 16 ms.
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def _operate(self, control: Control, down: bool) -> None:
        held = self._held
        held[control.key] = control  # before it is sent, which may hang or be interrupted
        self._send(control, down)
        if not down:
            del held[control.key]
        elif held is not self._held:  # `let_go` overtook this press
            self._send(control, down=False)

    def _release(self, controls: list[Control]) -> None:
        for control in controls:
            self._send(control, down=False)

    @abstractmethod
    def _primary_button(self) -> int: ...

    @abstractmethod
    def _send(self, control: Control, down: bool) -> None: ...


def load_pyautogui() -> Any:
    # mouseinfo exits the process where tkinter is missing, and we never use it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    import pyautogui

    pyautogui.PAUSE = 0
    # Its fail-safe refuses to release a held button. The engine watches the corners instead.
    pyautogui.FAILSAFE = False
    return pyautogui
