"""Pictures of the screen and the layout of its monitors, through mss."""

import contextlib
import time
from collections.abc import Callable

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from bot.errors import CouldNot
from calibration.geometry import Box
from templates.matching import Pixels

LAYOUT_SECONDS = 0.5
"""How long a layout is trusted. Asking costs as much as a capture."""


class Capture:
    def __init__(self, connect: Callable[[], mss.MSS]) -> None:
        self._connect = connect
        self._screen = connect()
        self._monitors = _monitors(self._screen)
        self._asked_at = time.monotonic()

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the display may have gone first
            self._screen.close()

    def monitors(self) -> list[Box]:
        if time.monotonic() - self._asked_at > LAYOUT_SECONDS:
            self._reconnect()
        return self._monitors

    def grab(self, box: Box) -> Pixels:
        left, top, width, height = map(int, box)
        try:
            shot = self._screen.grab({"left": left, "top": top, "width": width, "height": height})
        except (ScreenShotError, OSError):
            # A locked screen, a UAC prompt or a change of resolution: nothing to see for now.
            self._reconnect()
            return np.zeros((height, width, 3), np.uint8)
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR), np.uint8)

    def _reconnect(self) -> None:
        """An instance of mss keeps the layout, and the size of buffer, that it began with."""
        try:
            screen = self._connect()
            monitors = _monitors(screen)
        except (ScreenShotError, OSError) as error:
            raise CouldNot(f"the display has gone ({error})") from error
        if monitors != self._monitors:
            self._screen, self._monitors, screen = screen, monitors, self._screen
        screen.close()
        self._asked_at = time.monotonic()


def _monitors(screen: mss.MSS) -> list[Box]:
    whole, *each = (Box(m["left"], m["top"], m["width"], m["height"]) for m in screen.monitors)
    # Without RandR, as over VNC, there is only the root window. Mirrored monitors count once.
    return list(dict.fromkeys(each)) or [whole]
