"""Checks that a button on the way to a new game looks as it did, before anything presses it."""

from itertools import pairwise

import cv2
import numpy as np

from bot.vision.resample import rectify
from calibration.geometry import Box, Placement, Point, bounds, crop
from calibration.skin import NEW_GAME, Button, Skin
from templates.matching import likeness
from templates.pixels import Pixels, to_grey

LEAST_LIKENESS = 0.78
SURE_LIKENESS = (1 + LEAST_LIKENESS) / 2
"""For a search, since a whole window offers many more near misses than one place does."""
SLACK = 3
"""Pixels of the stored picture by which a button may be out of place."""
SCALES = (1.0, 1.25, 0.8, 1.5, 2 / 3, 2.0, 0.5, 1.1, 0.9)
"""The usual zooms of a browser and a desktop."""
CAPTION_CONTRAST = 60
BRIGHTEST_FACE = 150
"""The shipped editions' buttons are dark."""


def shows_button(skin: Skin, image: Pixels, placement: Placement) -> bool:
    """Whether the button is in its place. A hover's light or a pointer on it does not matter."""
    place = skin.places.get(NEW_GAME)
    if not place or not bounds(image).contains(placement.point(place.centre)):
        return False
    if not (pictures := skin.pictures.get(NEW_GAME)):
        return _is_captioned(crop(image, placement.box(place.part(0.15, 0.2, 0.85, 0.8))))
    return any(_resembles(image, placement.box(place), picture) for picture in pictures)


def find_button(skin: Skin, image: Pixels) -> Placement | None:
    """Where the board must lie for the button to be where this picture shows it."""
    place, grey = skin.places.get(NEW_GAME), to_grey(image)
    if not (place and (pictures := skin.pictures.get(NEW_GAME))):
        return None
    for zoom in SCALES:
        picture = cv2.resize(
            to_grey(pictures[0]), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA
        )
        if picture.shape[0] > grey.shape[0] or picture.shape[1] > grey.shape[1]:
            continue
        _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(grey, picture, cv2.TM_CCOEFF_NORMED))
        x_scale, y_scale = picture.shape[1] / place.width, picture.shape[0] / place.height
        found = Placement(x - place.left * x_scale, y - place.top * y_scale, x_scale, y_scale)
        if score >= SURE_LIKENESS:
            return found
    return None


def find(
    button: Button, image: Pixels, placement: Placement, earlier: Pixels | None
) -> Point | None:
    """The pixel to press, if the button is in its place or has appeared elsewhere since `earlier`.

    A look-alike that was there all along, such as a browser's own cross, is not that button.
    """
    box = placement.box(button.box)
    for area in [box.grown(SLACK), *([] if earlier is None else [bounds(image)])]:
        for picture in button.pictures:
            if not (seen := _best_match(image, area, picture, box)):
                continue
            if (
                earlier is None
                or area != bounds(image)
                or not _best_match(earlier, seen.grown(SLACK), picture, box)
            ):
                at = placement.point(button.at)
                return Point(at.x + seen.left - box.left, at.y + seen.top - box.top)
    return None


def alike(one: Button, other: Button) -> bool:
    """Whether two presses were on the same thing."""
    if one is other or not one.box.grown(one.box.height).contains(other.box.centre):
        return one is other
    image = np.pad(other.pictures[0], ((SLACK, SLACK), (SLACK, SLACK), (0, 0)), "edge")
    return bool(_best_match(image, bounds(image), one.pictures[0], bounds(one.pictures[0])))


def _best_match(image: Pixels, area: Box, picture: Pixels, size: Box) -> Box | None:
    area = area.within(bounds(image))
    width, height = max(round(size.width), 1), max(round(size.height), 1)
    if width > area.width or height > area.height:
        return None
    scaled = np.asarray(
        cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8
    )
    if not np.ptp(scaled, axis=(0, 1)).any():  # OpenCV finds a flat picture everywhere
        return None
    scores = cv2.matchTemplate(crop(image, area), scaled, cv2.TM_CCOEFF_NORMED)
    _, score, _, (x, y) = cv2.minMaxLoc(scores)
    return Box(area.left + x, area.top + y, width, height) if score >= SURE_LIKENESS else None


def _resembles(image: Pixels, box: Box, picture: Pixels) -> bool:
    height, width = picture.shape[:2]
    as_stored = Placement(box.left, box.top, box.width / width, box.height / height)
    seen = _soft(rectify(image, as_stored, Box(0, 0, width, height).grown(SLACK)))
    known, cuts = _soft(picture), np.linspace(0, width, 4).astype(int)
    thirds = [
        (seen[:, left : right + 2 * SLACK], known[:, left:right])
        for left, right in pairwise(cuts)
        if right > left
    ]
    # A pointer spoils one third at most, and a hover may invert the caption.
    scores = [max(likeness(patch, part), likeness(~patch, part)) for patch, part in thirds]
    return bool(np.median(scores) >= LEAST_LIKENESS)


def _is_captioned(face: Pixels) -> bool:
    grey = to_grey(face)
    middle = float(np.median(grey))
    return middle <= BRIGHTEST_FACE and float(np.percentile(grey, 98)) - middle >= CAPTION_CONTRAST


def _soft(picture: Pixels) -> Pixels:
    return np.asarray(cv2.GaussianBlur(to_grey(picture), (0, 0), 1), np.uint8)
