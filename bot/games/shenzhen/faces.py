"""Which card a corner shows: the ink's tint gives the suit, and the glyph's shape the rest."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from bot.games.cards import rectify
from bot.games.shenzhen import corners
from bot.games.shenzhen.corners import LOOK_SIZE, Corner, Floats
from bot.geometry import Box, Placement
from calibration.profile import Colour, Profile
from solver.shenzhen.cards import DECK, FLOWER, SUITS, rank
from templates import shenzhen
from templates.matching import Match, Pixels, match

PAPER = "paper"
COLOURS: Mapping[str, Colour] = {
    "r": (175, 55, 40),
    "g": (30, 115, 80),
    "b": (0, 0, 0),
    PAPER: (235, 235, 230),
}
"""Roughly the inks, and the paper where it is brightest."""

BLANK = Match((("?", 0.0),))
_TINT_DOUBT = 0.2
"""An ink is possible if the tint is at most this much further from it than from the nearest."""
_CACHED_CORNERS = 512
_CARDS = tuple(dict.fromkeys(DECK))


def shape_label(card: str) -> str:
    return card[1] if rank(card) else card


def corner_at(image: Pixels, placement: Placement, card: Box) -> Corner | None:
    return corners.corner_in(rectify(image, placement, corners.window(card)))


class Faces:
    """The looks of the cards: the shipped ones, and whatever of a profile's fits."""

    def __init__(self, profile: Profile | None) -> None:
        glyphs, colours = (profile.glyphs, profile.colours) if profile else ({}, {})
        self.glyphs = {
            label: [*looks, *filter(_fits, glyphs.get(label, ()))]
            for label, looks in shenzhen.glyphs().items()
        }
        self.paper = [*colours.get(PAPER, ()), COLOURS[PAPER]][0]
        self._tints = {
            suit: [_tint(COLOURS[suit], COLOURS[PAPER])]
            + [_tint(ink, self.paper) for ink in colours.get(suit, ())]
            for suit in SUITS
        }
        # From one frame to the next, nearly every corner keeps its very pixels.
        self._remembered = lru_cache(_CACHED_CORNERS)(self._match_pixels)

    def match(self, image: Pixels, placement: Placement, card: Box) -> Match:
        """Rank the cards that could lie in a box."""
        picture = Box(0, 0, image.shape[1], image.shape[0])
        window = placement.box(corners.window(card))
        left, top, width, height = map(int, window.grown(1).within(picture))
        pixels = image[top : top + height, left : left + width]
        return self._remembered(pixels.tobytes(), pixels.shape, placement.moved(-left, -top), card)

    def _match_pixels(
        self, pixels: bytes, shape: tuple[int, ...], placement: Placement, card: Box
    ) -> Match:
        corner = corner_at(np.frombuffer(pixels, np.uint8).reshape(shape), placement, card)
        if corner is None:
            return BLANK
        # The flower mixes inks, so its tint rules nothing out.
        suits = self._suits(corner.tint)
        cards = [card for card in _CARDS if card[0] in suits or card == FLOWER]
        shapes = dict(match(corner.shape, self.glyphs, set(map(shape_label, cards))).ranking)
        scores = [(card, shapes[shape_label(card)]) for card in cards]
        return Match(tuple(sorted(scores, key=lambda entry: -entry[1])))

    def _suits(self, tint: Floats) -> Sequence[str]:
        distance = {
            suit: min(float(np.linalg.norm(tint - known)) for known in tints)
            for suit, tints in self._tints.items()
        }
        return [suit for suit in SUITS if distance[suit] <= min(distance.values()) + _TINT_DOUBT]


def _fits(look: Pixels) -> bool:
    return look.shape == (LOOK_SIZE, LOOK_SIZE) and look.dtype == np.uint8


def _tint(ink: Colour, paper: Colour) -> Floats:
    absorbed = 1 - np.divide(ink, np.maximum(paper, 1))
    return corners.tint_of(absorbed[::-1].astype(np.float32))
