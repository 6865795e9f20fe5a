"""Opens a practice game's window for a demo."""

from collections import Counter
from contextlib import AbstractContextManager
from typing import Any

from bot.desktop import child
from bot.desktop.protocol import Desktop
from bot.games.game import Game
from bot.practice.game import Setup, report_nothing

WINDOW_MARGIN = 40
"""Room for a title bar and a task bar."""


def practice_window(
    game: Game[Any], desktop: Desktop, seed: int | None = None
) -> AbstractContextManager[Counter[str]]:
    """The game in a window that fits the screen, for the block. Yields its own count of events."""
    screen = desktop.monitors()[0].grown(-WINDOW_MARGIN)
    width, height = game.practice(Setup(), report_nothing).size
    scale = min(1.0, round(screen.width / width, 2), round(screen.height / height, 2))
    arguments = [game.name, f"--scale={scale}", *([f"--seed={seed}"] * (seed is not None))]
    return child.running(child.practice_command(*arguments))
