"""Which card a corner shows: the ink's tint gives the suit, and the glyph's shape the rest."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from bot.games.shenzhen import corners
from bot.games.shenzhen.corners import LOOK_SIZE, Corner, Floats
from bot.vision.resample import rectify
from calibration.geometry import Box, Placement
from calibration.skin import Colour, Skin
from solver.shenzhen.cards import DECK, FLOWER, SUITS, rank
from templates import shenzhen
from templates.matching import Match, Pixels, match_all, ranked

PAPER = "paper"
COLOURS: Mapping[str, Colour] = {
    "r": (175, 55, 40),
    "g": (30, 115, 80),
    "b": (0, 0, 0),
    PAPER: (235, 235, 230),
}
"""Roughly the inks, and the paper where it is brightest."""

BLANK = Match((("?", 0.0),))
TINT_DOUBT = 0.2
"""An ink is possible if the tint is at most this much further from it than from the nearest."""
CARDS = tuple(dict.fromkeys(DECK))


def shape_label(card: str) -> str:
    return card[1] if rank(card) else card


def corner_at(image: Pixels, placement: Placement, card: Box) -> Corner | None:
    return corners.corner_in(rectify(image, placement, corners.window(card)))


class Faces:
    """The looks of the cards: the shipped ones, and whatever of a profile's fits."""

    def __init__(self, profile: Skin | None) -> None:
        glyphs, colours = (profile.glyphs, profile.colours) if profile else ({}, {})
        self._glyphs = {
            label: [*looks, *filter(_fits, glyphs.get(label, ()))]
            for label, looks in shenzhen.glyphs().items()
        }
        self.paper = [*colours.get(PAPER, ()), COLOURS[PAPER]][0]
        self._tints = {
            suit: [_tint(COLOURS[suit], COLOURS[PAPER])]
            + [_tint(ink, self.paper) for ink in colours.get(suit, ())]
            for suit in SUITS
        }
        self._last_seen: dict[Hashable, Match] = {}

    def match(self, image: Pixels, placement: Placement, boxes: Sequence[Box]) -> dict[Box, Match]:
        """For each box, rank the cards that could lie there."""
        # From one frame to the next, nearly every corner keeps its very pixels.
        keys = {box: _fingerprint(image, placement, box) for box in boxes}
        matches = {box: self._last_seen.get(key, BLANK) for box, key in keys.items()}
        changed = {
            box: corner
            for box, key in keys.items()
            if key not in self._last_seen and (corner := corner_at(image, placement, box))
        }
        shapes = match_all([corner.shape for corner in changed.values()], self._glyphs)
        for (box, corner), shape in zip(changed.items(), shapes, strict=True):
            matches[box] = self._as_cards(shape, corner.tint)
        self._last_seen = {keys[box]: found for box, found in matches.items()}
        return matches

    def _as_cards(self, shape: Match, tint: Floats) -> Match:
        # The flower mixes inks, so no tint rules it out.
        suits, scores = self._suits(tint), dict(shape.ranking)
        cards = (card for card in CARDS if card[0] in suits or card == FLOWER)
        return ranked({card: scores[shape_label(card)] for card in cards})

    def _suits(self, tint: Floats) -> Sequence[str]:
        distance = {
            suit: min(float(np.linalg.norm(tint - known)) for known in tints)
            for suit, tints in self._tints.items()
        }
        return [suit for suit in SUITS if distance[suit] <= min(distance.values()) + TINT_DOUBT]


def _fingerprint(image: Pixels, placement: Placement, card: Box) -> Hashable:
    """All that decides what `corner_at` sees."""
    picture = Box(0, 0, image.shape[1], image.shape[0])
    window = placement.box(corners.window(card))
    left, top, width, height = map(int, window.grown(1).within(picture))
    return window, image[top : top + height, left : left + width].tobytes()


def _fits(look: Pixels) -> bool:
    return look.shape == (LOOK_SIZE, LOOK_SIZE) and look.dtype == np.uint8


def _tint(ink: Colour, paper: Colour) -> Floats:
    absorbed = 1 - np.divide(ink, np.maximum(paper, 1))
    return corners.tint_of(absorbed[::-1].astype(np.float32))
