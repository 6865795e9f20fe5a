"""Pictures of the screen and the layout of its monitors, through mss."""

import contextlib
import time
from collections.abc import Callable

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from templates.geometry import Box
from templates.pixels import Pixels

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
