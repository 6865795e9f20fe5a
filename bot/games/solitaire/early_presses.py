"""Tells a game that ignores presses during an animation from one that loses some by chance."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

BEARABLE_SHARE = 0.15
"""A miss costs about as much as six waits, so waiting does not pay where fewer miss."""
RARE_SHARE = 0.02
"""In a game that loses nothing by chance, even this many show that some wait is just too short."""
FLAWLESS_PRESSES = 20
LEAST_MISSES, MOST_MISSES = 2, 6


class After(StrEnum):
    """What an early press comes straight after. The values name fields of `Manner`."""

    DEAL = "deaf_after_deal"
    MOVE = "deaf_after_move"
    COLLAPSE = "deaf_after_collapse"
    WIN = "deaf_after_win"


class EarlyPresses:
    """Compares how often early presses miss with how often unhurried ones (`None`) do.

    >>> early_presses = EarlyPresses()
    >>> for _ in range(2):
    ...     early_presses.note(After.MOVE, missed=True)
    >>> early_presses.are_ignored(After.MOVE)
    True

    Once the game loses a press that was not early, two misses are no longer proof.

    >>> early_presses.note(None, missed=True)
    >>> early_presses.are_ignored(After.MOVE)
    False
    """

    def __init__(self, known: Iterable[After] = ()) -> None:
        # What an earlier run found counts as one miss, so that each run tries once for itself.
        self._misses: Counter[After | None] = Counter(known)
        self._tries = self._misses.copy()
        self._second_presses = 0

    def note(self, after: After | None, *, missed: bool) -> None:
        self._tries[after] += 1
        self._misses[after] += missed

    def note_second_press(self) -> None:
        """A move's second press was taken. Only such presses are sure not to be early."""
        self._second_presses += 1

    @property
    def loses_by_chance(self) -> bool:
        """Whether it may, which is assumed until many second presses have all been taken."""
        return self._misses[None] > 0 or self._second_presses < FLAWLESS_PRESSES

    def seem_ignored(self, after: After) -> bool:
        """Whether such presses miss too often for chance, however few there have been."""
        chance = self._misses[None] / (self._tries[None] + 5)
        bearable = min(BEARABLE_SHARE + 2 * chance, 0.8) if self.loses_by_chance else RARE_SHARE
        return self._misses[after] > bearable * self._tries[after]

    def are_ignored(self, after: After) -> bool:
        proof = min(LEAST_MISSES + self._misses[None], MOST_MISSES)
        return self._misses[after] >= proof and self.seem_ignored(after)
