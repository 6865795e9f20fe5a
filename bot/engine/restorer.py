"""Brings the game to the front, whether it is minimised or lies behind other windows."""

import math
from collections.abc import Callable, Sequence

from bot.desktop.protocol import Desktop, Window, spread_over
from bot.engine import known_windows, limits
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
        self._was_minimised = False
        self._asked_at = -math.inf

    def restore(self, window: Window, *, in_play: bool) -> bool:
        """For the window that the board was in. Returns whether it is still minimised.

        One that is only covered may be played all the same, so that is left to the reader.
        """
        is_awaited = self._await_window()
        if not is_awaited and known_windows.is_hidden(self._desktop, window):
            idle = limits.RESTORE_IN_PLAY_SECONDS if in_play else limits.RESTORE_AT_START_SECONDS
            self._ask_for(window, idle)
        return self._desktop.is_minimised(window) or (is_awaited and self._was_minimised)

    def restore_likeliest(
        self, idle_seconds: float = limits.RESTORE_AT_START_SECONDS, game: str | None = None
    ) -> bool:
        """For a game whose board has not been found: this one, or else any that is sought.

        Each window is tried once. Returns whether one has yet to come forward.
        """
        if self._await_window() or self._is_too_soon():
            return True
        games = known_windows.surely_named([game] if game else self._games)
        for window in known_windows.game_windows(self._desktop, games):
            # A game in plain view may be showing its menu, and no window should be put over it.
            if not known_windows.is_hidden(self._desktop, window):
                return False
            if window not in self._tried:
                self._ask_for(window, idle_seconds)
                return True
        return False

    def _is_too_soon(self) -> bool:
        return self._desktop.now() - self._asked_at < limits.BETWEEN_RESTORES_SECONDS

    def _ask_for(self, window: Window, idle_seconds: float) -> None:
        if not self._is_too_soon() and self._desktop.idle_seconds() >= idle_seconds:
            self._was_minimised = self._desktop.is_minimised(window)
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
        # Asking for the window may itself have counted as input.
        is_idle = desktop.idle_seconds() >= limits.COMING_BACK_SECONDS / 2
        if box and is_idle and not known_windows.is_hidden(desktop, window):
            far = max(spread_over(box, 2), key=lambda point: math.dist(point, pointer))
            if desktop.window_at(far) == window:
                self._move_pointer(Point(round(far.x), round(far.y)))
        return False
