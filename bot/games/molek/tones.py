"""How dark the table is and how bright the cards are, on one screen."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from bot.games.molek import layout
from bot.vision.resample import crop
from calibration.geometry import Placement
from calibration.skin import Colour, Skin
from templates.matching import Pixels

LEAST_RANGE = 48
"""White must be this much brighter than the table."""
WHITE_PERCENTILE = 99
"""Outlines alone are a twentieth of a card; the very brightest pixels may be JPEG's ringing."""


class Tones(NamedTuple):
    """Two grey levels. The game's own are black and white."""

    table: int = 0
    white: int = 255

    @classmethod
    def measure(cls, grey: Pixels, placement: Placement, columns: Iterable[int]) -> "Tones | None":
        """The tones in and round these columns' first cards, unless they are too faint."""
        cards = [layout.card(column, 0) for column in columns]
        faces = [crop(grey, placement.box(card)).ravel() for card in cards]
        gaps = [
            crop(grey, placement.box(card._replace(left=left, width=2))).ravel()
            for card in cards
            for left in (card.left - 5, card.right + 3)
        ]
        face, gap = np.concatenate(faces), np.concatenate(gaps)
        if not (face.size and gap.size):
            return None
        return cls(int(np.median(gap)), int(np.percentile(face, WHITE_PERCENTILE)))._if_usable()

    @classmethod
    def of(cls, profile: Skin | None) -> "Tones":
        """A profile's tones, or the game's own if it has none that make sense."""
        if not (profile and all(profile.colours.get(name) for name in cls._fields)):
            return cls()
        return (
            cls(*(sum(profile.colours[name][0]) // 3 for name in cls._fields))._if_usable() or cls()
        )

    def as_colours(self) -> dict[str, list[Colour]]:
        return {name: [(level, level, level)] for name, level in self._asdict().items()}

    def stretch(self, grey: Pixels) -> Pixels:
        """Make the table black and white white."""
        levels = (np.arange(256) - self.table) * 255 / (self.white - self.table)
        return np.asarray(cv2.LUT(grey, levels.round().clip(0, 255).astype(np.uint8)))

    def _if_usable(self) -> "Tones | None":
        return self if self.white - self.table >= LEAST_RANGE else None
