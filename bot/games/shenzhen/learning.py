"""Learn a user's glyphs, inks and paper from one picture of the table."""

from collections import Counter

import numpy as np

from bot.games.shenzhen import corners
from bot.games.shenzhen.deck import cards_in_sight
from bot.games.shenzhen.faces import PAPER, Faces, corner_at, shape_label
from bot.games.shenzhen.piles import Piles, find_piles
from bot.games.shenzhen.survey import Survey
from bot.vision.reading import Hints
from calibration.geometry import Placement
from calibration.glyphs import learn_glyphs
from calibration.skin import CalibrationFailed, Colour, Skin
from solver.shenzhen import parse
from solver.shenzhen.cards import FLOWER, SUITS
from solver.shenzhen.rules import COLLECTED
from templates import shenzhen
from templates.matching import Pixels

GAME = "shenzhen"


def learn_profile(image: Pixels, placement: Placement, hints: Hints) -> Skin:
    """A profile still to be proven by reading. Labels not in sight keep their shipped looks."""
    survey = Survey(image, placement)
    piles = find_piles(survey)
    seen = [corner for box in piles.face_up if (corner := corner_at(image, placement, box))]
    if not seen or len(seen) != len(piles.face_up):
        raise CalibrationFailed("cards are missing or blank; use a picture of a fresh deal")

    told = _as_told(hints.board, piles) if hints.board else None
    if told:
        cards = Counter(told)
    else:
        cards = cards_in_sight(piles, Faces(None).match(image, placement, piles.face_up))
    glyphs = learn_glyphs(
        [corner.shape for corner in seen],
        Counter(map(shape_label, cards.elements())),
        shenzhen.glyphs(),
        [shape_label(card) for card in told] if told else None,
        corners.SLACK,
    )
    paper = _colour(np.median([survey.brightest(box) for box in piles.exposed], axis=0))
    colours = {PAPER: [paper]}
    for suit in SUITS:
        tints = [c.tint for c, card in zip(seen, told or (), strict=False) if card[0] == suit]
        if tints:
            colours[suit] = [_ink(np.median(tints, axis=0), paper)]
    return Skin(GAME, glyphs, colours, placement)


def _as_told(board: str, piles: Piles) -> list[str]:
    """The cards of a typed position, in the order of `piles.face_up`."""
    position = parse(board)
    told = (
        [len(column) for column in position.columns],
        [card not in ("", COLLECTED) for card in position.cells],
        [bool(card) for card in position.foundations],
    )
    shown = (
        [len(column) for column in piles.columns],
        [bool(box) for box in piles.cells],
        [bool(box) for box in piles.foundations],
    )
    if told != shown:
        raise CalibrationFailed("the position given is not the one in the picture; check it")
    piled = [*position.columns, position.cells, position.foundations]
    cards = [card for pile in piled for card in pile if card not in ("", COLLECTED)]
    return [*cards, FLOWER] if piles.flower else cards


def _ink(tint: corners.Floats, paper: Colour) -> Colour:
    """The strongest ink that has this tint on this paper."""
    return _colour(np.multiply(paper, 1 - tint[::-1] / tint.max()))


def _colour(channels: corners.Floats) -> Colour:
    red, green, blue = (round(float(channel)) for channel in channels.clip(0, 255))
    return red, green, blue
