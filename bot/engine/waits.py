"""The one wait for the screen: until it shows something, or comes to rest, or time is up."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.engine import limits
from bot.games.playing import Sight, Wait
from templates.pixels import differ


def watch(
    wait: Wait[Any],
    capture: Callable[[], Sight[Any]],
    read: Callable[[Sight[Any]], Sight[Any]],
    sleep: Callable[[float], None],
    lag: float,
) -> Sight[Any]:
    """The last sight of a wait. A slow game gets `lag` seconds more before it is taken to rest."""
    captured = capture()
    sight = read(captured)
    began = changed_at = sight.time
    unchanged = 0
    while not wait.until(sight):
        quiet = wait.quiet if sight.position is not None else wait.unread_quiet or wait.quiet
        if sight.time - changed_at > quiet + lag and unchanged >= limits.LEAST_CAPTURES:
            return replace(sight, at_rest=True)
        if (waited := captured.time - began) > wait.limit:
            break
        poll = max(waited * limits.POLL_SHARE, limits.SHORTEST_POLL_SECONDS)
        sleep(max(min(poll, limits.LONGEST_POLL_SECONDS), wait.poll))
        earlier, captured, position = captured, capture(), sight.position
        # A board that reads the same before and after is at rest, whatever flickers on it.
        moving = position is None and differ(earlier.image, captured.image)
        overdue = captured.time - sight.time > min(waited / 2, limits.MOVING_READ_SECONDS)
        if wait.box or overdue or not moving:
            sight = read(captured)
        unchanged += 1
        if moving or sight.position != position:
            changed_at, unchanged = captured.time, 0
    return sight
