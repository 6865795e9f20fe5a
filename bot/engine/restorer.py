"""Brings back a minimised game. A full-screen game may minimise whenever it loses the focus."""

import math
from collections.abc import Callable, Sequence

from bot.desktop.protocol import (
    Desktop,
    Window,
    fills_a_monitor,
    is_titled,
    named_window,
    spread_over,
)
from bot.engine import limits
from bot.errors import Kind, Problem
from templates.geometry import Point

MINIMISED = Problem(
    Kind.MINIMISED,
    "the game is minimised",
    f"bring it back, or leave the mouse and keys for {limits.RESTORE_IN_PLAY_SECONDS:.0f} s",
)


class Restorer:
    """Call it again and again. It does nothing while the user is at the mouse or the keyboard."""

    def __init__(
        self, desktop: Desktop, games: Sequence[str], move_pointer: Callable[[Point], None]
    ) -> None:
        self._desktop, self._games, self._move_pointer = desktop, games, move_pointer
        self._tried: set[Window] = set()
        self._coming_back: Window | None = None
        self._asked_at = -math.inf

    def restore(self, window: Window) -> bool:
        """For the window that the board was in. Returns whether it has yet to come back."""
        if self._await_window():
            return True
        is_minimised = window in self._desktop.minimised_windows()
        if is_minimised:
            self._ask_for(window, limits.RESTORE_IN_PLAY_SECONDS)
        return is_minimised

    def restore_likeliest(
        self, idle_seconds: float = limits.RESTORE_AT_START_SECONDS, *, named_only: bool = False
    ) -> bool:
        """For a game not yet seen: a window that is named after it, or else a full-screen one.

        Each is tried once. Returns whether one has yet to come back. `named_only` is for when a
        game in new art may be in plain view, and a full-screen film must not be put over it.
        """
        if self._await_window() or self._is_too_soon():
            return True
        desktop = self._desktop
        boxes = desktop.minimised_windows()
        untried = [window for window in boxes if window not in self._tried]
        named = [window for window in untried if is_titled(desktop, window, self._games)]
        full = [window for window in untried if fills_a_monitor(desktop, boxes[window])]
        likely = named if named_only else [*named, *full]
        likely = sorted(likely, key=lambda each: (each not in named, each not in full))
        # A game that is on screen may be showing its menu, and no window should be put over it.
        if not likely or named_window(desktop, self._games, limits.WINDOW_GRID):
            return False
        self._ask_for(likely[0], idle_seconds)
        return True

    def _is_too_soon(self) -> bool:
        return self._desktop.now() - self._asked_at < limits.BETWEEN_RESTORES_SECONDS

    def _ask_for(self, window: Window, idle_seconds: float) -> None:
        if not self._is_too_soon() and self._desktop.idle_seconds() >= idle_seconds:
            self._desktop.restore(window)
            self._tried.add(window)
            self._coming_back, self._asked_at = window, self._desktop.now()

    def _await_window(self) -> bool:
        """A game that draws only what changes may come back blank, until the pointer moves."""
        desktop, window = self._desktop, self._coming_back
        if window is None or desktop.now() - self._asked_at < limits.COMING_BACK_SECONDS:
            return window is not None
        self._coming_back = None
        box, pointer = desktop.window_box(window), desktop.pointer()
        if box and desktop.idle_seconds() >= limits.COMING_BACK_SECONDS:
            far = max(spread_over(box, 2), key=lambda point: math.dist(point, pointer))
            if desktop.window_at(far) == window:
                self._move_pointer(Point(round(far.x), round(far.y)))
        return False
