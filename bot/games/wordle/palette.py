"""What the colours of marked tiles mean, in the known themes and in a user's profile."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from calibration import colours
from calibration.skin import Colour

RIGHT, ELSEWHERE, ABSENT = MARKS = ("G", "Y", "B")
BLANK = "blank"
"""In a profile, the label of an unmarked tile's colour."""

Swatches = Mapping[str, Sequence[Colour]]

SAME_COLOUR = 7
"""The distance within which two tiles of one picture are one colour."""
LEARNT_TOLERANCE = 16


class Theme(NamedTuple):
    swatches: Swatches
    tolerance: float


THEMES = (
    # Wordle, light and dark.
    Theme(
        {RIGHT: [(106, 170, 100), (83, 141, 78)], ELSEWHERE: [(201, 180, 88), (181, 159, 59)]}, 17
    ),
    # Its high contrast.
    Theme({RIGHT: [(245, 121, 58)], ELSEWHERE: [(133, 192, 249)]}, 15),
    # hello wordl, whose yellow is not far from an amber that means "right place" in others.
    Theme({RIGHT: [(87, 172, 120)], ELSEWHERE: [(233, 198, 1)]}, 10),
)


def meanings(
    seen: Collection[Colour], greys: Collection[Colour], learnt: Swatches
) -> dict[Colour, str] | None:
    """The mark of each distinct colour on a board, or None if they are no known palette.

    `greys` are those that mean "absent" in any theme. One theme must explain all the others,
    since orange beside green is not the orange beside blue.
    """
    for theme in THEMES:
        marks = {
            colour: mark
            for colour in seen
            if (mark := _meaning(colour, colour in greys, theme, learnt))
        }
        if len(set(marks.values())) == len(seen):
            return marks
    return None


def is_learnt(colour: Colour, label: str, learnt: Swatches) -> bool:
    return _distance(colour, learnt.get(label, ())) <= SAME_COLOUR


def _meaning(colour: Colour, is_grey: bool, theme: Theme, learnt: Swatches) -> str | None:
    to_learnt, learnt_mark = _nearest(colour, learnt)
    to_standard = 0 if is_grey else min(_nearest(colour, known.swatches)[0] for known in THEMES)
    # A learnt colour wins a clash, but does not capture a standard one that is merely near it.
    if to_learnt <= min(LEARNT_TOLERANCE, to_standard + SAME_COLOUR):
        return learnt_mark
    if is_grey:
        return ABSENT
    to_theme, mark = _nearest(colour, theme.swatches)
    return mark if to_theme <= theme.tolerance else None


def _nearest(colour: Colour, swatches: Swatches) -> tuple[float, str]:
    return min((_distance(colour, swatches.get(mark, ())), mark) for mark in MARKS)


def _distance(colour: Colour, swatches: Iterable[Colour]) -> float:
    return min((colours.distance(colour, swatch) for swatch in swatches), default=math.inf)
