"""Gives way to the user: a hand on the mouse, the pointer in a corner, Pause and Stop."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.desktop import system
from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.events import Cause, Paused, Resumed, Waiting
from bot.engine.feed import Feed
from bot.errors import CouldNot, StoppedByUser
from templates.geometry import Box, Point

IN_A_CORNER = "the pointer is in a corner of the screen"
PAUSES = {
    Cause.MOUSE: f"you have the mouse; leave it still for {limits.STILL_SECONDS:.0f} s to go on",
    Cause.REQUEST: "you asked for a pause",
}


@dataclass
class Requests:
    """Plain flags, so that another thread or a signal handler can set them with no lock."""

    pause: bool = False
    stop: str = ""
    """The reason to stop, once there is one."""

    def toggle_pause(self) -> None:
        self.pause = not self.pause

    def cancel(self) -> None:
        self.stop = "stopped on request"

    def obey_stop(self) -> None:
        if self.stop:
            raise StoppedByUser(self.stop)


class Interrupted(Exception):
    """The user has moved the pointer or asked for a pause. It unwinds a gesture or a search."""


class User:
    """Every wait of the engine goes through here, so that the user is always noticed."""

    def __init__(self, desktop: Desktop, requests: Requests) -> None:
        self._desktop, self._requests = desktop, requests
        self.left_at: Point | None = None
        """Where the pointer should be, if nobody else has moved it."""
        self._put_at: Point | None = None
        self._trail: deque[tuple[Point, float]] = deque(maxlen=limits.ECHOES)
        """Our recent pointer positions, each with the time at which we moved on from it."""
        self.checks = 0

    def wait(self, seconds: float) -> None:
        """Sleep, with a `check` at least every `CHECK_SECONDS` and at the end."""
        end = self._desktop.now() + seconds
        while (left := end - self._desktop.now()) > limits.CHECK_SECONDS:
            self._desktop.sleep(limits.CHECK_SECONDS)
            self.check()
        if left > 0:
            self._desktop.sleep(left)
        self.check()

    def check(self) -> None:
        """Raise `StoppedByUser` or `Interrupted` if the user wants that."""
        if self._took_the_mouse() or self._requests.pause:
            raise Interrupted

    def stand_by(self, seconds: float) -> bool:
        """Sleep while the mouse is the user's to use, and say whether they have moved it."""
        self._desktop.sleep(seconds)
        if self._requests.pause:
            raise Interrupted
        return self._took_the_mouse()

    def leave_corner(self, feed: Feed) -> None:
        """A pointer that is in a corner from the start stops nothing: ask for it to be moved."""
        corner = self._desktop.pointer()
        if not is_corner(corner, self._desktop.monitors()) or self._desktop.locked():
            return
        reason = f"{IN_A_CORNER}, which would stop the bot; move it out of the corner"
        feed.emit(Waiting(seconds=limits.CORNER_SECONDS, reason=reason))
        deadline = self._desktop.now() + limits.CORNER_SECONDS
        while math.dist(self._desktop.pointer(), corner) < limits.CLEAR_OF_CORNER_PIXELS:
            self._requests.obey_stop()
            if self._desktop.now() > deadline:
                raise StoppedByUser(reason)
            self._desktop.sleep(limits.CHECK_SECONDS)

    def give_way(self, feed: Feed, meanwhile: Callable[[], object]) -> None:
        """Return once no pause is asked for, and the mouse has been left alone for a while."""
        touched, told = -math.inf if self._requests.pause else self._desktop.now(), None
        while self._requests.pause or self._desktop.now() - touched < limits.STILL_SECONDS:
            cause = Cause.REQUEST if self._requests.pause else Cause.MOUSE
            if cause is not told:
                feed.emit(Paused(cause=cause, reason=PAUSES[cause]))
                told = cause
            with suppress(Interrupted):
                meanwhile()
            self._desktop.sleep(limits.CHECK_SECONDS)
            if self._took_the_mouse():
                touched = self._desktop.now()
        feed.emit(Resumed())

    def move_pointer(self, to: Point) -> None:
        for _ in range(10):
            self._desktop.move(to)
            pointer = self._desktop.pointer()
            if pointer != self.left_at or math.dist(pointer, to) <= limits.TREMOR_PIXELS:
                if self._put_at:
                    self._trail.append((self._put_at, self._desktop.now()))
                self.left_at = self._put_at = to
                return
            if self._desktop.locked():
                raise Interrupted
            self.wait(limits.CHECK_SECONDS)
        raise CouldNot("the pointer will not move", system.cure_for_dropped_input())

    def _took_the_mouse(self) -> bool:
        self.checks += 1
        self._requests.obey_stop()
        pointer = self._desktop.pointer()
        if pushed_into_corner(self._desktop, self.left_at, pointer):
            raise StoppedByUser(IN_A_CORNER)
        if self.left_at and math.dist(pointer, self.left_at) <= limits.TREMOR_PIXELS:
            return False
        since = self._desktop.now() - limits.ECHO_SECONDS
        if self.left_at and any(at == pointer and until > since for at, until in self._trail):
            self._desktop.move(self.left_at)
            return False
        moved, self.left_at = self.left_at is not None, pointer
        return moved


def pushed_into_corner(desktop: Desktop, left_at: Point | None, pointer: Point) -> bool:
    """Whether somebody has moved the pointer from where we left it into a corner."""
    if left_at is None or pointer == left_at:
        return False
    monitors = desktop.monitors()
    # A screen that shrinks, or a monitor that is unplugged, pushes the pointer there too.
    pushed_by_screen = not any(monitor.contains(left_at) for monitor in monitors)
    return is_corner(pointer, monitors) and not pushed_by_screen and not desktop.locked()


def is_corner(point: Point, monitors: Sequence[Box]) -> bool:
    """Whether the pointer can go no further from here, neither sideways nor up or down.

    >>> [is_corner(Point(x, 0), [Box(0, 0, 9, 9), Box(9, 0, 9, 9)]) for x in (0, 8, 9, 17)]
    [True, False, False, True]
    """

    def on_screen(dx: int, dy: int) -> bool:
        return any(monitor.contains(Point(point.x + dx, point.y + dy)) for monitor in monitors)

    free_sideways = on_screen(-1, 0) and on_screen(1, 0)
    free_upright = on_screen(0, -1) and on_screen(0, 1)
    return on_screen(0, 0) and not free_sideways and not free_upright
