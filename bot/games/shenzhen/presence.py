"""Whether a placement really shows the table, whatever state its cards are in."""

import math

import cv2

from bot.games.shenzhen import layout, materials, outlines
from bot.games.shenzhen.outlines import MOSTLY
from bot.games.shenzhen.survey import STEP, Survey
from calibration.geometry import Box

BUTTONS = tuple(map(layout.button, layout.SUITS))
GLOW = 10
"""A lit button's glow ends within this distance of it."""
BUTTON_SHARE = (0.2, 0.7)
"""Of the square that holds the glow, from a dark button to a lit one."""
OFF_CENTRE = 4
ENOUGH_CARDS = 3
ENOUGH_SIDES = 3
FRINGE = 4
"""The felt's edge is this near to where the layout has it."""


def buttons_in_sight(survey: Survey) -> int:
    return sum(_is_button(survey, box) for box in BUTTONS)


def is_table(survey: Survey) -> bool:
    """Three buttons are proof.

    Fewer, or cards alone, also fit a table one button or one column away. Then the felt's edges
    must fix the place both across and down.
    """
    buttons = buttons_in_sight(survey)
    if buttons == len(BUTTONS):
        return True
    if any(survey.share(survey.felt, box) >= MOSTLY for box in BUTTONS):
        return False
    left, right, top, bottom = _felt_edges(survey)
    if not ((left or right) and (top or bottom)):
        return False
    return (
        buttons > 0
        or left + right + top + bottom >= ENOUGH_SIDES
        or _cards_in_place(survey) >= ENOUGH_CARDS
    )


def _is_button(survey: Survey, box: Box) -> bool:
    """A warm blot of the right size, in the middle of a square whose corners are felt."""
    square = box.grown(GLOW)
    corners = [
        Box(left, top, GLOW, GLOW)
        for left in (square.left, box.right)
        for top in (square.top, box.bottom)
    ]
    # A pointer may lie on one.
    if sum(survey.share(survey.felt, corner) < MOSTLY for corner in corners) > 1:
        return False
    warm = materials.warm(survey.crop(survey.colours, square))
    blot = cv2.moments(warm, binaryImage=True)
    if not BUTTON_SHARE[0] <= blot["m00"] / warm.size <= BUTTON_SHARE[1]:
        return False
    middle = [(length - 1) / 2 for length in reversed(warm.shape)]
    centroid = blot["m10"] / blot["m00"], blot["m01"] / blot["m00"]
    return STEP * math.dist(centroid, middle) <= OFF_CENTRE


def _felt_edges(survey: Survey) -> list[bool]:
    """Whether the felt ends where it should: at the left, the right, the top and the bottom."""
    within, beyond = (_rim(layout.FELT.grown(margin)) for margin in (-FRINGE, FRINGE + STEP))
    view = survey.view
    return [
        survey.share(survey.felt, inner.within(view)) >= MOSTLY
        and survey.share(survey.felt, outer.within(view)) < 1 - MOSTLY
        for inner, outer in zip(within, beyond, strict=True)
    ]


def _rim(box: Box) -> list[Box]:
    return [
        box._replace(width=STEP),
        box._replace(left=box.right - STEP, width=STEP),
        box._replace(height=STEP),
        box._replace(top=box.bottom - STEP, height=STEP),
    ]


def _cards_in_place(survey: Survey) -> int:
    return sum(
        survey.shows(slot) and outlines.has_head(survey, slot) and outlines.is_face(survey, slot)
        for slot in layout.SLOTS
    )
