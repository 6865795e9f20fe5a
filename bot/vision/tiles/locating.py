"""Search a picture for rows of evenly spaced flat patches, stacked one above another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.wordle import LENGTHS, Size
from templates.geometry import Placement
from templates.pixels import PatchCache, Pixels, to_grey

Points = NDArray[np.float64]
"""An x and a y on the last axis."""

PASSES = ((1, 9), (1, 3), (1, 22), (2, 8))
"""How much to shrink the picture, and the step in brightness that ends a patch. The first pass
finds nearly every grid; the others are for faint outlines, heavy JPEG, and blur or grain."""
LARGE = 1_500_000
"""Pixels. On so large a screen most grids show at half size, so a quick search looks only there."""
SMALLEST_PATCH = 10
"""Pixels. A smaller tile could hold no legible letter."""
LONGEST_SHAPE = 1.8
"""The longer side of a tile over its shorter."""
SIZE_TOLERANCE = 0.25
"""A border makes an empty tile's patch smaller than a marked one's."""
PLACE_TOLERANCE = 0.07
"""In pitches."""
KEY_ROWS = (9, 10)
"""The keys in each of a keyboard's two upper rows."""


class Patches(NamedTuple):
    centres: Points
    sizes: Points
    runs: list[list[int]]
    """The patches that stand evenly spaced in a line, by index, left first."""


_found = PatchCache[Patches](len(PASSES) + 1)
"""A page with a dialog over it is looked at many times, and stays the same."""


def candidates(image: Pixels, *, quick: bool = False) -> Iterator[tuple[Placement, Size]]:
    """Where the tiles in sight lie, and how many they are. Searches lazily, and may repeat."""
    grey = to_grey(image)
    for shrink, step in [(1 + (grey.size > LARGE), PASSES[0][1])] if quick else PASSES:
        if min(grey.shape) < 2 * SMALLEST_PATCH * shrink:
            return
        patches = _found.get(grey, partial(_patches, grey, shrink, step), shrink, step)
        for stack in sorted(_stacks(patches), key=np.size, reverse=True):
            if len(stack) > 2 or stack.shape[1] not in KEY_ROWS:
                yield from _extended(stack, patches)


def lines(image: Pixels) -> list[Points]:
    """The centres in each line of evenly spaced tiles or keys, however faint, top first."""
    grey = to_grey(image)
    centres, _, runs = _found.get(grey, partial(_patches, grey, *PASSES[1]), *PASSES[1])
    return sorted((centres[run] for run in runs), key=lambda line: line[0, 1])


