"""Performs gestures at a pace, and only where the game's window will get them."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.desktop.protocol import Desktop, Window
from bot.engine import limits
from bot.engine.finder import FoundBoard
from bot.engine.timing import Pace
from bot.engine.user import User
from bot.errors import Kind, Problem
from bot.games.playing import Click, Drag, Gesture, Hover, Key, LetGo
from templates.geometry import Point

TARGET_COVERED = Problem(
    Kind.HIDDEN, "another window lies over a card or button, such as NEW GAME", "move it away"
)
UNFOCUSED = Problem(
    Kind.HIDDEN, "another window keeps the keyboard", "close it, or click on the game"
)


class Hands:
    def __init__(self, desktop: Desktop, user: User, pace: Pace) -> None:
        self._desktop, self._user = desktop, user
        self.pace = pace
        self._moved_at = self._released_at = self._stay_until = -math.inf

    @property
    def lag(self) -> float:
        """Extra time for a game this slow to show anything."""
        return limits.LAG_IN_PRESSES * self.pace.hold

    def perform(self, gesture: Gesture, board: FoundBoard) -> Problem | None:
        """All the moving and resting comes first, so that a press follows its check at once."""
        match gesture:
            case Hover(at):
                self._move(self._in_window(board, at))
            case Click(at, hold):
                if not self._aim(board, at):
                    return TARGET_COVERED
                with self._pressed():
                    self._user.wait(max(hold, self.pace.hold))
            case Drag(start, end):
                if not self._aim(board, start, end):
                    return TARGET_COVERED
                self._drag(board.pixel(end))
            case LetGo():
                self._rest_until(self._moved_at + self.lag)
                self._desktop.button(down=False)
            case Key(name):
                if not self.type(name, board.window):
                    return UNFOCUSED
        return None

    def rest(self) -> None:
        """Sit out the pace's rests now, so that `click_at_once` can follow a capture closely."""
        self._rest_until(max(self._released_at + 2 * self.pace.rest, self._stay_until))

    def click_at_once(
        self, pixel: Point, window: Window | None, hold: float, announce: Callable[[], object]
    ) -> bool:
        """Says whether that window was there to take it."""
        self._move(pixel)
        self._rest_until(self._moved_at + min(self.pace.rest, hold))
        if self._desktop.window_at(pixel) != window:
            return False
        announce()
        with self._pressed():
            self._user.wait(max(hold, self.pace.hold))
        return True

    def type(
        self, name: str, window: Window | None, announce: Callable[[], object] = lambda: None
    ) -> bool:
        """Says whether that window had the keyboard."""
        self._rest_until(self._released_at + self.pace.rest)
        if not self.has_keyboard(window):
            return False
        announce()
        try:
            self._desktop.key(name, down=True)
            self._user.wait(min(self.pace.hold, limits.LONGEST_KEY_SECONDS))
        finally:
            self._desktop.key(name, down=False)
            self._released_at = self._desktop.now()
        return True

    def ask_for_keyboard(self, board: FoundBoard) -> bool:
        """With no click, since between games any place may hold a button."""
        if board.window is not None and not self.has_keyboard(board.window):
            self._move(board.pixel(board.player.surface.focus.at))  # bare X11 follows the pointer
            self._desktop.restore(board.window)
            self._user.wait(limits.FOCUS_SECONDS)
        return self.has_keyboard(board.window)

    def has_keyboard(self, window: Window | None) -> bool:
        deadline = self._released_at + limits.FOCUS_SECONDS
        while self._desktop.locked() or self._desktop.focused_window() != window:
            if self._desktop.now() > deadline:
                return False
            self._user.wait(self.pace.hold)
        return True

    def _aim(self, board: FoundBoard, *points: Point) -> bool:
        """Get ready to press at the first point. Says whether all are in the game's window."""
        self._move(board.pixel(points[0]))
        self._rest_until(max(self._released_at + self.pace.rest, self._moved_at) + self.pace.rest)
        return all(self._desktop.window_at(board.pixel(at)) == board.window for at in points)

    def _in_window(self, board: FoundBoard, at: Point) -> Point:
        """A place beside the board may be outside its window, or off the screen."""
        pixel = board.pixel(at)
        if board.player.surface.area.contains(at):
            return pixel
        monitors = self._desktop.monitors()
        bounds = next((m for m in monitors if m.contains(board.box.centre)), monitors[0])
        if board.window is not None and (window := self._desktop.window_box(board.window)):
            bounds = window.within(bounds)
        left, top, width, height = bounds.grown(-limits.EDGE_PIXELS)
        return Point(min(max(pixel.x, left), left + width), min(max(pixel.y, top), top + height))

    def _move(self, to: Point) -> None:
        self._rest_until(max(self._released_at + self.pace.rest, self._stay_until))
        if to != self._user.left_at:
            self._user.move_pointer(to)
            self._moved_at = self._desktop.now()

    @contextmanager
    def _pressed(self) -> Iterator[None]:
        try:
            self._desktop.button(down=True)
            yield
        finally:
            self._desktop.button(down=False)
            self._released_at = self._desktop.now()

    def _drag(self, end: Point) -> None:
        with self._pressed():
            self._user.wait(self.pace.hold)
            # A browser begins a drag at the first move, and follows it only from the second.
            self._move(Point(end.x, end.y + 1))
            self._user.wait(self.pace.hold)
            self._move(end)
            self._user.wait(self.pace.rest)
        # A game that polls would drop the card wherever the pointer had gone next.
        self._stay_until = self._released_at + self.pace.hold

    def _rest_until(self, moment: float) -> None:
        # Rests count from the last input, so that time spent reading is not spent again.
        self._user.wait(moment - self._desktop.now())
