"""Learns how long presses must last, and how long to wait after each kind of animation.

The rule: use the wait that has lately cost the least time, counting the time lost to its misses.
A game that loses input by chance loses as much after any wait, so it is still played at full speed.
The misses of a shorter wait fade as the longer one costs time, so it is soon tried again. Each time
that it fails again they fade more slowly. Nothing is kept from one run to the next.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import limits


class Pace(NamedTuple):
    hold: float
    """Seconds that a press lasts."""
    rest: float
    """Seconds before a press, and after its release."""


@dataclass
class _Length:
    """One length of a wait, and how it has fared."""

    seconds: float
    successes: float = 0.0
    misses: float = 0.0
    half_life: float = limits.FIRST_HALF_LIFE
    """Of its misses, in seconds that longer waits have cost beyond its own."""
    tried_again_at: float = -math.inf
    """How many steps had been made when a longer wait last gave way to it."""

    @property
    def seconds_for_each_success(self) -> float:
        """The square root of the misses is discounted as chance."""
        rate = max(self.misses - math.sqrt(self.misses), 0) / (self.successes + self.misses + 2)
        return (self.seconds + limits.MISS_SECONDS * rate) / (1 - rate)

    def age(self, seconds_waited: float) -> None:
        self.successes *= limits.FADE
        self.misses *= limits.FADE * 0.5 ** (max(seconds_waited - self.seconds, 0) / self.half_life)


class LearntWait:
    """One wait. It moves along a list of lengths, shortest first, by one place at a time.

    >>> wait = LearntWait([0.0, 0.1, 0.2])
    >>> for _ in range(20):
    ...     wait.note_miss(3) if wait.length < 0.1 else wait.note_success()
    >>> wait.length
    0.1
    """

    def __init__(self, lengths: Sequence[float]) -> None:
        self._lengths, self.index = [*map(_Length, lengths)], 0
        self._steps = self._missed_at = 0

    @property
    def length(self) -> float:
        return self._lengths[self.index].seconds

    @property
    def is_on_trial(self) -> bool:
        now = self._lengths[self.index]
        return now.successes <= now.misses + 1 or self._is_being_tried_again

    @property
    def _is_being_tried_again(self) -> bool:
        return self._steps - self._lengths[self.index].tried_again_at < limits.RETRIAL_STEPS

    def note_success(self) -> None:
        now = self._age()
        now.successes += 1
        self._steps += 1
        if self._steps - now.tried_again_at == limits.CLEARED_STEPS:
            now.half_life = limits.FIRST_HALF_LIFE
        if not self._is_being_tried_again and self._is_quicker(self.index - 1):
            self.index -= 1
            self._lengths[self.index].tried_again_at = self._steps

    def note_miss(self, weight: int) -> None:
        """One of no weight is put down to chance, unless this length is being tried again."""
        now, clean_steps = self._age(), self._steps - self._missed_at
        has_failed_again = self._is_being_tried_again and clean_steps >= limits.CLEAN_STEPS
        now.misses += max(weight, self._is_being_tried_again)
        self._missed_at = self._steps
        if has_failed_again or (now.misses and self._is_quicker(self.index + 1)):
            if self._steps - now.tried_again_at < limits.CLEARED_STEPS:
                half_life = now.half_life * max(clean_steps, limits.HALF_LIFE_GROWTH)
                for each in self._lengths[: self.index + 1]:  # a shorter one would do no better
                    each.half_life = max(each.half_life, half_life)
                    each.misses = max(each.misses, limits.FAILED_AGAIN_MISSES)
            self.index += 1

    def _age(self) -> _Length:
        now = self._lengths[self.index]
        for each in self._lengths:
            each.age(now.seconds)
        return now

    def _is_quicker(self, index: int) -> bool:
        costs = [each.seconds_for_each_success for each in self._lengths]
        return 0 <= index < len(costs) and costs[index] < costs[self.index]


class Timing:
    """A single miss may be chance, so only one that repeats another is held against a wait.

    A retry follows no animation, so if that misses too, the pace is to blame. If a step misses
    soon after another that followed the same kind of animation, the wait after that is to blame.
    """

    def __init__(self, at_least: float = 0.0) -> None:
        self._at_least = at_least
        self._pace = LearntWait([limits.PACES_IN_A_STEP * sum(pace) for pace in limits.PACES])
        self._after = defaultdict[str, LearntWait](lambda: LearntWait(limits.ANIMATION_WAITS))
        self._after_at_pace: dict[int, dict[str, LearntWait]] = {}
        """The waits as they were when each pace last gave way to a quicker one."""
        self._steps_since_miss = defaultdict[str, float](lambda: math.inf)

    def pace(self, *, careful: bool = False) -> Pace:
        pace = max(limits.PACES[self._pace.index], limits.CAREFUL_PACE if careful else (0, 0))
        return Pace(*(max(seconds, self._at_least) for seconds in pace))

    @property
    def presses_are_in_doubt(self) -> bool:
        """Whether they are as short as they can be, and are unproven or have been found wanting."""
        return self._has_shortest_presses and (self._pace.is_on_trial or self._pace.index > 0)

    @property
    def _has_shortest_presses(self) -> bool:
        return self.pace().hold == limits.PACES[0][0]

    def wait_after(self, animation: str) -> float:
        return self._after[animation].length

    def needs_no_wait_after(self, animation: str) -> bool:
        return not (self._after[animation].is_on_trial or self.wait_after(animation))

    def worked(self, animation: str, pace: Pace) -> None:
        """A step worked at this pace, after this animation if one is named."""
        if animation:
            self._after[animation].note_success()
            self._steps_since_miss[animation] += 1
        if pace == self.pace():
            before = self._pace.index
            self._pace.note_success()
            if self._pace.index < before:
                self._after_at_pace[before] = deepcopy(dict(self._after))

    def missed(self, animation: str) -> bool:
        """Returns whether the miss was part of finding the timing, and so no surprise."""
        after = self._after[animation]
        wait, pace = after.length, self.pace()
        on_trial = self._has_shortest_presses and self._pace.is_on_trial
        on_trial |= bool(animation and after.is_on_trial)
        is_repeat = self._steps_since_miss[animation] < limits.SOON_STEPS
        self._steps_since_miss[animation] = 0
        if animation:
            after.note_miss(2 * is_repeat)
        self._blame_pace(0 if animation else limits.MISSED_RETRY_WEIGHT)
        return on_trial or self.pace() > pace or after.length > wait

    def missed_only_at_the_end(self, animation: str) -> None:
        """Only the step's last press was lost, so blame the pace and not the wait before it."""
        self._steps_since_miss[animation] = math.inf
        self._blame_pace(1)

    def _blame_pace(self, weight: int) -> None:
        before = self._pace.index
        self._pace.note_miss(weight)
        # Presses that turn out too short explain the misses of the waits as well.
        if self._pace.index > before:
            self._after.clear()
            self._after.update(self._after_at_pace.pop(self._pace.index, {}))
            self._steps_since_miss.clear()
