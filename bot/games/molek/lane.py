"""One column's strip of the table, redrawn in board units, and the outlines that show in it.

Only traits that any drawing of the game must have are used: a card is a thin bright outline
round a dark face, a cheated card is bright all over, a pile has a patterned border and more
edges beneath it, and an empty slot is a faint outline round nothing.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.molek import layout
from bot.games.molek.layout import CARD_HEIGHT, CARD_WIDTH, GLYPH, PILE_HEIGHT, ROW_PITCH
from bot.games.molek.tones import Tones
from bot.vision.resample import in_view, rectify
from calibration.geometry import Box, Placement, Point
from templates.matching import Pixels

MARGIN = 5
"""Bare table kept on every side: half the gap between two columns."""
HEIGHT = (layout.DEPTH - 1) * ROW_PITCH + CARD_HEIGHT + 2
BLEED = 2
"""How far smoothing and oversized sprites may spread a card beyond its box."""
CORNER = 3
"""Corners are rounded, so an edge is straight only this far in."""
BAND = 12
"""The height of the slices in which a partly covered column is looked for."""

# Grey levels, with the table at 0 and an outline at 255.
FAINT = 14
FOG = 24
"""A table brighter than this lies under a veil, and the levels here no longer hold."""
ORNAMENT = 28
LINE = 70
"""A one-pixel line keeps this much even when smoothed twice."""
STRAY = 110
WHITE = 150

MOST_OF_AN_EDGE = 0.7
"""The pointer can hide a fifth of a card's width."""

Mask = NDArray[np.bool_]
ACROSS = slice(MARGIN + CORNER, MARGIN + CARD_WIDTH - CORNER)
LEFT_EDGE, RIGHT_EDGE = MARGIN, MARGIN + CARD_WIDTH - 1
SIDES = ((LEFT_EDGE, -1), (RIGHT_EDGE, 1))
"""Each side, and the way out of the card from it."""


def lane_box(column: int) -> Box:
    return layout.card(column, 0)._replace(height=HEIGHT).grown(MARGIN)


def _rows(top: int, bottom: int) -> slice:
    """Depths below the column's top, as rows of a lane."""
    return slice(MARGIN + top, MARGIN + bottom)


def _mostly(along_an_edge: Mask) -> bool:
    return int(np.count_nonzero(along_an_edge)) > MOST_OF_AN_EDGE * along_an_edge.size


def _off_centre(profile: NDArray[np.floating]) -> float:
    """How far a thin line lies from the middle of five samples across it."""
    weights = (profile - profile.max() / 4).clip(0)
    return float(weights @ np.arange(-2, 3) / max(weights.sum(), 1))


