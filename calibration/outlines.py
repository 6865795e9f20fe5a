"""Finds rows of piles by their upright sides, and stacks of buttons, in any size and colour."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from templates.colours import Colour
from templates.geometry import Box
from templates.pixels import PatchCache, Pixels

SEARCHES = ((60, 1), (18, 1), (60, 25), (5, 1))
"""The grey levels between a pile and the table, and the pixels of a side that may be missing.

In turn: bright cards; dull ones; those whose dark edges cut a column into strips; empty slots.
"""
BUTTON_CONTRASTS = (60, 30)
"""Levels between the cloth and a button: an idle one, then a dark one."""
LEAST_SIDE = 41
"""Pixels. No card with a lower side has a glyph that can be read."""
ROW_STEP = 2
"""An upright side shows as well in every other row of pixels."""
MOST_SIDES = 1500
MOST_PATCHES = 80
TOP_PLAY = 4
PARTNERS = 4
"""A side's partner is among the next few, since an outline may show as two lines."""


_rows_found = PatchCache[list[list[Box]]](len(SEARCHES))
"""Every game and skin asks for the same rows in turn."""


def rows_of_piles(grey: Pixels, *, quick: bool = False) -> Iterator[list[Box]]:
    """Boxes of one width and one top, from left to right; the boldest and fullest rows first.

    They are good to a few pixels. A box may also run from one pile to the next.
    A `quick` search finds only bright cards.
    """
    if min(grey.shape) < LEAST_SIDE:
        return
    short = np.ascontiguousarray(grey[::ROW_STEP])
    for search in SEARCHES[: 1 if quick else None]:
        yield from _rows_found.get(short, partial(_rows_at, short, *search), search)


def _rows_at(short: Pixels, contrast: int, notch: int) -> list[list[Box]]:
    smooth = cv2.blur(short, (1, 3))
    edges = np.asarray(cv2.absdiff(smooth[:, 2:], smooth[:, :-2]) > contrast).view(np.uint8)
    return sorted(_rows(_between(_upright_lines(edges, notch))), key=len, reverse=True)


def button_stacks(
    image: Pixels, cloth: Colour, count: int, least: float, most: float
) -> Iterator[list[Box]]:
    """So many equal blobs on a cloth, evenly spaced one above another; the boldest, widest first.

    `least` and `most` bound a blob's width and height.
    """
    for contrast in BUTTON_CONTRASTS if image.size else ():
        yield from _stacks(~_near(image, cloth, contrast), count, least, most)


def patches(image: Pixels, cloth: Colour) -> list[Box]:
    """The largest separate patches of a cloth's colour."""
    blobs = _blobs(_near(image, cloth, BUTTON_CONTRASTS[0])) if image.size else np.zeros((0, 4))
    largest = blobs[np.argsort(-blobs[:, 2] * blobs[:, 3])[:MOST_PATCHES]]
    return [Box(*each) for each in largest.tolist()]


def _near(image: Pixels, colour: Colour, levels: int) -> Pixels:
    low, high = (np.add(colour[::-1], side).clip(0, 255) for side in (-levels, levels))
    return np.asarray(cv2.inRange(image, low, high), np.uint8)


def _blobs(mask: MatLike) -> NDArray[np.int_]:
    """The box of each. Tracing a few outlines is far quicker than labelling every pixel."""
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = (each for n, each in enumerate(outlines) if family[0, n, 3] < 0)
    return np.array([cv2.boundingRect(each) for each in outer], int).reshape(-1, 4)


def _stacks(mask: Pixels, count: int, least: float, most: float) -> Iterator[list[Box]]:
    stats = _blobs(mask)
    sized = stats[(stats[:, 2:].min(axis=1) >= least) & (stats[:, 2:].max(axis=1) <= most)]
    blobs = sorted((Box(*each) for each in sized.tolist()), key=lambda box: box.top)
    for first in sorted(blobs, key=lambda box: -box.width):
        play = first.width / 6
        stack = [
            box
            for box in blobs
            if box.top >= first.top and all(abs(box[n] - first[n]) <= play for n in (0, 2, 3))
        ][:count]
        steps = np.diff([box.centre.y for box in stack])
        if len(stack) == count and np.ptp(steps) <= play and steps[0] <= 3 * first.height:
            yield stack


def _upright_lines(edges: Pixels, notch: int) -> NDArray[np.float64]:
    """The x, top and length of each, from left to right."""
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((notch // ROW_STEP | 1, 3), np.uint8))
    side = np.ones((LEAST_SIDE // ROW_STEP | 1, 1), np.uint8)
    left, top, width, length = _blobs(cv2.morphologyEx(joined, cv2.MORPH_OPEN, side)).T
    top, length = top * ROW_STEP, length * ROW_STEP
    found = np.column_stack([left + width / 2 + 1, top, length])[length > 3 * width]
    found = found[np.argsort(-found[:, 2])[:MOST_SIDES]]
    return np.asarray(found[np.argsort(found[:, 0])])


def _between(lines: NDArray[np.float64]) -> list[Box]:
    boxes = []
    for x, top, length in lines.tolist():
        width, shorter = lines[:, 0] - x, np.minimum(lines[:, 2], length)
        level = np.abs(lines[:, 1] - top) <= TOP_PLAY + width / 50
        partners = np.flatnonzero(level & (width > LEAST_SIDE * 0.7) & (width < 1.1 * shorter))
        boxes += [Box(x, top, float(width[n]), float(shorter[n])) for n in partners[:PARTNERS]]
    return boxes


def _rows(boxes: list[Box]) -> Iterator[list[Box]]:
    left, top, width, _ = np.array(boxes).reshape(-1, 4).T
    free = np.ones(len(boxes), bool)
    for first, box in enumerate(boxes):
        if not free[first]:
            continue
        play = 1.5 + box.width / 30
        alike = (np.abs(width - box.width) <= play) & (np.abs(top - box.top) <= TOP_PLAY + play)
        row: list[Box] = []
        for index in np.flatnonzero(alike & free):
            if not row or left[index] > row[-1].right + 1:
                row.append(boxes[index])
        free &= ~alike
        if len(row) > 1:
            yield row
