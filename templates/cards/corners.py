"""The normaliser: a card's corner, reduced to the shape of its glyph and its two colours."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from templates.pixels import Pixels, to_grey

Floats = NDArray[np.float32]

STRIP_HEIGHT = 64
"""A corner is cut at the size that gives a buried card's strip this many pixels."""
TEMPLATE_SIZE = 22
SLACK = 1
"""A shape has this many more pixels than a template on every side, so that one can slide."""
GLYPH_HEIGHT = 18
BLUR = 0.8
"""Evens out what differs between fonts and scales: stroke weight and sharpness."""
HAZE = 2.5
"""Taking away this wider blur removes what all glyphs share, a blot in the middle."""
EDGE_LEVEL = 0.35
LEAST_CONTRAST = 30
LEAST_HEIGHT = 0.35
"""Of its corner's height. Anything lower is a speck, or the top stroke of a glyph."""
SIGN_DEPTH = 0.18
"""Of its corner's height. A suit's sign has ink so far from any paper, and a stroke has none."""
MOST_INK = 0.9
"""Of a glyph's own box. More is solid, unless it is as thin as a 1."""


@dataclass(frozen=True, eq=False)
class Corner:
    shape: Pixels
    """Grey, ink brighter than paper, centred and brought to one height whatever the font."""
    paper: Floats
    ink: Floats
    """Blue, green and red, like `paper`."""
    is_solid: bool = False
    """Whether it is a filled rectangle, as both a blot and one edition's dragon are."""

    @property
    def tint(self) -> Floats:
        return tint_of(self.ink, self.paper)


def tint_of(ink: Floats, paper: Floats) -> Floats:
    """How far an ink takes each channel of the paper towards black, or towards white.

    Scaled to a mean of 1, this stays the same however thin the stroke or warm the screen.
    """
    room = paper if ink.sum() < paper.sum() else paper - 255
    change = (paper - ink) / np.where(np.abs(room) < 1, 1, room)
    return np.asarray(change / max(float(np.abs(change).mean()), 1e-6), np.float32)


def corner_in(patch: Pixels) -> Corner | None:
    """The corner in a BGR picture of a glyph and the paper round it. None if there is no glyph."""
    grey = to_grey(patch).astype(np.float32)
    lighter = grey - _paper_level(grey)
    ink = np.asarray(lighter * np.sign((lighter**3).sum()), np.float32).clip(0)
    if ink.max() < LEAST_CONTRAST or not (box := _glyph_box(ink)):
        return None
    # A blurred 10 and the card's edge can fill half the patch, so the other half gives the paper.
    paper = np.median(patch[ink == 0], axis=0).astype(np.float32)
    ink = ink * _only(box, ink)
    # JPEG smears colour beyond the strokes, so the hue is summed over more than the strokes.
    near = cv2.blur(ink, (9, 9)) > 0.1 * ink.max()
    change = patch[near].mean(axis=0) - paper
    strength = ink.max() / max(abs(float(lighter[near].mean())), 1.0)
    width, height = box[2:]
    is_full = bool((ink > EDGE_LEVEL * ink.max()).sum() > MOST_INK * width * height)
    colour = (paper + change * strength).astype(np.float32)
    return Corner(_shape(ink, box), paper, colour, is_full and 2 * width > height)


def template_of(drawing: Pixels) -> Pixels:
    """A template from a drawing of a glyph alone, bright on black, at any size."""
    ink = drawing.astype(np.float32) - drawing.min()
    left, top, width, height = cv2.boundingRect((ink > EDGE_LEVEL * ink.max()).astype(np.uint8))
    return _shape(ink, (left, top, width, height))[SLACK:-SLACK, SLACK:-SLACK]


def without_foot(template: Pixels, share: float) -> Pixels:
    """A template as it shows when the next card hides this share of the glyph's height."""
    ink = cv2.resize(template.clip(128) - 128, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
    hidden = (TEMPLATE_SIZE - GLYPH_HEIGHT) / 2 + min(share, 0.5) * GLYPH_HEIGHT
    return template_of(np.pad(np.asarray(ink[: -round(4 * hidden)], np.uint8), 4))


def _paper_level(grey: Floats) -> float:
    """From the whole patch and its rim, since a heavy glyph may fill half of the patch."""
    rim = [grey[0], grey[-1], grey[:, 0], grey[:, -1]]
    return float(np.median(np.concatenate([grey[::3, ::3].ravel(), *rim])))


def _glyph_box(ink: Floats) -> tuple[int, int, int, int] | None:
    """Round the strokes, less what only leans in over the rim: an edge, a pip, a portrait."""
    height, width = ink.shape
    inked = (ink > EDGE_LEVEL * ink.max()).astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(inked)
    left, top, across, down, area = stats.T
    on_rim = (left == 0) | (top == 0) | (left + across == width) | (top + down == height)
    central = (np.abs(centres / (width, height) - 0.5) < 0.3).all(axis=1)
    kept = (central | ~on_rim) & (area >= area[1:].max() / 30)
    kept[0] = False
    # A flat line to the right of the glyph is a piece of the card's frame.
    is_flat = (down < height / 8) & (across > down)
    kept &= ~is_flat | (left < (left + across)[kept & ~is_flat].max(initial=0))
    strokes = _without_thin_lines(kept[labels])
    rows = np.flatnonzero(strokes.any(axis=1))
    rims = (strokes[0], strokes[-1], strokes[:, 0], strokes[:, -1])
    # The pattern on a card's back runs out of the corner on all sides.
    if not rows.size or np.ptp(rows) < LEAST_HEIGHT * height or sum(map(np.any, rims)) > 1:
        return None
    # A suit sign may begin under a number.
    before_gaps = rows[:-1][np.diff(rows) > 1]
    ends = before_gaps[before_gaps - rows[0] >= LEAST_HEIGHT * height]
    strokes[(ends[0] if len(ends) else rows[-1]) + 1 :] = False
    x, y, across_all, down_all = cv2.boundingRect(strokes.astype(np.uint8))
    return x, y, across_all, down_all


def _without_thin_lines(strokes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A picture's lines may touch a suit's sign. They are far thinner than it is."""
    depth = cv2.distanceTransform(strokes.astype(np.uint8), cv2.DIST_L2, 3)
    if depth.max() < SIGN_DEPTH * len(strokes):
        return strokes
    from_core = cv2.distanceTransform((depth < depth.max() / 2).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(strokes & (from_core <= 0.85 * depth.max()))


def _only(box: tuple[int, int, int, int], ink: Floats) -> Floats:
    left, top, width, height = box
    mask = np.zeros_like(ink)
    mask[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2] = 1
    return mask


def _shape(ink: Floats, box: tuple[int, int, int, int]) -> Pixels:
    """Centre the glyph and give it the standard height. A wide one, as 10 is, is squeezed."""
    left, top, width, height = box
    size = TEMPLATE_SIZE + 2 * SLACK
    down = round(height * size / GLYPH_HEIGHT)
    across = max(down, round(width * size / (TEMPLATE_SIZE - 2)))
    padded = cv2.copyMakeBorder(ink, down, down, across, across, cv2.BORDER_CONSTANT, value=0)
    x, y = left + (width + across) // 2, top + (height + down) // 2
    square = padded[y : y + down, x : x + across]
    shape = cv2.resize(square, (size, size), interpolation=cv2.INTER_AREA)
    strokes = cv2.GaussianBlur(shape, (0, 0), BLUR) - cv2.GaussianBlur(shape, (0, 0), HAZE)
    return np.asarray(128 + strokes * (127 / np.abs(strokes).max()), np.uint8)