@dataclass(frozen=True)
class Lane:
    pixels: Pixels
    view: Box
    """The picture, measured from the column's corner."""

    @classmethod
    def cut(cls, grey: Pixels, placement: Placement, column: int, tones: Tones) -> "Lane":
        pixels = tones.stretch(rectify(grey, placement, lane_box(column)))
        corner = placement.box(layout.card(column, 0))
        return cls(pixels, in_view(grey, placement._replace(x=corner.left, y=corner.top)))

    def shows(self, depth: float) -> bool:
        return depth <= self.view.bottom + 0.5

    @property
    def shows_head(self) -> bool:
        """Whether the picture holds the first card's top and glyph, but for its very outline."""
        left, top, right = self.view.left, self.view.top, self.view.right
        return max(left, top) <= BLEED and right >= CARD_WIDTH - BLEED and self.shows(GLYPH.bottom)

    def _edges_in_view(self) -> list[int]:
        """The sides that a tight crop has not shaved."""
        edges = ((LEFT_EDGE, self.view.left <= 0), (RIGHT_EDGE, self.view.right >= CARD_WIDTH))
        return [edge for edge, whole in edges if whole]

    def part(self, box: Box) -> Pixels:
        """A box measured from the column's corner."""
        left, top, width, height = map(round, box)
        return self.pixels[_rows(top, top + height), MARGIN + left : MARGIN + left + width]

    @cached_property
    def _table_level(self) -> int:
        """Beside the first card, where a banner can hide two thirds of it."""
        beside = self._face(0)[:, [MARGIN - CORNER, -1 - MARGIN + CORNER]]
        return int(np.sort(beside, axis=0)[len(beside) // 4].max())

    @property
    def is_fogged(self) -> bool:
        return self._table_level > FOG

    @cached_property
    def _lit(self) -> Mask:
        """Where a line passes within a pixel."""
        return np.asarray(cv2.dilate(self.pixels, np.ones((3, 3), np.uint8)) > LINE)

    @cached_property
    def bands_with_sides(self) -> Mask:
        """For each slice of the first card's place, whether something has both its sides there."""
        slices = CARD_HEIGHT // BAND
        bands = self.pixels[_rows(CORNER, CORNER + slices * BAND)]
        profiles = bands.reshape(slices, BAND, -1).mean(axis=1)
        rises = [
            side[:, MARGIN : MARGIN + 2].max(axis=1) - side[:, : MARGIN - 1].max(axis=1)
            for side in (profiles, profiles[:, ::-1])
        ]
        return np.asarray(np.minimum(*rises) > FAINT)

    def has_card(self, row: int) -> bool:
        """Whether a dark card's top edge crosses this row."""
        top = MARGIN + row * ROW_PITCH
        edge = self.pixels[top - 1 : top + 2, ACROSS].max(axis=0).astype(int)
        face = self.pixels[top + 2 : top + 4, ACROSS].min(axis=0)
        return _mostly(edge - face > LINE)

    def has_cheated_card(self, row: int) -> bool:
        return _mostly(self.pixels[MARGIN + row * ROW_PITCH + 2, ACROSS] > WHITE)

    def has_patterned_border(self) -> bool:
        """Whether a card back's ornament lies just inside the top edge, where a face is bare."""
        # Blur spreads the edge equally both ways, so the table outside is the fair comparison.
        inside, outside = (self.pixels[MARGIN + depth, ACROSS] for depth in (2, -2))
        thirds = np.array_split(inside - np.median(outside), 3)
        return sum(ORNAMENT < float(third.mean()) < WHITE for third in thirds) >= 2

    def has_sides_above(self) -> bool:
        """Whether a card's sides come down to the top edge from somewhere higher."""
        above = self.pixels[MARGIN - 2].astype(int)
        sides = (above[edge - 1 : edge + 2].max() - above[edge + 3 * way] for edge, way in SIDES)
        return bool(min(sides) > LINE)

    def has_faint_top(self) -> bool:
        """Whether the top edge has too little light in it to be a card's, however it is spread."""
        return bool(np.median(self.pixels[_rows(-1, 2), ACROSS].sum(axis=0)) < WHITE)

    def has_pile_foot(self) -> bool:
        """Whether the lower end of a pile is in plain sight."""
        return (
            self.shows(PILE_HEIGHT + MARGIN)
            and self.has_edges_beneath()
            and only_the_pointer(self.flaws_as_pile(), top=CARD_HEIGHT - BAND // 2)
        )

    def has_edges_beneath(self) -> bool:
        """Whether the edges of more cards show under the first one, as in a pile."""
        beneath = self.pixels[_rows(CARD_HEIGHT + 1, PILE_HEIGHT), ACROSS]
        levels = beneath.mean(axis=0) - self._table_level
        return _mostly((levels > ORNAMENT) & (levels < WHITE))

    def card_offset(self, row: int) -> Point:
        """How far a dark card's outline lies from its place."""
        top = row * ROW_PITCH
        across = np.median(self.pixels[_rows(top - 2, top + 3), ACROSS], axis=1)
        down = np.median(self._face(row), axis=0)
        sides = (_off_centre(down[edge - 2 : edge + 3]) for edge in self._edges_in_view())
        # Two rows up is the art of the card beneath, which says nothing about this edge.
        across[:2] = (across[:2] - across[0]).clip(0)
        return Point(max(sides, key=abs, default=0), _off_centre(across))

    def cheated_card_offset(self, row: int) -> Point:
        """How far a bright card lies from its place, whatever its size and outline."""
        top = row * ROW_PITCH
        down = np.median(self._face(row), axis=0)
        across = np.median(self.pixels[_rows(top - MARGIN, top + 3), ACROSS], axis=1)
        left, right, upper = (_inset(profile) for profile in (down, down[::-1], across))
        return Point((left - right) / 2, upper - (left + right) / 2)

    def _face(self, row: int) -> Pixels:
        """The rows in view between a card's corners."""
        top = row * ROW_PITCH + CORNER
        bottom = min(top + CARD_HEIGHT - 2 * CORNER, int(self.view.bottom))
        return self.pixels[_rows(top, max(bottom, top + 1))]

    def flaws_as_cards(self, count: int, beneath: int = 0) -> Mask:
        """Where the lane departs from so many cards' outlines, with bare table all round."""
        tops = MARGIN + ROW_PITCH * np.arange(count)
        bottom = tops[-1] + CARD_HEIGHT - 1
        outline = np.zeros(self.pixels.shape, bool)
        outline[MARGIN : bottom - CORNER, self._edges_in_view()] = True
        outline[tops[:, None] + np.arange(-1, CORNER)] = False
        outline[[*tops, bottom], ACROSS] = True
        height = bottom + 1 - MARGIN + beneath
        return self._in_view((outline & ~self._lit) | self._strays_round(height))

    def flaws_as_pile(self) -> Mask:
        return self.flaws_as_cards(1, beneath=PILE_HEIGHT - CARD_HEIGHT)

    def flaws_as_slot(self) -> Mask:
        """Where anything bright lies in or around an empty slot."""
        flaws = self._strays_round(CARD_HEIGHT)
        inside = _rows(CORNER + 1, CARD_HEIGHT - CORNER - 1), slice(LEFT_EDGE + 4, RIGHT_EDGE - 3)
        # A dimmed card is as faint as a slot, but its pips are as bright as its outline.
        outline = self._face(0)[:, LEFT_EDGE - 1 : LEFT_EDGE + 3].sum(axis=1).mean()
        flaws[inside] = self.pixels[inside] > min(outline * 2 / 3, STRAY)
        return self._in_view(flaws)

    def _strays_round(self, height: int) -> Mask:
        strays = self.pixels > STRAY
        strays[_rows(-BLEED, height + BLEED), LEFT_EDGE - BLEED : RIGHT_EDGE + BLEED + 1] = False
        strays[MARGIN + height + MARGIN :] = False
        return strays

    def _in_view(self, flaws: Mask) -> Mask:
        flaws[max(MARGIN + int(self.view.bottom) - 1, 0) :] = False
        return flaws


def _inset(profile: NDArray[np.floating]) -> float:
    """Where a bright card begins, from its box's edge. The profile starts a margin outside it."""
    inside = MARGIN + 2
    half = profile[inside] / 2
    for index in range(inside - 1, -1, -1):
        if profile[index] < half:
            crossing = (half - profile[index]) / (profile[index + 1] - profile[index])
            return float(index + 0.5 + crossing - MARGIN)
    return -MARGIN


def only_the_pointer(flaws: Mask, top: int = -MARGIN, bottom: int = HEIGHT) -> bool:
    """Whether the pointer alone could account for all the flaws between two depths."""
    _, _, width, height = cv2.boundingRect(flaws[_rows(top, bottom)].view(np.uint8))
    return width <= layout.POINTER_WIDTH + BLEED and height <= layout.POINTER_HEIGHT + BLEED
