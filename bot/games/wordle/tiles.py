"""Look at the inside of one tile: its colour, and the letter on it if there is one."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.wordle.grid import CELL, typical_colour
from calibration.geometry import Point
from calibration.skin import Colour
from templates.letters import Alphabet, to_look
from templates.matching import Match, Pixels

FAINTEST_INK = 8  # Steps of brightness, as is the next.
GRAIN = 20
INK_SHARE = 0.36  # Of a letter's contrast: low enough to keep the hairlines of a serif face.
MIDDLE = round(0.14 * CELL)  # Most letters have ink this near the middle of their tile.
WIDE_MIDDLE = round(0.24 * CELL)  # Even a large, thin O has ink this near.
OFF_CENTRE = (0.11 * CELL, 0.14 * CELL)  # How far a letter may stray, across and down.
CLEARANCE = 2  # Pixels between a letter and anything else, or part of it may be hidden.
SOLID = 0.7  # Of its box, filled by a straight bar.
SPECK = 6  # Pixels of noise.
LEAST_SCORE = 0.86
LEAST_LEAD = 0.012
NOISE_LEAD = 0.3  # The lead that noise alone can give a letter, times its height in pixels.
CLEAR_INK = 80  # In steps of brightness. Noise counts for more in a fainter letter.
LEAD_PER_FLAW = 0.5  # The less a letter is like its template, the further it must lead.


@dataclass(frozen=True, eq=False)
class Glyph:
    """A clear shape in the middle of a tile."""

    look: Pixels
    match: Match
    top: int
    bottom: int
    noise: float
    """A lead that could be an accident, in a letter as small and faint as this one."""

    @property
    def is_sure(self) -> bool:
        needed = max(LEAST_LEAD, LEAD_PER_FLAW * (1 - self.match.score), self.noise)
        return self.match.score >= LEAST_SCORE and self.match.lead >= needed


@dataclass(frozen=True)
class Tile:
    colour: Colour
    contrast: int = 0
    """How much brighter the ink in the middle is than the tile: negative if darker, 0 if none."""
    strength: float = 0.0
    """That contrast as a share of what white or black ink would give."""
    glyph: Glyph | None = None
    """None if there is no ink, or it is not one shape clear of all else."""

    @property
    def is_bare(self) -> bool:
        return self.glyph is None and abs(self.contrast) < GRAIN


def examine(face: Pixels, alphabet: Alphabet, pitch: Point) -> Tile:
    """Describe the face of a tile from a grid with this pitch on screen."""
    colour = typical_colour(face[::3, ::3])
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.int16)
    ground = int(np.median(grey[::3, ::3]))
    relief = grey - ground
    tile = Tile(colour)
    # The wider look may catch a toast or a pointer instead of the letter; if so, look closer.
    for reach in (WIDE_MIDDLE, MIDDLE):
        contrast = _strongest(relief, reach)
        if abs(contrast) < FAINTEST_INK:
            return Tile(colour)
        strength = contrast / (255 - ground if contrast > 0 else -ground)
        glyph = _glyph(relief, contrast, alphabet, pitch)
        tile = Tile(colour, contrast, strength, glyph)
        if glyph:
            break
    return tile


def _strongest(relief: NDArray[np.int16], reach: int) -> int:
    y, x = (max(side // 2 - reach, 1) for side in relief.shape)
    middle = relief[y:-y, x:-x]
    return max(int(middle.max()), int(middle.min()), key=abs)


def _glyph(
    relief: NDArray[np.int16], contrast: int, alphabet: Alphabet, pitch: Point
) -> Glyph | None:
    ink = (relief / contrast).astype(np.float32)  # 0 for the ground, 1 for full ink.
    own, foreign = _sort_ink(ink)
    left, top, width, height = cv2.boundingRect(own.view(np.uint8))
    across = abs(left + (width - ink.shape[1]) / 2)
    down = abs(top + (height - ink.shape[0]) / 2)
    if not height or across > OFF_CENTRE[0] or down > OFF_CENTRE[1]:
        return None
    around = np.s_[
        max(top - CLEARANCE, 0) : top + height + CLEARANCE,
        max(left - CLEARANCE, 0) : left + width + CLEARANCE,
    ]
    if foreign[around].any():
        return None
    look = to_look((255 * ink[around].clip(0, 1)).astype(np.uint8), pitch.x / pitch.y)
    noise = NOISE_LEAD / (height * pitch.y / CELL) * max(CLEAR_INK / abs(contrast), 1) ** 0.5
    return Glyph(look, alphabet.name(look), top, top + height, noise)


def _sort_ink(ink: NDArray[np.float32]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Masks of the letter's strokes, and of what intrudes: a toast, a pointer, the border."""
    marked = (ink > INK_SHARE).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked, connectivity=8)
    left, top, width, height, area = stats.T
    rows, columns = ink.shape
    at_border = (left == 0) | (top == 0) | (left + width == columns) | (top + height == rows)
    # The loose tail of a Q lies where an underline does, but is neither straight nor centred.
    underline = (top > rows / 2 + MIDDLE) & (width > 2 * height) & (area > SOLID * width * height)
    underline &= np.abs(left + (width - columns) / 2) <= CLEARANCE
    central = (np.abs(left + (width - columns) / 2) < width / 2 + MIDDLE) & (
        np.abs(top + (height - rows) / 2) < height / 2 + 2 * MIDDLE
    )
    own = central & ~at_border & ~underline & (area >= SPECK)
    foreign = ~own & ~underline & (area >= SPECK) | at_border
    own[0] = foreign[0] = False  # The ground.
    return own[labels], foreign[labels] | (ink < -2 * INK_SHARE)
