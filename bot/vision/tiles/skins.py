"""The palettes that need no calibration.

A shipped skin explains every hue between those of a mark's colours. The two skins overlap on
purpose: amber is "elsewhere" beside green and "right place" beside blue, and alone it is neither.
"""

from calibration.skin import Skin

GAME = "wordle"
RIGHT, ELSEWHERE, ABSENT = MARKS = ("G", "Y", "B")
MEANINGS = {RIGHT: "right place", ELSEWHERE: "elsewhere", ABSENT: "absent"}
BLANK = "blank"
"""In a profile, the label of an unmarked tile's colour."""
REPEATS = "repeats"
"""In a profile's habits, the rule by which the site marks repeated letters."""

GREEN_AND_YELLOW = Skin(
    GAME,
    colours={
        RIGHT: [(106, 170, 100), (83, 141, 78), (150, 200, 40), (20, 184, 176)],
        ELSEWHERE: [(201, 180, 88), (181, 159, 59), (245, 140, 11), (200, 220, 70)],
    },
)
ORANGE_AND_BLUE = Skin(
    GAME,
    colours={
        RIGHT: [(245, 121, 58), (245, 80, 58), (255, 184, 0)],
        ELSEWHERE: [(133, 192, 249), (133, 240, 222), (70, 60, 250)],
    },
)
SHIPPED = (GREEN_AND_YELLOW, ORANGE_AND_BLUE)
