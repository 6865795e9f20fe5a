"""How fast to send input, learnt from how the game takes it."""

OPENING_BEAT = 0.020
"""The quickest bot known to win the real game waits this long before, during and after a press."""
QUICKEST_BEAT = 0.008
PATIENT_BEAT = 0.060
"""Outlasts a frame at 20 a second. Losses at this pace are seldom for haste."""
SLOWEST_BEAT = 0.250


class Pace:
    """One number, the beat: the rest before a press and after a release, in seconds."""

    def __init__(self, at_least: float = 0.0) -> None:
        self._floor = max(QUICKEST_BEAT, at_least)
        self._just_failed = False
        self.beat = max(OPENING_BEAT, at_least)

    @property
    def hold(self) -> float:
        """How long a press lasts: never less than a frame, or a game that polls would miss it."""
        return max(self.beat, OPENING_BEAT)

    @property
    def lag(self) -> float:
        """Extra time for a game this slow to show anything."""
        return 3 * self.beat

    def succeeded(self) -> None:
        self._just_failed = False
        # Slow games live between these two beats, so that ground is won back warily.
        wary = OPENING_BEAT < self.beat <= PATIENT_BEAT
        self.beat = max(self._floor, self.beat * (0.99 if wary else 0.95))

    def failed(self) -> None:
        self._floor = max(self._floor, min(self.beat * 1.25, OPENING_BEAT))
        ceiling = SLOWEST_BEAT if self._just_failed else PATIENT_BEAT
        self.beat = max(self.beat, min(self.beat * 2, ceiling))
        self._just_failed = True
