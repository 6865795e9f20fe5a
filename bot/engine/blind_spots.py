"""Names the true cause where a capture does not show the game as the user sees it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.desktop import system
from bot.desktop.protocol import Desktop, Window, fills_a_monitor, is_titled
from bot.engine import limits
from bot.errors import Kind, Problem
from templates.geometry import Box

LEAVE_FULL_SCREEN = "switch the game to its windowed or borderless mode"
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
    # With other screens about, only the game's name shows that this window is the game.
    is_elsewhere = others and not (front is not None and is_titled(desktop, front, games))
    if front is not None and box and fills_a_monitor(desktop, box) and not is_elsewhere:
        if desktop.grab(box.within(Box.around(desktop.monitors()))).max() <= limits.BLACK_LEVEL:
            return BLACK
        is_unseen = problem.kind is Kind.NO_BOARD and is_titled(desktop, front, games)
        if (is_unseen or problem.kind is Kind.FROZEN) and desktop.responds(front):
            first = f"in full screen, captures may show an old picture, so {LEAVE_FULL_SCREEN}"
            return replace(problem, cure=f"{first}. Otherwise {problem.cure}")
    if problem.kind is Kind.NO_BOARD and others:
        first = system.cure_for_other_screens(others)
        return replace(problem, cure=f"{first}. Otherwise {problem.cure}")
    return problem
