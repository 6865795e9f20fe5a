"""Keeps the game's own part of each picture that a profile is taught, so it can be read again."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.skin import Skin, TaughtPicture
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels

BORDER = 0.2
"""Of the board's width. A reader looks for the board's end in the bare table or page round it."""


def with_picture(
    skin: Skin, image: Pixels, placement: Placement, parts: Sequence[Box], board: str
) -> Skin:
    """The skin, with these parts of a picture as its latest. All else gets their rim's colour."""
    boxes = [placement.box(part) for part in parts]
    whole, mask = Box.around(boxes), np.zeros(image.shape[:2], np.uint8)
    whole = whole.grown(BORDER * whole.width).within(bounds(image))
    for box in boxes:
        crop(mask, box)[:] = 1
    mask, kept = crop(mask, whole), crop(image, whole).copy()
    inside = cv2.erode(mask, np.ones((3, 3), np.uint8), borderValue=(0,))
    kept[mask == 0] = np.median(kept[mask > inside], axis=0)
    png = cv2.imencode(".png", kept, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tobytes()
    placement = placement.moved(-whole.left, -whole.top)
    picture = TaughtPicture(png, placement, board, digest(image))
    others = [each for each in skin.taught_pictures if each.digest != picture.digest]
    return replace(skin, taught_pictures=[*others, picture])


def digest(image: Pixels) -> str:
    return hashlib.sha256(image.tobytes()).hexdigest()[:16]