def _patches(grey: Pixels, shrink: int, step: int) -> Patches:
    small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    slope = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    flat = (slope <= step).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    shorter, longer = stats[:, 2:4].min(axis=1), stats[:, 2:4].max(axis=1)
    shaped = (shorter >= SMALLEST_PATCH) & (longer <= LONGEST_SHAPE * shorter)
    shaped &= 3 * stats[:, cv2.CC_STAT_AREA] >= shorter * longer  # The rest is its letter.
    shaped[0] = False  # The edges themselves.
    left, top, width, height, _ = stats[shaped].T
    # A slope is measured between a pixel and the one before it, so it lies half a pixel back.
    centres = np.column_stack([left + width / 2, top + height / 2]) - 0.5

    index_of_label = np.where(shaped, np.cumsum(shaped) - 1, -1)
    beyond = (left + width)[:, None] + width[:, None] * np.linspace(0.04, 0.8, 20)
    xs = np.minimum(beyond, small.shape[1] - 1).astype(int)
    met = index_of_label[labels[(top + height // 2)[:, None], xs]]
    # The page around and between the tiles is a flat patch too, but of another size.
    alike = (met >= 0) & (np.abs(width[met] / width[:, None] - 1) <= SIZE_TOLERANCE)
    alike &= np.abs(centres[met, 1] - centres[:, 1:]) <= 1 + PLACE_TOLERANCE * height[:, None]
    alike &= centres[met, 0] > centres[:, :1]
    (followed,) = alike.any(axis=1).nonzero()
    followers = met[followed, alike[followed].argmax(axis=1)]
    following = dict(zip(followed.tolist(), followers.tolist(), strict=True))
    sizes = np.column_stack([width, height]).astype(np.float64)
    return Patches(shrink * centres, shrink * sizes, list(_runs(centres, following)))


def _runs(centres: Points, following: dict[int, int]) -> Iterator[list[int]]:
    for first in following.keys() - following.values():
        run = [first]
        while run[-1] in following:
            run.append(following[run[-1]])
        if len(run) in LENGTHS:
            steps = np.diff(centres[run, 0])
            if np.ptp(steps) <= 1 + PLACE_TOLERANCE * steps.mean():
                yield run


def _stacks(patches: Patches) -> Iterator[NDArray[np.intp]]:
    """Groups of two or more runs, top first, that share columns and keep to one pitch."""
    piles: dict[int, list[list[list[int]]]] = defaultdict(list)
    for run in sorted(patches.runs, key=lambda run: patches.centres[run[0], 1]):
        pitch = _x_pitch(patches.centres[run])
        for pile in piles[len(run)]:
            across, down = (patches.centres[run] - patches.centres[pile[-1]]).T
            if np.abs(across).max() <= PLACE_TOLERANCE * pitch and down[0] < 5 * pitch:
                if down[0] > pitch / 2:  # Else the same row again: a thick border is a patch too.
                    pile.append(run)
                break
        else:
            piles[len(run)].append([run])
    for rows in (np.array(pile) for alike in piles.values() for pile in alike):
        if len(stack := rows[_in_step(patches.centres[rows])]) > 1:
            yield stack


def _in_step(pile: Points) -> NDArray[np.bool_]:
    """The most rows that lie whole pitches apart. A bouncing row is left out."""
    ys = np.median(pile[..., 1], axis=1)
    best = np.zeros(len(pile), bool)
    for upper, lower in pairwise(ys):
        if 1 / LONGEST_SHAPE < (lower - upper) / _x_pitch(pile[0]) < LONGEST_SHAPE:
            steps = (ys - upper) / (lower - upper)
            slack = PLACE_TOLERANCE * np.maximum(np.abs(steps) / 2, 1)
            best = max(best, np.abs(steps - steps.round()) <= slack, key=np.count_nonzero)
    return best


def _extended(stack: NDArray[np.intp], patches: Patches) -> Iterator[tuple[Placement, Size]]:
    """The grid that holds a stack, and each partly covered row or column that adjoins it."""
    xs = np.median(patches.centres[stack, 0], axis=0)
    ys = np.median(patches.centres[stack, 1], axis=1)
    rows = np.round((ys - ys[0]) / np.diff(ys).min())
    y_pitch, y = np.polyfit(rows + 0.5, ys, 1).tolist()
    x_pitch, x = np.polyfit(np.arange(len(xs)) + 0.5, xs, 1).tolist()

    places = (patches.centres - (x, y)) / (x_pitch, y_pitch) - 0.5
    scales = patches.sizes / np.median(patches.sizes[stack], axis=(0, 1))
    is_tile = np.abs(places - places.round()).max(axis=1) <= PLACE_TOLERANCE
    is_tile &= np.abs(scales - 1).max(axis=1) <= SIZE_TOLERANCE
    is_tile &= np.ptp(scales, axis=1) <= PLACE_TOLERANCE  # A key is of another shape.
    across, down = places[is_tile].round().T
    top, bottom = _span(down[(across >= 0) & (across < len(xs))], int(rows[-1]) + 1)
    left, right = _span(across[(down >= top) & (down < bottom)], len(xs))
    if right - left in LENGTHS:
        placement = Placement(x + left * x_pitch, y + top * y_pitch, x_pitch, y_pitch)
        yield placement, Size(right - left, bottom - top)


def _span(lines: NDArray[np.float64], end: int) -> tuple[int, int]:
    """From 0 to `end`, and on in both directions while a line has several tiles."""
    start = 0
    while (lines == start - 1).sum() > 1:
        start -= 1
    while (lines == end).sum() > 1:
        end += 1
    return start, end


def _x_pitch(row: Points) -> float:
    return float(row[-1, 0] - row[0, 0]) / (len(row) - 1)
