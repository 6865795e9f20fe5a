"""Tells suits apart by the colour of their ink."""

from collections.abc import Mapping, Sequence

import numpy as np

from calibration.skin import Skin
from calibration.table import PAPER, CardTable
from templates.cards.corners import Corner, Floats, tint_of
from templates.colours import Colour

SUIT_SHARE = 0.2
"""Each suit has at least this share of the cards in a deal."""


def bgr(colour: Colour) -> Floats:
    return np.array(colour[::-1], np.float32)


class Inks:
    """A skin's inks. A card of no suit may have one under its own name, or else any will do."""

    def __init__(self, table: CardTable, skin: Skin) -> None:
        paper = bgr(skin.colours[PAPER][0])
        self._ink_of = {name: face.suit or name for name, face in table.deck.items()}
        self._suits = list(table.suits)
        self._tints = {
            ink: np.array([tint_of(bgr(colour), paper) for colour in skin.colours[ink]])
            for ink in set(self._ink_of.values())
            if table.suits and skin.colours.get(ink)
        }

    def hue_gaps(self, corner: Corner) -> dict[str, float]:
        """For each card, how much further the corner's tint is from its ink than from a suit's."""
        tint = corner.tint
        gaps = {
            ink: float(np.linalg.norm(known - tint, axis=1).min())
            for ink, known in self._tints.items()
        }
        nearest = min((gaps[suit] for suit in self._suits), default=0.0)
        return {name: gaps.get(ink, nearest) - nearest for name, ink in self._ink_of.items()}


def share_out(inks: Sequence[Floats], suits: Mapping[str, Colour]) -> dict[str, list[int]]:
    """For each suit, which of some inks are surely its own: the reddest are the red one's."""
    hues = np.array([ink - ink.mean() for ink in inks])
    leanings = {suit: hues @ (bgr(rough) - np.mean(rough)) for suit, rough in suits.items()}
    coloured = np.max([lean / np.abs(lean).max() for lean in leanings.values() if lean.any()], 0)
    count = max(1, round(SUIT_SHARE * len(inks)))
    return {
        suit: np.argsort(-lean if lean.any() else coloured)[:count].tolist()
        for suit, lean in leanings.items()
    }
