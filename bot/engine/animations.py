"""Times the game's animations, so that one need not be watched closely before it can end."""

from collections import defaultdict, deque

from bot.engine import limits
from bot.games.playing import Animation


class Animations:
    """
    >>> animations = Animations()
    >>> animations.note(Animation("flights", 4), 1.0)
    >>> [round(animations.least_seconds(Animation("flights", n)), 1) for n in (2, 4, 9)]
    [0.4, 0.9, 1.9]
    """

    def __init__(self) -> None:
        self._timed = defaultdict[str, deque[tuple[int, float]]](
            lambda: deque(maxlen=limits.ANIMATIONS_KEPT)
        )

    def note(self, animation: Animation, seconds: float) -> None:
        if seconds > limits.EARLY_SECONDS:  # otherwise something else has ended the wait
            self._timed[animation.kind].appendleft((animation.parts, seconds))

    def least_seconds(self, animation: Animation) -> float:
        """By the latest of those nearest in size. A lead-in may be as long as one part."""
        kind, wanted = animation
        nearest = sorted(self._timed[kind], key=lambda each: abs(each[0] - wanted))
        estimates = (
            seconds * min(wanted / parts, (wanted + 1) / (parts + 1))
            for parts, seconds in nearest[: limits.ANIMATIONS_COMPARED]
        )
        return min(estimates, default=0.0) - limits.EARLY_SECONDS
