"""The user's own screen, mouse and keyboard, through mss and pyautogui."""

import contextlib
import io
import os
import sys
import time
from pathlib import Path
from typing import Any

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from bot.desktop import system
from bot.errors import CouldNot
from calibration.geometry import Box, Point
from templates.matching import Pixels


class RealDesktop:
    """A `Device`. Use it in a `with` block."""

    def __init__(self) -> None:
        if obstacle := system.display_obstacle():
            raise CouldNot(obstacle)
        try:
            # Windows fixes DPI awareness once. Constructing this first makes it per-monitor;
            # importing pyautogui first would make it system-wide and skew other monitors.
            self._screen = mss.MSS()
            self._input = _load_pyautogui()
        except Exception as error:  # each backend raises its own kinds
            raise CouldNot(f"cannot open the display ({error}); run `charlatan doctor`") from error
        self._button_down = False

    def __enter__(self) -> "RealDesktop":
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(Exception):  # the display may have gone first
            self._screen.close()

    def monitors(self) -> list[Box]:
        # mss caches the layout for an instance's life, and a game may change the resolution.
        try:
            with mss.MSS() as screen:
                return [
                    Box(each["left"], each["top"], each["width"], each["height"])
                    for each in screen.monitors[1:]
                ]
        except ScreenShotError as error:
            raise CouldNot(f"the display has gone ({error})") from error

    def grab(self, box: Box) -> Pixels:
        left, top, width, height = map(int, box)
        try:
            shot = self._screen.grab({"left": left, "top": top, "width": width, "height": height})
        except ScreenShotError:
            # A locked screen, a UAC prompt or a change of resolution: nothing to see for now.
            return np.zeros((height, width, 3), np.uint8)
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), np.uint8)

    def pointer(self) -> Point:
        return Point(*self._call("position"))

    def move(self, to: Point) -> None:
        if self._button_down and system.platform() == "darwin":
            # Only drag calls send the drag events that macOS programs listen for.
            self._call("dragTo", int(to.x), int(to.y), button="left", mouseDownUp=False)
        else:
            # Windows may misplace a move between unequal monitors; a second one lands.
            for _ in range(2 if system.platform() == "win32" else 1):
                self._call("moveTo", int(to.x), int(to.y))

    def button(self, down: bool) -> None:
        self._button_down = down
        self._call("mouseDown" if down else "mouseUp")

    def key(self, name: str, down: bool) -> None:
        self._call("keyDown" if down else "keyUp", name)

    def now(self) -> float:
        # On Windows before Python 3.13, monotonic() ticks only every 16 ms.
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def _call(self, function: str, *args: object, **kwargs: object) -> Any:
        try:
            return getattr(self._input, function)(*args, **kwargs)
        except Exception as error:  # a lost connection, or a key that the layout lacks
            raise CouldNot(
                f"the system refused input ({error}); check that the display is still there "
                "and that the keyboard layout has Latin letters"
            ) from error


def _load_pyautogui() -> Any:
    # mouseinfo exits the process where tkinter is missing, and we never use it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    authority = Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority")
    if system.platform() == "linux" and not authority.exists():
        os.environ["XAUTHORITY"] = os.devnull  # Xlib insists on a file, even an empty one
    with contextlib.redirect_stdout(io.StringIO()):  # and then warns, into our JSON
        import pyautogui
    pyautogui.PAUSE = 0
    # Its fail-safe refuses to release a held button. `Hands` watches the corners instead.
    pyautogui.FAILSAFE = False
    return pyautogui
