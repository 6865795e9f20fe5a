"""Search a picture for rows of five evenly spaced flat patches, stacked one above another."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.wordle.layout import COLUMNS, ROWS
from calibration.geometry import Placement
from templates.matching import Pixels

Points = NDArray[np.float64]
"""An x and a y on the last axis."""

# How much to shrink the picture, and the step in brightness that ends a patch. The first pass
# finds nearly every grid; the others are for faint outlines, heavy JPEG, and blur or grain.
PASSES = ((1, 9), (1, 3), (1, 22), (2, 8))
SMALLEST_PATCH = 10  # Pixels.
LONGEST_SHAPE = 1.8  # The longer side of a tile over its shorter.
LEAST_FILL = 0.35  # Of a patch's box; the rest is its letter.
GAPS = np.linspace(0.04, 0.8, 20)  # Where to look for the next patch, in widths beyond this one.
SIZE_TOLERANCE = 0.25
PLACE_TOLERANCE = 0.07  # In pitches.


def candidates(image: Pixels) -> Iterator[list[Placement]]:
    """For each stack of rows, every way that a grid could lie over it. Searches lazily."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    for shrink, step in PASSES:
        if min(grey.shape) < 2 * SMALLEST_PATCH * shrink:
            return
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        centres, following = _patches(np.asarray(small, np.uint8), step)
        centres *= shrink
        for stack in sorted(_stacks(_rows(centres, following)), key=len, reverse=True):
            yield [place for place in _placements(stack) if not _extends(place, centres)]


def _patches(grey: Pixels, step: int) -> tuple[Points, dict[int, int]]:
    """The centres of the tile-shaped flat patches, and which one follows each on its right."""
    slope = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    flat = (slope <= step).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    shorter, longer = stats[:, 2:4].min(axis=1), stats[:, 2:4].max(axis=1)
    shaped = (shorter >= SMALLEST_PATCH) & (longer <= LONGEST_SHAPE * shorter)
    shaped &= stats[:, cv2.CC_STAT_AREA] >= LEAST_FILL * shorter * longer
    shaped[0] = False  # The edges themselves.
    left, top, width, height, _ = stats[shaped].T
    # A slope is measured between a pixel and the one before it, so it lies half a pixel back.
    centres = np.column_stack([left + width / 2, top + height / 2]) - 0.5

    index_of_label = np.where(shaped, np.cumsum(shaped) - 1, -1)
    xs = np.minimum((left + width)[:, None] + width[:, None] * GAPS, grey.shape[1] - 1)
    met = index_of_label[labels[(top + height // 2)[:, None], xs.astype(int)]]
    # The page around and between the tiles is a flat patch too, but of another size.
    alike = (met >= 0) & (np.abs(width[met] / width[:, None] - 1) <= SIZE_TOLERANCE)
    alike &= np.abs(centres[met, 1] - centres[:, 1:]) <= 1 + PLACE_TOLERANCE * height[:, None]
    alike &= met != np.arange(len(met))[:, None]
    (followed,) = alike.any(axis=1).nonzero()
    followers = met[followed, alike[followed].argmax(axis=1)]
    return centres, dict(zip(followed.tolist(), followers.tolist(), strict=True))


def _rows(centres: Points, following: dict[int, int]) -> Iterator[Points]:
    """The runs of exactly five evenly spaced patches. A keyboard's runs are longer."""
    for first in following.keys() - following.values():
        run = [first]
        while run[-1] in following and len(run) <= COLUMNS:
            run.append(following[run[-1]])
        steps = np.diff(centres[run, 0])
        if len(run) == COLUMNS and np.ptp(steps) <= 1 + PLACE_TOLERANCE * steps.mean():
            yield centres[run]


def _stacks(rows: Iterator[Points]) -> Iterator[Points]:
    """Groups of two or more rows, top first, that share columns and keep to one pitch."""
    piles: list[list[Points]] = []
    for row in sorted(rows, key=lambda row: row[0, 1]):
        pitch = _x_pitch(row)
        for pile in piles:
            drop = row[0, 1] - pile[-1][0, 1]
            in_line = np.abs(row - pile[-1])[:, 0].max() <= PLACE_TOLERANCE * pitch
            if in_line and drop < (ROWS - 1) * pitch:
                if drop > pitch / 2:  # Else the same row again: a thick border is a patch too.
                    pile.append(row)
                break
        else:
            piles.append([row])
    for pile in piles:
        if len(stack := _in_step(np.array(pile))) > 1:
            yield stack


def _in_step(pile: Points) -> Points:
    """The most rows that lie whole pitches apart. A bouncing row is left out."""
    ys = np.median(pile[..., 1], axis=1)
    best = pile[:0]
    for upper, lower in pairwise(ys):
        if 1 / LONGEST_SHAPE < (lower - upper) / _x_pitch(pile[0]) < LONGEST_SHAPE:
            steps = (ys - upper) / (lower - upper)
            slack = PLACE_TOLERANCE * np.maximum(np.abs(steps) / 2, 1)
            best = max(best, pile[np.abs(steps - steps.round()) <= slack], key=len)
    return best


def _placements(stack: Points) -> Iterator[Placement]:
    """The grids that hold a stack: with its top row as row 1, then as row 2, and so on."""
    ys = np.median(stack[..., 1], axis=1)
    rows = np.round((ys - ys[0]) / np.diff(ys).min())
    y_pitch, y = np.polyfit(rows + 0.5, ys, 1).tolist()
    x_pitch, x = np.polyfit(np.arange(COLUMNS) + 0.5, np.median(stack[..., 0], axis=0), 1).tolist()
    for rows_above in range(ROWS - int(rows[-1])):
        yield Placement(x, y - rows_above * y_pitch, x_pitch, y_pitch)


def _extends(placement: Placement, centres: Points) -> bool:
    """Whether the pattern goes on above or beside this grid, which is then part of another."""
    places = (centres - placement[:2]) / placement[2:] - 0.5
    columns, rows = places[np.abs(places - places.round()).max(axis=1) <= PLACE_TOLERANCE].round().T
    above = (rows == -1) & (columns >= 0) & (columns < COLUMNS)
    beside = ((columns == -1) | (columns == COLUMNS)) & (rows >= 0) & (rows < ROWS)
    return bool(max(above.sum(), beside.sum()) > 1)


def _x_pitch(row: Points) -> float:
    return float(row[-1, 0] - row[0, 0]) / (COLUMNS - 1)
