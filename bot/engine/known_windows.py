"""Knows a game's window, and our own app's, by program and title, without looking at them."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import product

from bot.desktop.protocol import Desktop, Window, fills_a_monitor, spread_over
from bot.engine import limits
from bot.games import registry

APP_TITLE = re.compile("Charlatan($|: )")
APP_PROGRAMS = ("charlatan", "python")
FILE_MANAGERS = re.compile("explorer|finder|nautilus|dolphin|thunar|nemo|caja|pcmanfm")
BROWSERS = re.compile("chrom|firefox|edge|safari|brave|opera|vivaldi")
VIEWERS = re.compile(f"{BROWSERS.pattern}|preview|term|steamwebhelper")
"""These programs name a window after the folder, page or file that it shows."""
NOT_THE_NAME = re.compile("^charlatan practice:|solitaire|[^a-z]")


class Evidence(IntEnum):
    """That a window is a game's."""

    NONE = 0
    TITLE = 1
    """Another edition's program may have any name, and so has a game that Proton runs."""
    PROGRAM = 2


def is_app(desktop: Desktop, window: Window) -> bool:
    """Whether it is the main window of Charlatan's app, in this process or another."""
    if not APP_TITLE.match(desktop.title(window)):
        return False
    program = desktop.program(window).lower()
    return not program or program.startswith(APP_PROGRAMS)


def evidence(desktop: Desktop, window: Window, game: str) -> Evidence:
    program, title = desktop.program(window).lower(), desktop.title(window).lower()
    if program.startswith(game):
        return Evidence.PROGRAM
    if game in registry.IN_A_BROWSER:
        is_named = title.startswith((game, f"charlatan practice: {game}"))
    else:
        names = game, NOT_THE_NAME.sub("", registry.GAMES[game].lower())
        is_named = NOT_THE_NAME.sub("", title) in names and not VIEWERS.search(program)
    return Evidence.TITLE if is_named and not FILE_MANAGERS.search(program) else Evidence.NONE


def surely_named(games: Sequence[str]) -> Sequence[str]:
    """Any page may be named after Wordle, so that counts only where no other game is sought."""
    return [game for game in games if game not in registry.IN_A_BROWSER] or games


def game_windows(desktop: Desktop, games: Sequence[str]) -> dict[Window, str]:
    """Each open window of these games, in sight or not, with its game. The likeliest is first."""
    found = []
    for window, game in product(desktop.windows(), games):
        if strength := evidence(desktop, window, game):
            box = desktop.window_box(window)
            found.append(((strength, bool(box and fills_a_monitor(desktop, box))), window, game))
    found.sort(key=lambda each: each[0], reverse=True)
    return {window: game for _, window, game in found}


def window_in_sight(desktop: Desktop, games: Sequence[str]) -> tuple[Window, str] | None:
    """The likeliest window of these games of which some part shows, with its game."""
    for window, game in game_windows(desktop, games).items():
        box = desktop.window_box(window)
        if box and window in map(desktop.window_at, spread_over(box, limits.NAMED_WINDOW_GRID)):
            return window, game
    return None


def is_no_browser(desktop: Desktop, window: Window | None, game: str) -> bool:
    """Whether a window is surely the game's own program, and so shows nothing but the game."""
    least = Evidence.PROGRAM if game in registry.IN_A_BROWSER else Evidence.TITLE
    return window is not None and evidence(desktop, window, game) >= least


def window_to_record(desktop: Desktop, game: str, *, is_asked: bool) -> Window | None:
    """For a game whose board is not found. A browser's page may only be about the game, so it
    counts only if the user has asked for a recording, and is at that page."""
    if (found := window_in_sight(desktop, [game])) and is_no_browser(desktop, *found):
        return found[0]
    window = desktop.focused_window() if is_asked else None
    is_page = window is not None and BROWSERS.search(desktop.program(window).lower())
    return window if window and is_page and desktop.title(window).lower().startswith(game) else None


def is_hidden(desktop: Desktop, window: Window) -> bool:
    return desktop.is_minimised(window) or _is_covered(desktop, window)


def _is_covered(desktop: Desktop, window: Window) -> bool:
    """By any window but its own dialogs, and overlays that let a press through."""
    if (whole := desktop.window_box(window)) is None:
        return False
    box = whole.grown(-limits.WINDOW_EDGE)  # a task bar or a neighbour's shadow overlaps its edge
    return any(
        desktop.window_at(box.within(cover.box).centre) not in (window, None)
        for cover in desktop.windows_over(window)
        if box.overlaps(cover.box) and not cover.is_dialog
    )
