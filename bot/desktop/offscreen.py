"""A desktop with one practice game on it, no display behind it, and a clock of its own."""

import numpy as np

from bot.desktop.protocol import Desktop, Window
from bot.practice.game import PracticeGame, picture
from templates.geometry import Box, Point
from templates.pixels import Pixels

WALLPAPER_GREY = 56
GRAB_SECONDS, SECONDS_A_PIXEL = 0.0005, 1e-8
"""About what it takes to capture and read a picture."""
MARGIN = Point(40, 30)
WINDOW = 1


class OffscreenDesktop(Desktop):
    """Time passes only as the bot looks and waits, so it never really sleeps."""

    def __init__(self, game: PracticeGame, at: Point = MARGIN, scale: float = 1.0) -> None:
        self.game, self.at, self.scale = game, at, scale
        width, height = (round(side * scale) for side in game.size)
        self.screens = [Box(0, 0, width + 2 * at.x, height + 2 * at.y)]
        self._pointer = Point(at.x / 2, at.y / 2)
        self._time = 0.0
        self._drawn: tuple[object, Pixels] | None = None

    def monitors(self) -> list[Box]:
        return self.screens

    def grab(self, box: Box) -> Pixels:
        self._time += GRAB_SECONDS + SECONDS_A_PIXEL * box.width * box.height
        image = np.full((int(box.height), int(box.width), 3), WALLPAPER_GREY, np.uint8)
        for at, window in self._pictures():
            shown = Box(*at, window.shape[1], window.shape[0]).within(box)
            if shown.width and shown.height:
                image[_slices(shown, box.left, box.top)] = window[_slices(shown, *at)]
        return image

    def locked(self) -> bool:
        return False

    def window_at(self, point: Point) -> Window | None:
        return WINDOW if self.window().contains(point) else None

    def focused_window(self) -> Window | None:
        return WINDOW

    def window_box(self, window: Window) -> Box | None:
        return self.window()

    def title(self, window: Window) -> str:
        return ""

    def responds(self, window: Window) -> bool:
        return True

    def window(self) -> Box:
        return Box(*self.at, *(round(side * self.scale) for side in self.game.size))

    def pointer(self) -> Point:
        return self._pointer

    def move(self, to: Point) -> None:
        self._pointer = to
        self._point()

    def button(self, down: bool) -> None:
        self._point()
        (self.game.press if down else self.game.release)(self._time)

    def key(self, name: str, down: bool) -> None:
        if down:
            self.game.key(name, self._time)

    def let_go(self) -> None:
        """Nothing outside is ever held."""

    def now(self) -> float:
        return self._time

    def sleep(self, seconds: float) -> None:
        self._time += seconds

    def _point(self) -> None:
        x, y = self._pointer.x - self.at.x, self._pointer.y - self.at.y
        self.game.point((x / self.scale, y / self.scale), self._time)

    def _pictures(self) -> list[tuple[Point, Pixels]]:
        """Each window's corner and picture, back to front."""
        self.game.draw(self._time)
        state = (self.game.revision, self.scale)
        if self._drawn is None or self._drawn[0] != state:
            self._drawn = state, picture(self.game, self._time, self.scale)
        return [(self.at, self._drawn[1])]


def _slices(box: Box, x: float, y: float) -> tuple[slice, slice]:
    left, top = int(box.left - x), int(box.top - y)
    return slice(top, top + int(box.height)), slice(left, left + int(box.width))
