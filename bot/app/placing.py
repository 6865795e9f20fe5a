"""Where the strip can lie without hiding anything that the bot needs."""

from collections.abc import Sequence
from itertools import product

from templates.geometry import Box

MARGIN = 6
"""Pixels. It also keeps the strip's buttons out of the corners, where the pointer stops a run."""

Size = tuple[int, int]


def free_place(
    sizes: Sequence[Size], monitors: Sequence[Box], keep_clear: Sequence[Box], window: Box | None
) -> Box | None:
    """A box of one of these sizes: off the game's window if possible, and never on `keep_clear`.

    >>> free_place([(40, 10)], [Box(0, 0, 100, 100)], [Box(0, 0, 100, 50)], None)
    Box(left=54, top=84, width=40, height=10)
    """
    nearest_first = sorted(monitors, key=lambda m: not any(m.overlaps(box) for box in keep_clear))
    for obstacles in ([*keep_clear, *([window] if window else [])], keep_clear):
        for monitor, (width, height) in product(nearest_first, sizes):
            room = monitor.grown(-MARGIN)
            tops, lefts = (room.top, room.bottom - height), (room.right - width, room.left)
            for top, left in product(tops, lefts):
                box = Box(left, top, width, height)
                fits = box.within(room) == box
                if fits and not any(box.overlaps(other) for other in obstacles):
                    return box
    return None
