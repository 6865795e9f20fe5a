"""Things on green felt that could be cards or dragon buttons."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.games.shenzhen import layout, materials
from calibration.geometry import Box
from templates.matching import Pixels

MIN_SCALE = 0.5
MAX_SCALE = 3.2
COARSE_STEP = 8
MIN_FELT_AREA = 100 * 100
MIN_CARD_FILL = 0.6
MIN_CARD_ASPECT = 1.0
"""Height over width. A whole card has nearly 2, but its foot may be covered or cropped."""
BUTTON_FILL = (0.45, 0.9)
"""A disc fills 0.79 of its box, less its glyph."""
MAX_BUTTON_ASPECT = 1.2
MAX_LANDMARKS = 48
"""Of each kind: enough for several tables, and a bound on the work in a busy picture."""


@dataclass(frozen=True)
class Landmarks:
    """Boxes in the picture's pixels."""

    cards: tuple[Box, ...] = ()
    """Face-up piles and whole columns."""
    buttons: tuple[Box, ...] = ()


def find_landmarks(image: Pixels) -> Landmarks:
    bounds = _felt_bounds(image)
    if bounds is None:
        return Landmarks()
    left, top, width, height = bounds
    region = image[top : top + height, left : left + width]
    felt, pale = materials.felt_and_pale(region)

    def on_felt(boxes: list[Box]) -> tuple[Box, ...]:
        kept = [box for box in boxes if _flanked_by(felt, box)][:MAX_LANDMARKS]
        return tuple(box._replace(left=box.left + left, top=box.top + top) for box in kept)

    cards = [
        box
        for box, fill in _blobs(pale, layout.CARD_WIDTH)
        if fill >= MIN_CARD_FILL and box.height >= MIN_CARD_ASPECT * box.width
    ]
    buttons = [
        box
        for box, fill in _blobs(materials.warm(region), layout.BUTTON_DIAMETER)
        if BUTTON_FILL[0] <= fill <= BUTTON_FILL[1]
        and max(box.width, box.height) <= MAX_BUTTON_ASPECT * min(box.width, box.height)
    ]
    return Landmarks(on_felt(cards), on_felt(buttons))


def _felt_bounds(image: Pixels) -> tuple[int, int, int, int] | None:
    """A box around every large stretch of felt, so that the rest of a desktop costs little."""
    coarse, _ = materials.felt_and_pale(image[::COARSE_STEP, ::COARSE_STEP])
    _, labels, stats, _ = cv2.connectedComponentsWithStats(coarse, connectivity=4)
    large = stats[:, cv2.CC_STAT_AREA] * COARSE_STEP**2 >= MIN_FELT_AREA
    large[0] = False
    if not large.any():
        return None
    in_large = large[np.asarray(labels, np.int32)].astype(np.uint8)
    bounds = Box(*(COARSE_STEP * n for n in cv2.boundingRect(in_large)))
    picture = Box(0, 0, image.shape[1], image.shape[0])
    left, top, width, height = map(int, bounds.grown(2 * COARSE_STEP).within(picture))
    return left, top, width, height


def _blobs(mask: Pixels, width: float) -> list[tuple[Box, float]]:
    """The blobs that are `width` units wide at some scale, and how much of its box each fills."""
    solid = cv2.medianBlur(mask, 3)
    stats = cv2.connectedComponentsWithStats(solid, connectivity=4)[2][1:]
    scales = stats[:, cv2.CC_STAT_WIDTH] / width
    fitting = stats[(scales >= MIN_SCALE) & (scales <= MAX_SCALE)].tolist()
    return [(Box(x, y, w, h), area / (w * h)) for x, y, w, h, area in fitting]


def _flanked_by(mask: Pixels, box: Box) -> bool:
    """Whether the mask is mostly set a little to one side of the box."""
    rows = mask[int(box.top) : int(box.bottom)]
    gap = box.width / 6
    sides = (int(box.left - gap), int(box.right + gap))
    return any(
        0 <= x < mask.shape[1] and 2 * np.count_nonzero(rows[:, x]) > len(rows) for x in sides
    )
