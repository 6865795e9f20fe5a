"""How a screen has changed a page's colours, judged from those that ought to be grey."""

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from templates.colours import Colour

SHIFTS = (10, 20, 30, 40, 50)
"""The steps by which one channel is taken to have been raised or lowered."""
NOISE = 12
"""Steps by which a page's own greys, all together, may be off grey."""
LEAST_GAIN = 0.08
"""A channel that is dimmed any further has too few levels left to be restored."""
BRIGHT, PLAINLY_TINTED = 150, 60
"""If all that is so bright is so far off grey, it is the screen that is coloured, not the page."""


class Tint(NamedTuple):
    """What was done to each of red, green and blue: a night light's gain, then a shift."""

    gains: tuple[float, ...] = (1, 1, 1)
    shifts: tuple[float, ...] = (0, 0, 0)

    def undo(self, colour: Colour) -> Colour:
        """
        >>> Tint(shifts=(0, 40, 0)).undo((120, 164, 126))
        (120, 124, 126)
        """
        red, green, blue = (
            min(max(round((level - shift) / gain), 0), 255)
            for level, gain, shift in zip(colour, self.gains, self.shifts, strict=True)
        )
        return red, green, blue

    def off_grey(self, colour: Colour) -> int:
        """How far from grey a colour was before, where a channel at its limit may have been cut."""
        channels = list(zip(self.undo(colour), colour, self.shifts, strict=True))
        least = [0 if seen == 0 and shift < 0 else level for level, seen, shift in channels]
        most = [255 if seen == 255 and shift > 0 else level for level, seen, shift in channels]
        return max(max(least) - min(most), 0)


NONE = Tint()


def likeliest(greys: Sequence[Colour]) -> list[Tint]:
    """The tints that explain these colours about equally well as greys, best first.

    No tint comes last if it does not fit, since a page may have colours of its own.

    >>> likeliest([(255, 255, 255), (210, 250, 210)])[0].shifts
    (0, 40, 0)
    """
    misfits = {tint: sum(map(tint.off_grey, greys)) for tint in _candidates(greys)}
    limit = min(misfits.values()) + NOISE
    fitting = sorted((tint for tint in misfits if misfits[tint] <= limit), key=misfits.__getitem__)
    if NONE in fitting:
        # White hides a raised channel. Slight tints would only help a faded colour to pass.
        return [NONE, *(tint for tint in fitting if max(tint.shifts) > NOISE)]
    bright = [grey for grey in greys if max(grey) >= BRIGHT]
    if bright and min(map(NONE.off_grey, bright)) > PLAINLY_TINTED:
        return [tint for tint in fitting if min(map(tint.off_grey, bright)) <= NOISE]
    return [*fitting, NONE]


def _candidates(greys: Sequence[Colour]) -> Iterator[Tint]:
    yield NONE
    for shift, sign, channel in product(SHIFTS, (1, -1), range(3)):
        yield Tint(shifts=tuple(sign * shift * (each == channel) for each in range(3)))
    for grey in greys:
        if min(grey) / LEAST_GAIN > max(grey) > SHIFTS[-1]:
            yield Tint(gains=tuple(level / max(grey) for level in grey))
        if max(grey) - min(grey) <= SHIFTS[-1]:
            yield Tint(shifts=tuple(level - median(grey) for level in grey))
