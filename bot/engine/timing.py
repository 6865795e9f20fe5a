"""Learns how long presses must last, and how long to wait after each kind of animation.

The rule: use the wait that has lately cost the least time, counting the time lost to its misses.
A game that loses input by chance loses as much after any wait, so it is still played at full speed.
Nothing is kept from one run to the next.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import limits


class Pace(NamedTuple):
    hold: float
    """Seconds that a press lasts."""
    rest: float
    """Seconds before a press, and after its release."""


class LearntWait:
    """One wait. It moves along a list of lengths, shortest first, by one place at a time.

    >>> wait = LearntWait([0.0, 0.1, 0.2])
    >>> for _ in range(10):
    ...     wait.note(misses=wait.length < 0.1)
    >>> wait.length
    0.1
    """

    def __init__(self, lengths: Sequence[float]) -> None:
        self._lengths, self.index = lengths, 0
        self._successes, self._misses = [0.0] * len(lengths), [0.0] * len(lengths)

    @property
    def length(self) -> float:
        return self._lengths[self.index]

    @property
    def is_on_trial(self) -> bool:
        return self._successes[self.index] <= self._misses[self.index] + 1

    def note(self, *, misses: int) -> None:
        """No misses is a success."""
        self._successes = [count * limits.FADE for count in self._successes]
        self._misses = [count * limits.FADE for count in self._misses]
        self._successes[self.index] += not misses
        self._misses[self.index] += misses
        other = self.index + (1 if misses else -1)
        if 0 <= other < len(self._lengths):
            self.index = min(self.index, other, key=self._seconds_for_each_success)

    def _seconds_for_each_success(self, index: int) -> float:
        """Expected seconds for a success. The square root of the misses is discounted as chance."""
        misses = self._misses[index]
        rate = max(misses - math.sqrt(misses), 0) / (self._successes[index] + misses + 2)
        return (self._lengths[index] + limits.MISS_SECONDS * rate) / (1 - rate)


class Timing:
    """A single miss may be chance, so only one that repeats another is held against a wait.

    A retry follows no animation, so if that misses too, the pace is to blame. If a step misses
    soon after another that followed the same kind of animation, the wait after that is to blame.
    """

    def __init__(self, at_least: float = 0.0) -> None:
        self._at_least = at_least
        self._pace = LearntWait([limits.PACES_IN_A_STEP * sum(pace) for pace in limits.PACES])
        self._after = defaultdict[str, LearntWait](lambda: LearntWait(limits.ANIMATION_WAITS))
        self._steps_since_miss = defaultdict[str, float](lambda: math.inf)

    def pace(self, *, careful: bool = False) -> Pace:
        pace = max(limits.PACES[self._pace.index], limits.CAREFUL_PACE if careful else (0, 0))
        return Pace(*(max(seconds, self._at_least) for seconds in pace))

    @property
    def pace_is_on_trial(self) -> bool:
        """Whether presses are as short as they can be, and have yet to prove long enough."""
        return self._pace.is_on_trial and self.pace().hold == limits.PACES[0][0]

    def wait_after(self, animation: str) -> float:
        return self._after[animation].length

    def needs_no_wait_after(self, animation: str) -> bool:
        return not (self._after[animation].is_on_trial or self.wait_after(animation))

    def worked(self, animation: str, pace: Pace) -> None:
        """A step worked at this pace, after this animation if one is named."""
        if pace == self.pace():
            self._pace.note(misses=0)
        if animation:
            self._after[animation].note(misses=0)
            self._steps_since_miss[animation] += 1

    def missed(self, animation: str) -> bool:
        """Returns whether the miss was part of finding the timing, and so no surprise."""
        after, pace = self._after[animation], self.pace()
        on_trial = self.pace_is_on_trial or bool(animation and after.is_on_trial)
        is_repeat = self._steps_since_miss[animation] < limits.SOON_STEPS
        self._steps_since_miss[animation] = 0
        if not animation:
            self._blame_pace(misses=limits.MISSED_RETRY_WEIGHT)
        elif is_repeat:
            after.note(misses=2)
        return on_trial or self.pace() > pace

    def missed_only_at_the_end(self, animation: str) -> None:
        """Only the step's last press was lost, so blame the pace and not the wait before it."""
        self._steps_since_miss[animation] = math.inf
        self._blame_pace(misses=1)

    def _blame_pace(self, misses: int) -> None:
        before = self._pace.index
        self._pace.note(misses=misses)
        if self._pace.index > before:  # Presses that were too short explain other misses as well.
            self._after.clear()
            self._steps_since_miss.clear()
