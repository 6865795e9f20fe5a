"""Finds out whether a game takes presses, and gaps between them, that are shorter than a frame."""

import math
from collections import Counter

SLOWEST_FRAME = 0.04
"""A game that draws less often than this is not even tried."""
FIRST_RETRY = 30
"""Moves before short presses get another chance. Each further chance takes twice as many."""


class ShortPresses:
    """A game that queues its input takes them all. One that looks once a frame loses many.

    They are used for as long as they miss no more often than long ones do.

    >>> presses = ShortPresses()
    >>> presses.note(short=True, missed=True)
    >>> presses.work
    False
    >>> presses.note(short=False, missed=True)
    >>> for _ in range(FIRST_RETRY):
    ...     presses.note(short=False, missed=False)
    >>> presses.work
    True
    """

    def __init__(self) -> None:
        self._tries: Counter[bool] = Counter()
        self._misses: Counter[bool] = Counter()

    def note(self, *, short: bool, missed: bool) -> None:
        self._tries[short] += 1
        self._misses[short] += missed

    @property
    def work(self) -> bool:
        by_chance = self._tries[True] * self._misses[False] / (self._tries[False] + 5)
        forgiven = math.log2(1 + self._tries[False] / FIRST_RETRY)
        return self._misses[True] <= 1.5 * by_chance + forgiven
