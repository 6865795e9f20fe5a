"""Names the true cause where a capture does not show the game as the user sees it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.desktop import system
from bot.desktop.protocol import Desktop, Window, fills_a_monitor
from bot.desktop.system import LEAVE_FULL_SCREEN
from bot.engine import known_windows, limits
from bot.errors import Kind, Problem
from templates.geometry import Box

BLACK = Problem(Kind.BLACK_CAPTURE, "captures of the full-screen game are black", LEAVE_FULL_SCREEN)


def explain(
    problem: Problem, desktop: Desktop, window: Window | None, games: Sequence[str]
) -> Problem:
    """The problem, or a truer one. `window` is the one that the board was in, if any was seen."""
    if problem.kind in (Kind.LOCKED, Kind.MINIMISED):
        return problem
    front = desktop.focused_window() if window is None else window
    box = None if front is None else desktop.window_box(front)
    others = desktop.other_screens() if window is None else []
    is_game = front is not None and any(known_windows.evidence(desktop, front, g) for g in games)
    # With other screens about, only the game's name shows that this window is the game.
    is_elsewhere = others and not is_game
    if front is not None and box and fills_a_monitor(desktop, box) and not is_elsewhere:
        if desktop.grab(box.within(Box.around(desktop.monitors()))).max() <= limits.BLACK_LEVEL:
            return BLACK
        is_unseen = problem.kind is Kind.NO_BOARD and is_game
        if (is_unseen or problem.kind is Kind.FROZEN) and desktop.responds(front):
            first = f"in full screen, captures may show an old picture, so {LEAVE_FULL_SCREEN}"
            return replace(problem, cure=f"{first}. Otherwise {problem.cure}")
    if problem.kind is Kind.NO_BOARD and others:
        first = system.cure_for_other_screens(others)
        return replace(problem, cure=f"{first}. Otherwise {problem.cure}")
    return problem
