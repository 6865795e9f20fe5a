"""The ways in which a script waits for the screen. Each has a deadline."""

import math
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import cv2

from bot.games.gestures import Hover
from bot.games.playing import Look, Script, Sight
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import TableT
from calibration.geometry import Box, Point
from templates.pixels import Pixels

PEEK_SECONDS = 0.002
LONGEST_NAP = 0.2
RESTLESS_SECONDS = 0.7
"""A picture that never stands still is read this often all the same."""
LEAST_LOOKS = 2
"""Rest takes looks as well as time, so that a stalled machine is not misjudged."""
LEAST_CHANGE = 16
"""In levels of a colour. Less is dithering, or the noise of a remote desktop."""


def differ(one: Pixels, other: Pixels) -> bool:
    if one.shape != other.shape:
        return True
    return bool(one.size) and cv2.norm(one, other, cv2.NORM_INF) >= LEAST_CHANGE


def until_shown(
    edition: Edition[TableT],
    shows: Callable[[Sight[TableT]], bool],
    quiet: float,
    *,
    unread_quiet: float | None = None,
    due: float = 0.0,
    limit: float = 10.0,
) -> Script[tuple[bool, Sight[TableT]]]:
    """Watch until `shows`, or until the board has been at rest for `quiet` seconds.

    Returns which it was, and the last sight. Looks come thickest where the change is `due`, so
    many seconds from now. Moving cards are costly to read, so `shows` gets those sights unread.
    """
    area, frame = edition.layout.area, 1.2 * edition.manner.frame
    first = glance = changed = read = yield Look(only=area)
    looks, is_read = 0, False
    while not shows(glance):
        early = first.time + due - glance.time
        nap = early / 2 if early > 0 else -early / 10
        earlier = glance
        glance = yield Look(at=glance.time + min(max(nap, frame), LONGEST_NAP), only=area)
        looks += 1
        moving = differ(earlier.image, glance.image)
        is_read &= not moving
        # A board that reads the same before and after is at rest, whatever flickers on it.
        if moving and read.position is None:
            changed, looks = glance, 0
        if not is_read and (not moving or glance.time - read.time > max(early, RESTLESS_SECONDS)):
            before, read, is_read = read, (yield Look()), True
            if shows(read):
                return True, read
            if read.position != before.position:
                changed, looks = read, 0
        patience = unread_quiet if unread_quiet and read.position is None else quiet
        at_rest = is_read and glance.time - changed.time > patience and looks >= LEAST_LOOKS
        if at_rest or glance.time - first.time > limit:
            return False, read
    return True, glance


def until_at_rest(edition: Edition[TableT], quiet: float) -> Script[Sight[TableT]]:
    return (yield from until_shown(edition, lambda _: False, quiet))[1]


def first_to_change(before: Mapping[Box, Pixels], seconds: float) -> Script[Box | None]:
    """The first of some boxes to look otherwise than before, if one does within so many seconds.

    A frame that shows the pointer in a new place also shows all the input that came before.
    """
    start, at = math.inf, -math.inf
    while at - start <= seconds:
        for box, picture in before.items():
            sight = yield Look(at=at, only=box)
            if differ(picture, sight.image):
                return box
        start, at = min(start, sight.time), sight.time + PEEK_SECONDS
    return None


def time_changes(
    box: Box,
    first_within: float,
    quiet: float,
    *,
    most: int = 300,
    path: Iterator[Point] | None = None,
) -> Script[list[float]]:
    """The seconds from now at which a box changes, until it is at rest or has changed `most` times.

    Meanwhile the pointer keeps moving along `path`.
    """

    def step() -> tuple[Hover, ...]:
        return (Hover(next(path)),) if path else ()

    sight = start = yield Look(step(), only=box)
    changes: list[float] = []
    end = first_within
    while sight.time - start.time < end and len(changes) < most:
        earlier = sight
        sight = yield Look(step(), at=sight.time + PEEK_SECONDS, only=box)
        if differ(earlier.image, sight.image):
            changes.append(sight.time - start.time)
            end = changes[-1] + quiet
    return changes


def frame_of(changes: Sequence[float]) -> float | None:
    """The time between frames, from the moments at which an animation changed.

    >>> frame_of([0.0, 0.25, 0.5, 1.25, 1.5])
    0.25
    """
    gaps = [later - earlier for earlier, later in pairwise(changes)]
    if not gaps:
        return None
    usual = statistics.median_low(gaps)
    return statistics.mean(gap for gap in gaps if usual / 2 < gap < 1.5 * usual)
