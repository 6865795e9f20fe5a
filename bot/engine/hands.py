"""Performs gestures at a pace, and gives way to the user."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from bot.desktop.device import Device
from bot.engine.pace import Pace
from bot.errors import CouldNot, StoppedByUser
from bot.games.playing import Click, Drag, Gesture, Hover, Key, LetGo
from calibration.geometry import Placement, Point

TREMOR = 3
"""Pixels that the pointer may stray without a hand on the mouse."""
STILL_SECONDS = 3.0
GLANCE_SECONDS = 0.05
DRAG_WAYPOINTS = (0.1, 0.6, 1.0)


class UserTookOver(Exception):
    """The pointer moved, and not by us."""


class Hands:
    def __init__(self, device: Device, pace: Pace) -> None:
        self.device = device
        self.pace = pace
        self._monitors = device.monitors()
        self._left_at = device.pointer()
        self._moved_at = self._released_at = -math.inf

    def perform(self, gestures: Iterable[Gesture], board: Placement) -> None:
        for gesture in gestures:
            match gesture:
                case Hover(at):
                    self._move(board.point(at))
                case Click(at, hold):
                    self._move(board.point(at))
                    with self._pressed():
                        self.wait(max(hold, self.pace.hold))
                case Drag(start, end):
                    self._drag(board.point(start), board.point(end))
                case LetGo():
                    self._rest_after(self._moved_at, self.pace.lag)
                    self.device.button(down=False)
                case Key(name, wait):
                    self.wait(wait)
                    self._type(name)

    def wait(self, seconds: float) -> None:
        """Sleep with an eye on the pointer."""
        end = self.device.now() + seconds
        self.check()
        while (left := end - self.device.now()) > 1e-6:
            self.device.sleep(min(left, GLANCE_SECONDS))
            self.check()

    def check(self) -> None:
        """Raise if the user has the mouse, or has pushed it into a corner."""
        pointer = self.device.pointer()
        if self._in_corner(pointer):
            raise StoppedByUser("the pointer is in a corner of the screen")
        if math.dist(pointer, self._left_at) > TREMOR:
            self._left_at = pointer
            raise UserTookOver

    def wait_for_user(self, meanwhile: Callable[[], None]) -> None:
        """Return once the mouse has been left alone for a few seconds."""
        touched = self.device.now()
        while self.device.now() - touched < STILL_SECONDS:
            meanwhile()
            try:
                self.wait(GLANCE_SECONDS)
            except UserTookOver:
                touched = self.device.now()

    def _in_corner(self, pointer: Point) -> bool:
        return any(
            pointer.x in (box.left, box.right - 1) and pointer.y in (box.top, box.bottom - 1)
            for box in self._monitors
        )

    def _move(self, to: Point) -> None:
        to = Point(math.floor(to.x), math.floor(to.y))
        self._rest_after(self._released_at, self.pace.beat)
        if to == self._left_at:
            return
        for _ in range(10):
            self.device.move(to)
            pointer = self.device.pointer()
            if pointer != self._left_at or math.dist(pointer, to) <= TREMOR:
                self._left_at, self._moved_at = to, self.device.now()
                return
            self.device.sleep(GLANCE_SECONDS)
        raise CouldNot(
            "the pointer will not move. On Windows, a game run as administrator needs Charlatan "
            "run so too; on macOS, give your terminal the Accessibility permission"
        )

    @contextmanager
    def _pressed(self) -> Iterator[None]:
        self._rest_after(self._moved_at, self.pace.beat)
        self._rest_after(self._released_at, 2 * self.pace.beat)
        try:
            self.device.button(down=True)
            yield
        finally:
            self.device.button(down=False)
            self._released_at = self.device.now()

    def _drag(self, start: Point, end: Point) -> None:
        self._move(start)
        with self._pressed():
            self.wait(2 * self.pace.hold)
            for share in DRAG_WAYPOINTS:
                self._move(Point(*(a + (b - a) * share for a, b in zip(start, end, strict=True))))
                self.wait(self.pace.hold)

    def _type(self, name: str) -> None:
        self._rest_after(self._released_at, self.pace.beat)
        try:
            self.device.key(name, down=True)
            self.wait(min(self.pace.hold, 0.1))  # any longer, and the key might repeat
        finally:
            self.device.key(name, down=False)
            self._released_at = self.device.now()

    def _rest_after(self, moment: float, seconds: float) -> None:
        # Counted from the moment, so that time spent looking at the screen is not spent again.
        self.wait(max(0.0, moment + seconds - self.device.now()))
