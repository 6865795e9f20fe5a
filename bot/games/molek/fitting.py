"""Turn a rough placement into an exact one, by fitting the grid to the cards' outlines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.molek import layout
from bot.games.molek.layout import CARD_HEIGHT, CARD_WIDTH, ROW_PITCH
from bot.vision.resample import crop
from calibration.geometry import Box, Placement
from templates.matching import Pixels

LEAST_CONTRAST = 32
REACH = 2.5
"""How far from its expected place a line is looked for, in board units."""
OUTLIER = 0.65
"""A line this many board units off the grid belongs to a card in motion."""
SNAP = 0.2
"""A fit that lies this near to whole pixels is taken to be exactly on them."""
SQUARE_PIXELS = 1.0
"""Both axes share a scale unless that would move a line by this many pixels."""

Profile = NDArray[np.floating]
Sighting = tuple[float, float]
"""The middle of a line: where the layout has it, and the pixel where it was seen."""


class Axis(NamedTuple):
    origin: float
    scale: float

    def pixel(self, unit: float) -> float:
        return self.origin + unit * self.scale


def fit_columns(grey: Pixels, rough: Placement, columns: Sequence[int], depth: int) -> Axis | None:
    """Fit to the sides of the given columns, in a slice that begins `depth` below their tops."""
    band = Box(layout.LEFT, layout.TOP + depth, layout.AREA.width, ROW_PITCH - 6)
    rows = crop(grey, rough.box(band)._replace(left=0, width=grey.shape[1]))
    if not rows.size:
        return None
    profile, axis = rows.mean(axis=0), Axis(rough.x, rough.x_scale)
    sightings = []
    for column in columns:
        card = layout.card(column, 0)
        for unit in (card.left + 0.5, card.right - 0.5):
            if (pixel := _line_near(profile, axis.pixel(unit), axis.scale)) is not None:
                sightings.append((unit, pixel))
    return _fit(sightings, axis.scale) if len(sightings) >= 3 else None


def fit_rows(grey: Pixels, rough: Placement, columns: Sequence[int]) -> Axis | None:
    """Fit to the top of every card and the bottom of each last one, working downwards."""
    axis = Axis(rough.y, rough.y_scale)
    profiles = [_full_width_lines(grey, rough, column) for column in columns]
    sightings: list[Sighting] = []

    def sight(profile: Profile, depth: int) -> bool:
        unit = layout.TOP + depth + 0.5
        pixel = _line_near(profile, axis.pixel(unit), axis.scale)
        if pixel is not None:
            sightings.append((unit, pixel))
        return pixel is not None

    ends = []
    for row in range(layout.DEPTH + 1):
        found = [sight(profile, row * ROW_PITCH) for profile in profiles]
        ends += [(p, max(row - 1, 0)) for p, more in zip(profiles, found, strict=True) if not more]
        profiles = [profile for profile, more in zip(profiles, found, strict=True) if more]
        if not profiles:
            break
        axis = _fit(sightings, rough.y_scale, keep_scale=True)
    for profile, row in ends:
        sight(profile, row * ROW_PITCH + CARD_HEIGHT - 1)
    return _fit(sightings, rough.y_scale, keep_scale=True) if sightings else None


def snapped(placement: Placement, columns: Sequence[int]) -> Placement:
    """The game's own scales are whole numbers, at which nothing needs to be resampled."""
    scale = round(placement.x_scale)
    seen = layout.card(columns[0], 0)
    seen = seen._replace(width=layout.card(columns[-1], 0).right - seen.left)
    fitted = placement.box(seen)
    x, y = round(fitted.left - seen.left * scale), round(fitted.top - seen.top * scale)
    whole = Placement(x, y, scale, scale)
    near = all(abs(a - b) <= SNAP for a, b in zip(fitted, whole.box(seen), strict=True))
    return whole if near else placement


def _full_width_lines(grey: Pixels, placement: Placement, column: int) -> Profile:
    """A column's brightness from the picture's top down, with pips and portraits left out."""
    lane = placement.box(layout.card(column, layout.DEPTH).grown(-CARD_WIDTH // 10))
    top = max(int(placement.box(layout.AREA).top), 0)
    pixels = crop(grey, Box(lane.left, top, lane.width, lane.bottom - top))
    if not pixels.size:
        return np.zeros(0)
    third = pixels.shape[1] // 3
    return np.concatenate([np.zeros(top), np.partition(pixels, third, axis=1)[:, third]])


def _line_near(profile: Profile, expected: float, scale: float) -> float | None:
    """The middle of a thin bright line near the expected pixel, if there is one."""
    start, stop = max(round(expected - REACH * scale), 0), round(expected + REACH * scale)
    window = profile[start : max(stop, 0)]
    if not window.size:
        return None
    peak, half_width = start + int(window.argmax()), int(scale * 1.5) + 1
    pixels = np.arange(peak - half_width, peak + half_width + 1)
    levels = profile.take(pixels, mode="clip")
    floor = levels.min()
    levels = np.where((pixels >= 0) & (pixels < len(profile)), levels, floor)
    height = profile[peak] - floor
    # Only the hump round the peak counts: a pile has ornament two units from its outline.
    weights = (levels - floor - height / 4).clip(0)
    for outwards in (weights[half_width:], weights[half_width::-1]):
        outwards[:] *= np.minimum.accumulate(outwards) > 0
    thin = weights.sum() < height * (scale + 1)
    if height < LEAST_CONTRAST or not thin or max(weights[0], weights[-1]) > height / 2:
        return None
    return float(weights @ (pixels + 0.5) / weights.sum())


def _fit(sightings: Sequence[Sighting], usual_scale: float, keep_scale: bool = False) -> Axis:
    """Least squares, dropping the worst sighting until the rest agree."""
    units, pixels = np.array(sightings).T
    while True:
        spread = units - units.mean()
        span = np.ptp(units)
        scale = spread @ pixels / (spread @ spread) if span else usual_scale
        if keep_scale and abs(scale - usual_scale) * span < SQUARE_PIXELS:
            scale = usual_scale
        axis = Axis(float(pixels.mean() - scale * units.mean()), float(scale))
        errors = np.abs(axis.origin + units * axis.scale - pixels)
        if errors.max() <= OUTLIER * usual_scale:
            return axis
        units, pixels = np.delete(units, errors.argmax()), np.delete(pixels, errors.argmax())
