"""Look at the inside of one tile: its colour, and the letter on it if there is one.

A shadow, an outline or a glow gives a letter several shapes, lighter and darker than its tile.
Each is matched, and a letter must lead over all of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.tiles.grid import CELL, FAINT, PLAIN
from templates import colours
from templates.colours import Colour
from templates.geometry import Box, Placement, bounds, crop
from templates.letters import OTHER, Alphabet, to_template
from templates.matching import Certainty, Match, ranked
from templates.pixels import Pixels, to_grey

Levels = NDArray[np.float32]
Mask = NDArray[np.bool_]

INK = 0.36
"""The share of a letter's contrast that is ink: low enough to keep a serif face's hairlines."""
OFF_CENTRE = round(0.14 * CELL)
"""How far the middle of a letter may be from the middle of its tile."""
CLEARANCE = 2
"""Pixels between a letter and anything else, or part of it may be hidden."""
SURE_LETTER = Certainty(least_score=0.86, least_lead=0.012, lead_per_flaw=0.45)
NOISE_LEAD = 0.3
"""The lead that noise alone can give a letter, times its height in pixels."""


@dataclass(frozen=True, eq=False)
class Glyph:
    """A clear shape in the middle of a tile."""

    template: Pixels
    match: Match
    box: Box
    ink: Colour
    noise: float
    """A lead that could be an accident, in a letter as small and faint as this one."""

    @property
    def is_sure(self) -> bool:
        return self.match.label != OTHER and SURE_LETTER.is_met_by(self.match, self.noise)


@dataclass(frozen=True)
class Tile:
    colour: Colour
    lightest: Colour
    """The colour of the lightest part of its middle, which on most marked tiles is white ink."""
    light: float
    dark: float
    """How many steps of brightness the middle rises above the tile, and falls below it."""
    glyph: Glyph | None = None
    """None if there is no ink, or it is not one shape clear of all else."""

    @property
    def contrast(self) -> float:
        return max(self.light, self.dark)

    @property
    def strengths(self) -> tuple[float, float]:
        """`light` and `dark` as shares of what white and black ink would give."""
        level = colours.brightness(self.colour)
        return self.light / max(255 - level, 3 * PLAIN), self.dark / max(level, 3 * PLAIN)

    @property
    def could_show_shadow(self) -> bool:
        """Whether both white and black ink would stand out."""
        return 2 * PLAIN < colours.brightness(self.colour) < 255 - 2 * PLAIN

    @property
    def has_shadow(self) -> bool:
        return min(self.strengths) > INK

    @property
    def is_bare(self) -> bool:
        return self.glyph is None and self.contrast < PLAIN


def examine(face: Pixels, alphabet: Alphabet, placement: Placement) -> Tile:
    """Describe the face of a tile, drawn at `CELL` pixels to a unit of a grid so placed."""
    grey = to_grey(face).astype(np.float32)
    relief, colour = _relief(grey, face)
    # Even a large, thin O has ink this near the middle.
    y, x = (max(side // 2 - CELL // 4 + 1, 1) for side in grey.shape)
    middle = np.s_[y:-y, x:-x]
    lightest = colours.typical(face[middle][grey[middle] >= grey[middle].max() - FAINT])
    tile = Tile(colour, lightest, *_extremes(relief[middle]))
    glyphs = []
    for ink, contrast in _shapes(relief, tile):
        if glyph := _glyph(face, ink, contrast, alphabet, placement):
            glyphs.append(glyph)
            if glyph.is_sure and len(glyphs) == 1 and not tile.has_shadow:
                break
    if not glyphs:
        return tile
    # An outline can swallow the thin strokes of what it surrounds, and leave the I of an L.
    widest = max(each.box.width for each in glyphs)
    glyphs = [each for each in glyphs if each.box.width >= widest - each.box.height / 3]
    scores = sorted((entry for each in glyphs for entry in each.match.ranking), key=lambda e: e[1])
    best = max(glyphs, key=lambda each: each.match.score)
    left, top, width, height = map(int, best.box.grown(CLEARANCE).within(bounds(face)))
    light, dark = _extremes(relief[top : top + height, left : left + width])
    return Tile(colour, lightest, light, dark, replace(best, match=ranked(dict(scores))))


def _extremes(relief: Levels) -> tuple[float, float]:
    return max(float(relief.max()), 0), max(-float(relief.min()), 0)


def _relief(grey: Levels, face: Pixels) -> tuple[Levels, Colour]:
    """Brightness above the ground, which may be a gradient, and the ground's mean colour."""
    some = np.s_[1::3, 1::3]
    relief = grey - np.median(grey[some])
    if np.median(np.abs(relief[some])) <= FAINT / 4:
        return relief, colours.typical(face[some])
    ys, xs = np.meshgrid(*(np.linspace(-1, 1, side) for side in grey.shape), indexing="ij")
    terms = np.stack([np.ones_like(xs), xs, ys, xs * ys, xs**2, ys**2, np.hypot(xs, ys)], axis=-1)
    for _ in range(3):
        miss = np.abs(relief[some])
        plain = miss <= max(2 * np.median(miss), FAINT / 2)
        fit = np.linalg.lstsq(terms[some][plain], face[some][plain].astype(np.float64))[0]
        ground = np.asarray(terms @ fit, np.float32)
        relief = grey - cv2.cvtColor(ground, cv2.COLOR_BGR2GRAY)
    return relief, colours.typical(ground[some].mean(axis=(0, 1)))


