"""Finds lines of text in any typeface and on any plain ground, without reading them."""

from collections import defaultdict

import cv2
import numpy as np

from templates.geometry import Box, bounds, crop
from templates.pixels import Pixels

LEAST_CONTRAST = 36
SHORTEST, TALLEST = 4, 120
"""Pixels. The second is a heading on a 4K screen."""
WORD_GAP = 1.15
"""Of a letter's height. The words of one line are no further apart, and the items of a menu are."""
SMALLEST_OUTLINE, TALLEST_HOLLOW_LETTER = 12, 48
"""Pixels. Between these heights, a hollow shape is an O or a D unless it is wide or square."""

Line = list[Box]
"""Each letter from left to right. Letters that touch share a box."""


def lines_in(grey: Pixels) -> list[Line]:
    """An icon counts as a letter. The outline of a button, a tile or a bar does not."""
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > LEAST_CONTRAST
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges.astype(np.uint8))
    letters = [
        Box(left, top, width, height)
        for label, (left, top, width, height, _) in enumerate(stats.tolist())
        if label
        and SHORTEST <= height <= TALLEST
        and not _is_outline(np.equal(labels[top : top + height, left : left + width], label))
    ]
    bands = np.zeros_like(grey)
    for letter in letters:
        reach = WORD_GAP / 2 * letter.height / letter.width
        crop(bands, letter.part(-reach, 0.35, 1 + reach, 0.65))[:] = 1
    line_at = cv2.connectedComponents(bands)[1]
    lines = defaultdict[int, Line](list)
    for letter in sorted(letters):
        lines[int(line_at[int(letter.centre.y), int(letter.centre.x)])].append(letter)
    return list(lines.values())


def ink_in(grey: Pixels, box: Box) -> Pixels:
    """The letters in a box, bright on black, whatever their colour and their ground's."""
    patch = crop(grey, box.within(bounds(grey)))
    ground = np.median(np.concatenate([patch[0], patch[-1]]))
    return np.asarray(np.abs(patch - ground), np.uint8)


def _is_outline(shape: np.typing.NDArray[np.bool_]) -> bool:
    height, width = shape.shape
    if min(height, width) < SMALLEST_OUTLINE:
        return bool(max(height, width) >= 2.5 * SMALLEST_OUTLINE and shape.mean() > 0.9)
    rim = max(round(0.15 * min(height, width)), 3)
    is_hollow = shape[rim:-rim, rim:-rim].sum() < 0.1 * shape.sum()
    sides = shape[:2], shape[-2:], shape.T[:2], shape.T[-2:]
    is_square = min(side.any(axis=0).mean() for side in sides) > 0.85
    return bool(is_hollow and (is_square or width > 1.3 * height or height > TALLEST_HOLLOW_LETTER))
