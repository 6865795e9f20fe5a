"""A card's top left corner, reduced to the shape of its glyph and the tint of its ink."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Box
from templates.matching import Pixels

Floats = NDArray[np.float32]

LOOK_SIZE = 22
SLACK = 1
"""A shape has this many more pixels than a look on every side, so that the look can slide."""

WINDOW = Box(5, 3, 28, 27)
"""From the card's corner: the glyph and some paper, down to where the next card begins."""
GLYPH_HEIGHT = 18
BLUR = 0.8
"""Evens out what differs between fonts and scales: stroke weight and sharpness."""
HAZE = 2.5
"""Taking away this wider blur removes what all glyphs share, a blot in the middle."""
ZOOM = 4
PAPER_RANK = 0.85
EDGE_LEVEL = 0.35
MIN_GLYPH_HEIGHT = 11
MIN_CONTRAST = 30
BLOT = np.ones((9, 9), np.uint8)
"""No glyph has a patch of solid ink this large."""
SOLID_LEVEL = 0.75
SMEAR = (5, 5)
TINT_LEVEL = 0.15


@dataclass(frozen=True)
class Corner:
    shape: Pixels
    """Grey, ink brighter than paper, centred and brought to one height whatever the font."""
    tint: Floats
    """See `tint_of`."""


def window(card: Box) -> Box:
    return WINDOW._replace(left=card.left + WINDOW.left, top=card.top + WINDOW.top)


def tint_of(absorbed: Floats) -> Floats:
    """How much blue, green and red an ink takes from the paper, scaled to a mean of 1.

    This stays the same however thin the stroke or blurred the picture.
    """
    return absorbed / max(float(absorbed.mean()), 1e-6)


def corner_in(patch: Pixels) -> Corner | None:
    """The corner in a BGR picture of `window`, in board units. None if it shows no glyph."""
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    # Each row has its own paper: cards are shaded, and the next card's edge may cross the window.
    paper_at = np.argsort(grey, axis=1, kind="stable")[:, int(PAPER_RANK * grey.shape[1])]
    paper = grey[np.arange(len(grey)), paper_at]
    ink = (paper[:, np.newaxis].astype(np.float32) - grey).clip(0)
    if ink.max() < MIN_CONTRAST or _is_blotted(ink):
        return None
    # JPEG smears colour beyond the strokes, so the tint is summed over a wider patch.
    smeared = cv2.blur(ink, SMEAR)
    near_ink = smeared > TINT_LEVEL * smeared.max()
    paper_colour = np.median(patch[np.arange(len(grey)), paper_at], axis=0).clip(1)
    absorbed = (1 - patch[near_ink].mean(axis=0) / paper_colour).astype(np.float32)
    return Corner(shape_of(ink), tint_of(absorbed))


def shape_of(ink: Floats) -> Pixels:
    """Centre the glyph in a picture of how dark the ink is, and give it the standard height."""
    fine = np.asarray(cv2.resize(ink, None, fx=ZOOM, fy=ZOOM), np.float32)
    inked = fine > EDGE_LEVEL * fine.max()
    top, bottom = _first_glyph(np.flatnonzero(inked.any(axis=1)))
    columns = np.flatnonzero(inked[top:bottom].any(axis=0))
    fine[bottom + ZOOM :] = 0

    size = LOOK_SIZE + 2 * SLACK
    side = round(max(bottom - top, MIN_GLYPH_HEIGHT * ZOOM) * size / GLYPH_HEIGHT)
    x, y = (columns[0] + columns[-1] + 1 + side) // 2, (top + bottom + side) // 2
    padded = cv2.copyMakeBorder(fine, side, side, side, side, cv2.BORDER_CONSTANT, value=0)
    square = padded[y : y + side, x : x + side]
    shape = cv2.resize(square, (size, size), interpolation=cv2.INTER_AREA)
    strokes = cv2.GaussianBlur(shape, (0, 0), BLUR) - cv2.GaussianBlur(shape, (0, 0), HAZE)
    return np.asarray(128 + strokes * (127 / np.abs(strokes).max()), np.uint8)


def _is_blotted(ink: Floats) -> bool:
    return bool(cv2.erode(ink, BLOT, borderValue=0).max() > SOLID_LEVEL * ink.max())


def _first_glyph(rows: NDArray[np.intp]) -> tuple[int, int]:
    """The top and bottom of the inked rows, less the tip of the suit sign under a number."""
    top = int(rows[0])
    before_gaps = rows[:-1][np.diff(rows) > 1]
    ends = before_gaps[before_gaps - top >= MIN_GLYPH_HEIGHT * ZOOM]
    return top, int(ends[0] if len(ends) else rows[-1]) + 1