def _shapes(relief: Levels, tile: Tile) -> Iterator[tuple[Levels, float]]:
    """Each way to see ink, from 0 for the ground to 1, with its contrast. The likeliest first."""
    for contrast in sorted((tile.light, -tile.dark), key=abs, reverse=True):
        if abs(contrast) >= max(2 * FAINT, tile.contrast / 4):
            ink = relief / np.float32(contrast)
            yield ink, abs(contrast)
            yield np.where(ink < 0, ink, (2 * ink - 1).clip(0)), abs(contrast)  # Without its glow.
            yield _filled(ink), abs(contrast)


def _filled(ink: Levels) -> Levels:
    """A hollow letter made solid: all inside its outline but the counters, which lie deeper."""
    rings, family = cv2.findContours(
        (ink > INK).view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_NONE
    )
    solid, depths = ink.copy(), dict[int, int]({-1: -1})
    for index in range(len(rings)):
        depths[index] = depths[family[0, index, 3]] + 1
        if depths[index] in (1, 3):
            cv2.drawContours(solid, rings, index, float(depths[index] == 1), cv2.FILLED)
    return solid


def _glyph(
    face: Pixels, ink: Levels, contrast: float, alphabet: Alphabet, placement: Placement
) -> Glyph | None:
    own, foreign = _sort_ink(ink)
    box = Box(*cv2.boundingRect(own.view(np.uint8)))
    astray = abs(box.centre.x - ink.shape[1] / 2), abs(box.centre.y - ink.shape[0] / 2)
    near = cv2.dilate(own.view(np.uint8), np.ones((2 * CLEARANCE + 1,) * 2, np.uint8)) > 0
    if not box.height or max(astray) > OFF_CENTRE or (near & foreign).any():
        return None
    strokes = crop((255 * ink.clip(0, 1) * ~foreign).astype(np.uint8), box.grown(CLEARANCE))
    template = to_template(strokes, placement.x_scale / placement.y_scale)
    colour = colours.typical(face[own & (ink >= ink[own].max() / 2)])
    # Noise counts for more in a faint letter.
    noise = (
        NOISE_LEAD * CELL / (box.height * placement.y_scale) * max(4 * PLAIN / contrast, 1) ** 0.5
    )
    return Glyph(template, alphabet.name(template), box, colour, noise)


def _sort_ink(ink: Levels) -> tuple[Mask, Mask]:
    """Masks of the letter's strokes, and of what intrudes: a toast, a pointer, the border."""
    labels, (left, top, width, height, area), at_border = _pieces(ink > INK)
    across = np.abs(left + (width - ink.shape[1]) / 2)
    down = top + (height - ink.shape[0]) / 2
    # The loose tail of a Q lies where an underline does, but is neither straight nor centred.
    underline = (down - height / 2 > OFF_CENTRE) & (width > 2 * height) & (across <= CLEARANCE)
    underline &= area > 0.7 * width * height
    central = (across < width / 2 + OFF_CENTRE) & (np.abs(down) < height / 2 + 2 * OFF_CENTRE)
    is_stroke = ~underline & (area > 3 * CLEARANCE)
    own = is_stroke & central & ~at_border
    if own[1:].any():
        # An accent is part of its letter, however small. A toast's edge is far wider.
        body = 1 + int((area * own)[1:].argmax())
        gap, reach = top[body] - top - height, max(width[body], height[body]) / 2
        is_above = (gap >= 0) & (gap < height[body] / 2) & (area > 1)
        own |= is_above & (across + width / 2 <= across[body] + reach + CLEARANCE)
    foreign = (is_stroke | at_border) & ~own
    # Ink of the opposite kind is the letter's shadow, unless it comes in from outside.
    opposite, _, is_cover = _pieces(ink < -2 * INK)
    own[0] = foreign[0] = is_cover[0] = False  # The ground.
    return own[labels], foreign[labels] | is_cover[opposite]


def _pieces(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.int32], Mask]:
    """Each pixel's piece; then, by piece, its box and area, and whether it meets the border."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
    left, top, width, height, _ = stats.T
    rows, columns = mask.shape
    at_border = (left == 0) | (top == 0) | (left + width == columns) | (top + height == rows)
    return np.asarray(labels, np.int32), np.asarray(stats.T, np.int32), at_border
