"""How fast to send input, learnt from how the game takes it."""

import math
from collections import Counter

SHORTEST_PRESS = 0.020
"""The quickest bot known to win the real game waits this long before, during and after a press."""
BEATS = (0.001, SHORTEST_PRESS, 0.060, 0.150, 0.250)
OPENING_STEPS = 3
"""Taken at the beat that is known to work, before a quicker one is tried."""
MISS_IN_BEAT = 0.12
"""A miss costs about 0.6 s and a step has five beats: as much as this on each of them."""


class Pace:
    """The beat is the rest before a press and after a release, in seconds.

    A game that loses input by chance loses as much at any beat, so that slows nothing for good.

    >>> pace = Pace()
    >>> for step in range(100):
    ...     pace.failed() if step % 10 == 0 else pace.succeeded()
    >>> pace.beat
    0.001
    """

    def __init__(self, at_least: float = 0.0) -> None:
        self._at_least = at_least
        self._tries: Counter[float] = Counter()
        self._misses: Counter[float] = Counter()
        self._misses_in_a_row = 0
        self.beat = max(SHORTEST_PRESS, at_least)
        self.frame = 0.0
        """The time between the game's frames, where a player wants presses to outlast it."""

    @property
    def hold(self) -> float:
        """How long a press lasts: more than a frame, or a game that polls would miss it."""
        return max(self.beat, SHORTEST_PRESS, 1.2 * self.frame)

    @property
    def between_presses(self) -> float:
        return max(2 * self.beat, self.frame)

    @property
    def lag(self) -> float:
        """Extra time for a game this slow to show anything."""
        return 3 * max(self.beat, self.frame)

    def succeeded(self) -> None:
        self._misses_in_a_row = 0
        self._tries[self.beat] += 1
        self.beat = self._best()

    def failed(self) -> None:
        self._misses_in_a_row += 1
        self._tries[self.beat] += 1
        self._misses[self.beat] += 1
        # One miss may be chance. Each further one in a row is met with the next slower beat.
        slower = next((beat for beat in BEATS if beat > self.beat), self.beat)
        self.beat = max(self._best(), slower if self._misses_in_a_row > 1 else self.beat)

    def _best(self) -> float:
        beats = BEATS[self._tries.total() < OPENING_STEPS :]
        return min((max(beat, self._at_least) for beat in beats), key=self._cost)

    def _cost(self, beat: float) -> float:
        """Misses count only so far as they exceed the luck of the draw."""
        misses = self._misses[beat]
        share = max(misses - math.sqrt(misses), 0) / (self._tries[beat] + 2)
        return (beat + MISS_IN_BEAT * share) / (1 - share)
