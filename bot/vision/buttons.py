"""Finds a button by its look, before anything presses it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import cv2
import numpy as np

from bot.vision.resample import rectify
from calibration.buttons import caption_at
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from templates.geometry import Box, Placement, Point, bounds, crop
from templates.matching import likeness
from templates.pixels import Pixels, to_grey

LEAST_LIKENESS = 0.78
SURE_LIKENESS = (1 + LEAST_LIKENESS) / 2
"""For a search, since a whole window offers many more near misses than one place does."""
SLACK = 3
"""Pixels of the stored picture by which a button may be out of place."""
ZOOMS = (1.0, 1.25, 0.8, 1.5, 2 / 3, 2.0, 0.5, 1.1, 0.9)
"""The usual ones of a browser and a desktop."""
CAPTION_CONTRAST = 60
BRIGHTEST_FACE = 150
"""The shipped editions' buttons are dark."""
PATCHES = (20, 40, 80, 160, 320)
"""Pixels round a click on no caption. The least of these that holds any marking is its look."""
LEAST_MARKING = 6
"""How far the grey levels of a patch must deviate for it to have a look."""


def find(
    looks: Sequence[Pixels],
    image: Pixels,
    place: Box | None,
    zooms: Sequence[float] = (),
    *,
    may_be_pointed_at: bool = False,
) -> Box | None:
    """A button that has one of these looks: in its place, or else anywhere at one of the zooms."""
    if place and any(_resembles(image, place, look, may_be_pointed_at) for look in looks):
        return place
    grey = to_grey(image) if zooms else image
    for zoom in zooms:
        look = cv2.resize(to_grey(looks[0]), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        height, width = look.shape
        # OpenCV finds a flat picture everywhere.
        if height <= grey.shape[0] and width <= grey.shape[1] and look.min() < look.max():
            _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(grey, look, cv2.TM_CCOEFF_NORMED))
            if score >= SURE_LIKENESS:
                return Box(x, y, width, height)
    return None


def button_at(image: Pixels, pixel: Point) -> Box:
    """Whatever a click at this pixel was on."""
    boxes = [Box(*pixel, 0, 0).grown(reach).within(bounds(image)) for reach in PATCHES]
    with suppress(CalibrationFailed):
        boxes.insert(0, caption_at(image, pixel))
    marked = (box for box in boxes if to_grey(crop(image, box)).std() > LEAST_MARKING)
    return next(marked, bounds(image))


def shows_button(skin: Skin, image: Pixels, placement: Placement) -> bool:
    """Whether NEW GAME is in its place, which helps to tell where a table lies."""
    place = skin.places.get(NEW_GAME)
    if not place or not bounds(image).contains(placement.point(place.centre)):
        return False
    if looks := skin.pictures.get(NEW_GAME):
        return bool(find(looks, image, placement.box(place), may_be_pointed_at=True))
    face = to_grey(crop(image, placement.box(place.part(0.15, 0.2, 0.85, 0.8))))
    middle = float(np.median(face))
    return middle <= BRIGHTEST_FACE and float(np.percentile(face, 98)) - middle >= CAPTION_CONTRAST


def board_by_button(skin: Skin, image: Pixels) -> Placement | None:
    """Where the board must lie for NEW GAME to be where this picture shows it."""
    place, looks = skin.places.get(NEW_GAME), skin.pictures.get(NEW_GAME)
    if not (place and looks and (found := find(looks, image, None, ZOOMS))):
        return None
    across, down = found.width / place.width, found.height / place.height
    return Placement(found.left - place.left * across, found.top - place.top * down, across, down)


def _resembles(image: Pixels, box: Box, look: Pixels, may_be_pointed_at: bool) -> bool:
    height, width = look.shape[:2]
    as_stored = Placement(box.left, box.top, box.width / width, box.height / height)
    seen = _soft(rectify(image, as_stored, Box(0, 0, width, height).grown(SLACK)))
    known, cuts = _soft(look), np.linspace(0, width, 4).astype(int)
    thirds = [
        (seen[:, left : right + 2 * SLACK], known[:, left:right])
        for left, right in pairwise(cuts)
        if right > left and known[:, left:right].std() > LEAST_MARKING / 2
    ]
    # A hover may invert the caption, and a pointer spoils one third at most.
    scores = [max(likeness(patch, part), likeness(~patch, part)) for patch, part in thirds] or [0]
    return bool((np.median(scores) if may_be_pointed_at else min(scores)) >= LEAST_LIKENESS)


def _soft(picture: Pixels) -> Pixels:
    return np.asarray(cv2.GaussianBlur(to_grey(picture), (0, 0), 1), np.uint8)
