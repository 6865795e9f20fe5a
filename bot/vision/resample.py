"""Between a picture's pixels and a board's units."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from templates.geometry import Box, Placement, bounds
from templates.pixels import Pixels

ON_THE_GRID = 0.02
"""An edge this near to a pixel's edge, in pixels, is taken to lie on it."""


def in_view(image: Pixels, placement: Placement) -> Box:
    """The whole picture, in board units."""
    return placement.inverse().box(bounds(image))


def rectify(image: Pixels, placement: Placement, area: Box, zoom: float = 1) -> Pixels:
    """An area of the board, grey or BGR as given, redrawn at `zoom` pixels to a board unit.

    Each new pixel is the mean of what it covers, and black beyond the picture's edge.
    `warpAffine` would skip pixels when shrinking, and differs between OpenCV 4 and 5.
    """
    width, height = round(area.width * zoom), round(area.height * zoom)
    box = placement.box(area)
    edges = (box.left, box.top, box.right, box.bottom)
    left, top = (math.floor(edge + ON_THE_GRID) for edge in edges[:2])
    right, bottom = (math.ceil(edge - ON_THE_GRID) for edge in edges[2:])
    source = _padded_crop(image, left, top, right, bottom)
    aligned = all(abs(edge - round(edge)) <= ON_THE_GRID for edge in edges)
    if aligned and right - left >= width and bottom - top >= height:
        return np.asarray(cv2.resize(source, (width, height), interpolation=cv2.INTER_AREA))
    rows = _resample_rows(source, box.top - top, box.height, height)
    columns = _resample_rows(cv2.transpose(rows), box.left - left, box.width, width)
    return np.asarray(cv2.transpose(columns) + 0.5, np.uint8)


def _padded_crop(image: Pixels, left: int, top: int, right: int, bottom: int) -> Pixels:
    inside = image[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if inside.shape[:2] == (bottom - top, right - left):
        return inside
    padded = np.zeros((bottom - top, right - left, *image.shape[2:]), np.uint8)
    y, x = max(-top, 0), max(-left, 0)
    padded[y : y + inside.shape[0], x : x + inside.shape[1]] = inside
    return padded


def _resample_rows(
    source: NDArray[np.generic], start: float, length: float, count: int
) -> NDArray[np.float32]:
    """Average the rows from `start` to `start + length` into `count` rows."""
    step = length / count
    window = max(step, 1.0)  # When enlarging, a window of one pixel interpolates linearly.
    begins = start + step * (np.arange(count) + 0.5) - window / 2
    total = np.zeros((count, *source.shape[1:]), np.float32)
    for tap in range(math.ceil(window) + 1):
        row = np.floor(begins) + tap
        overlap = np.minimum(row + 1, begins + window) - np.maximum(row, begins)
        weight = (overlap.clip(0) / window).astype(np.float32)
        taken = source.take(row.astype(np.intp), axis=0, mode="clip").astype(np.float32)
        taken *= weight.reshape(-1, *[1] * (source.ndim - 1))
        total += taken
    return total
