"""One picture with the table laid over it: is a slot outlined, bare, or like another?"""

from functools import cached_property

import cv2
import numpy as np

from calibration import edges
from calibration.edges import FAINTEST_OUTLINE
from calibration.skin import Skin
from calibration.table import GRAIN, HATCHING, PAPER, TABLE, Layout
from templates.cards.corners import Floats
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels

BANDS = 8
"""A banner leaves at least one of so many bands of a card clear."""
THUMBNAIL = (12, 2 * BANDS)
LEAST_TOLERANCE, MOST_TOLERANCE = 10, 48
"""Levels by which bare table may vary. Between them it is a quarter of the way to the paper."""
TINT = 24
"""Further levels by which a screen, or a shaded cloth, may shift the table's colour."""
POINTER_SHARE = 0.06
"""Of a slot, at most."""


def bands(slot: Box) -> list[Box]:
    """The parts of a slot that the rows of its thumbnail show, two by two."""
    inside = slot.part(0, 0.04, 1, 0.96)
    return [inside.part(0, n / BANDS, 1, (n + 1) / BANDS) for n in range(BANDS)]


class View:
    """Boxes are in board units."""

    def __init__(self, image: Pixels, placement: Placement, skin: Skin, grey: Pixels) -> None:
        self.grey = grey
        self.image, self.placement, self.layout = image, placement, Layout(skin.places)
        self.strip = self.layout.row_pitch * placement.y_scale
        """The row pitch in pixels."""
        self.play = 1 + edges.PLAY * self.strip
        self._table = np.array(skin.colours[TABLE][0][::-1])
        contrast = np.abs(self._table - skin.colours[PAPER][0][::-1]).max()
        self.paper_is_like_cloth = bool(contrast <= TINT)
        self._tolerance = float(np.clip(contrast / 4, LEAST_TOLERANCE, MOST_TOLERANCE))
        specks = skin.colours.get(GRAIN, ())
        self._grain = max((np.abs(self._table - each[::-1]).max() for each in specks), default=0)
        self._hatching = [each[::-1] for each in skin.colours.get(HATCHING, ())]
        self._bare: dict[Box, bool] = {}

    def shows(self, box: Box) -> bool:
        left, top, width, height = self.placement.box(box)
        rows, columns = self.image.shape[:2]
        return left > -1 and top > -1 and left + width < columns + 1 and top + height < rows + 1

    def edges_across(self, box: Box) -> edges.Edges:
        """Down a box, and a strip beyond each end."""
        at = edges.straight_part(self.placement.box(box))
        longer = at._replace(top=at.top - self.strip, height=at.height + 2 * self.strip)
        return edges.Edges(self.grey, longer, self.strip)

    def has_sides(self, box: Box) -> bool:
        """Whether both upright sides show, however faint or dotted, or lie on the picture's rim."""
        at, rims = self.placement.box(box), (0, self.image.shape[1])
        sides = (x for x in (at.left, at.right) if all(abs(x - rim) > 2 for rim in rims))
        strips = (at._replace(left=x - self.play, width=2 * self.play) for x in sides)
        return all(
            edges.line_strength(*edges.turned(self.grey, strip)) >= FAINTEST_OUTLINE
            for strip in strips
        )

    def is_outlined(self, slot: Box) -> bool:
        """Whether a card or an empty slot begins here. A top that is out of view is forgiven."""
        headed = self.placement.box(slot).top < 2 or self._has_line(slot, 0, self.play)
        return headed and self.has_sides(slot.part(0, 0.08, 1, 0.5))

    def holds_one_card(self, slot: Box) -> bool:
        """Whether something of a card's size fills a slot. A stack may show a thicker foot."""
        halves = (slot.part(0, 0.1, 1, 0.5), slot.part(0, 0.5, 1, 0.9))
        filled = all(map(self._is_filled, halves))
        ends = (0, 1) if self.shows(slot.grown(1).part(0.5, 0.5, 0.5, 1)) else (0,)
        return filled and all(self._has_line(slot, end, self.strip / 2) for end in ends)

    def is_bare(self, box: Box) -> bool:
        """Whether a box shows the skin's cloth, as the gaps beside it do."""
        if box not in self._bare:
            self._bare[box] = self._measure_bare(box)
        return self._bare[box]

    def _measure_bare(self, box: Box) -> bool:
        beside = [self._sample(gap) for gap in self.gaps_beside(box)]
        inside, cloth = self._sample(box.part(0.12, 0.08, 0.88, 0.92)), np.vstack(beside)
        if not (inside.size and cloth.size):
            return False
        colour = np.median(inside, axis=0)
        # One gap may be covered, and a cloth may darken towards its rim.
        nearest = min(
            np.abs(np.median(side, axis=0) - colour).max() for side in beside if side.size
        )
        if nearest > self._tolerance or not self.is_cloth(box):
            return False
        stains = np.abs(inside - colour).max(axis=1) > self._tolerance + self._grain
        # A pointer leaves one small stain. The thin lines of a dark back leave some everywhere.
        quarters = sum(part.mean() > POINTER_SHARE / 3 for part in np.array_split(stains, 4))
        return bool(stains.mean() <= POINTER_SHARE and quarters <= 2)

    def is_empty(self, slot: Box) -> bool:
        """Whether a slot is bare, or has only the fine pattern that marks an empty one."""
        if self._hatching and (blurred := self.thumbnail(slot)) is not None:
            shades = np.array([self._table, *self._hatching]) * self._light
            least, most = shades.min(axis=0) - TINT / 2, shades.max(axis=0) + TINT / 2
            if ((blurred < least) | (blurred > most)).any(axis=2).mean() <= 2 * POINTER_SHARE:
                return True
        return self.is_bare(slot)

    def shows_in_part(self, slot: Box) -> bool:
        return any(self.has_sides(band) or self.is_bare(band) for band in bands(slot))

    def holds_button(self, box: Box) -> bool:
        """Whether something stands out from the cloth here, lit or dark, and has a sign on it."""
        beside = (box.part(-0.2, 0, -0.1, 1), box.part(1.1, 0, 1.2, 1))
        if not (self.shows(box) and all(map(self.is_cloth, beside))):
            return False
        face, cloth = self._sample(box.part(0.2, 0.2, 0.8, 0.8)), self._sample(beside[0])
        contrast = np.abs(np.median(face, axis=0) - np.median(cloth, axis=0)).max()
        return bool(contrast > 2 * LEAST_TOLERANCE and face.std(axis=0).max() >= FAINTEST_OUTLINE)

    def gaps_beside(self, box: Box) -> tuple[Box, Box]:
        """The middles of the gaps to the left and the right of a pile, or of part of one."""
        gap = self.layout.column_pitch - self.layout.card_size[0]
        middle = box._replace(width=gap / 3)
        return middle.moved(-gap * 2 / 3, 0), middle.moved(box.width + gap / 3, 0)

    def thumbnail(self, slot: Box) -> Pixels | None:
        if not self.shows(slot):
            return None
        inside = self.placement.box(slot.part(0.06, 0.04, 0.94, 0.96)).within(bounds(self.image))
        small = cv2.resize(crop(self.image, inside), THUMBNAIL, interpolation=cv2.INTER_AREA)
        return np.asarray(small, np.uint8)

    def alike(self, one: Pixels, other: Pixels) -> bool:
        """Whether two thumbnails differ by little beside how far they stand out from the cloth."""
        gap = float(cv2.absdiff(one, other).mean()) if one.shape == other.shape else np.inf
        return gap <= 2 + float(np.abs(one - self._table).mean()) / 3

    def is_cloth(self, box: Box) -> bool:
        """Whether a box has roughly the table's colour."""
        pixels = self._sample(box)
        if not pixels.size:
            return False
        change = np.sort(pixels, axis=0)[len(pixels) // 2] - self._table
        # Shade alone may go further than a change of hue.
        hue = np.abs(change - change.mean()).max()
        return bool(hue <= TINT and np.abs(change).max() <= self._tolerance + TINT)

    @cached_property
    def _light(self) -> Floats:
        """Each channel of the cloth in this picture, as a share of the skin's."""
        tops = (self.layout.card(n, 0).part(0, 0, 1, 0.25) for n in range(1, self.layout.columns))
        gaps = filter(self.is_cloth, (self.gaps_beside(top)[0] for top in tops))
        cloth = np.vstack([self._table, *map(self._sample, gaps)])
        return np.asarray(np.median(cloth, axis=0) / self._table.clip(1), np.float32)

    def _is_filled(self, box: Box) -> bool:
        """A back may be as light as the cloth, so that only its hue shows where it ends."""
        if self.has_sides(box):
            return not self.is_bare(box)
        return not self.is_cloth(box) and all(map(self.is_cloth, self.gaps_beside(box)))

    def _has_line(self, card: Box, share: float, play: float) -> bool:
        """Across a card at this share of its height: at both ends, as a picture's lines are not."""
        at = edges.straight_part(self.placement.box(card))
        line = at._replace(top=at.top + share * at.height - play, height=2 * play)
        ends = (line.part(0, 0, 0.2, 1), line.part(0.8, 0, 1, 1))
        return all(edges.line_strength(self.grey, end) >= FAINTEST_OUTLINE for end in ends)

    def _sample(self, box: Box) -> Pixels:
        pixels = crop(self.image, self.placement.box(box))
        down, across = (max(1, side // 24) | 1 for side in pixels.shape[:2])
        return pixels[::down, ::across].reshape(-1, 3).astype(np.int16)
