"""Words that both front ends use for a run."""

import time

from bot.engine.feed import Tally

STAY = "Stay until the bot says that it is safe to leave: it may ask you to start a game by hand."


def needs_its_player(tally: Tally) -> bool:
    """Whether there will be a next game, and the bot has yet to show that it can get there."""
    return tally.goal - tally.wins > 1 and not tally.is_safe_to_leave


def duration(seconds: float) -> str:
    """
    >>> duration(45), duration(600)
    ('45 s', '10 min')
    """
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"


def date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def clock(seconds: float) -> str:
    return time.strftime("%H:%M:%S", time.localtime(seconds))
