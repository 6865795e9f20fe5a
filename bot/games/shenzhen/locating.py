"""Find the table: guess from a landmark or two, then fit the guess to all the landmarks."""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from bot.games.shenzhen import layout
from bot.games.shenzhen.landmarks import Landmarks, find_landmarks
from calibration.geometry import Box, Placement
from templates.matching import Pixels

BUTTONS = tuple(layout.button(suit) for suit in layout.SUITS)

TOLERANCES = (20, 8, 2.5)
"""How far, in units, a landmark may lie from its place in each round of fitting."""
SIZE_TOLERANCE = 0.25
"""Wide, because a lit button's glow counts as part of it."""
MIN_LANDMARKS = 3
MAX_PLACEMENTS = 12
SAME_PLACE = 3
CARD_TOP_BIAS = 1.0
"""A card's bright upper edge lies this far above its box."""

Floats = NDArray[np.float64]


def _anchors(cards: tuple[Box, ...], buttons: tuple[Box, ...], lift: float = 0) -> Floats:
    """Rows of x, y and width. A card is known by its top, since columns vary in length."""
    rows = [(box.centre.x, box.top - lift, box.width) for box in cards]
    rows += [(*box.centre, box.width) for box in buttons]
    return np.array(rows, np.float64).reshape(-1, 3)


PLACES = _anchors(layout.SLOTS, BUTTONS, CARD_TOP_BIAS)
RISES = np.array(
    [box.top < layout.card(0, 0).top and box.left > layout.FLOWER.right for box in layout.SLOTS]
    + [False] * len(BUTTONS)
)
"""Which places are foundations, whose height says nothing exact."""


def find_tables(image: Pixels) -> list[Placement]:
    """The places where a table may lie, by how many landmarks each explains."""
    landmarks = find_landmarks(image)
    seen = _anchors(landmarks.cards, landmarks.buttons)
    fits = [fit for guess in _guesses(landmarks) if (fit := _fitted(guess, seen))]
    distinct: list[Placement] = []
    for _, placement in sorted(fits, key=lambda fit: -fit[0]):
        if not any(_alike(placement, other) for other in distinct):
            distinct.append(placement)
            if len(distinct) == MAX_PLACEMENTS:
                break
    return distinct


def _guesses(landmarks: Landmarks) -> Iterator[Placement]:
    """Any two buttons could be any two of the three, and any card could lie in any slot."""
    for upper, lower in permutations(landmarks.buttons, 2):
        drop = lower.centre.y - upper.centre.y
        if drop > 0 and abs(lower.centre.x - upper.centre.x) < upper.width / 8:
            for first, second in combinations(BUTTONS, 2):
                scale = drop / (second.top - first.top)
                x, y = np.subtract(upper.centre, np.multiply(first.centre, scale))
                yield Placement(x, y, scale, scale)
    for card in landmarks.cards:
        scale = card.width / layout.CARD_WIDTH
        for slot in layout.SLOTS:
            yield Placement(
                card.left - slot.left * scale, card.top - slot.top * scale, scale, scale
            )


def _fitted(guess: Placement, seen: Floats) -> tuple[int, Placement] | None:
    """The placement that best explains the landmarks near the guess, and how many it does."""
    for tolerance in TOLERANCES:
        found, places = _paired(guess, seen, tolerance)
        if len(found) < MIN_LANDMARKS or RISES[places].all():
            return None
        guess = _least_squares(seen[found], PLACES[places], ~RISES[places])
    return len(found), guess


def _paired(
    guess: Placement, seen: Floats, tolerance: float
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The indices of the landmarks that lie at a place, and of those places."""
    in_units = ((seen - (guess.x, guess.y, 0)) / guess.x_scale)[:, np.newaxis]
    dx, dy, dwidth = np.moveaxis(in_units - PLACES, 2, 0)
    found, places = np.nonzero(
        (abs(dx) <= tolerance)
        & (dy <= tolerance)
        & (dy >= -tolerance - layout.MAX_RISE * RISES)
        & (abs(dwidth) <= SIZE_TOLERANCE * PLACES[:, 2])
    )
    return found, places


def _least_squares(seen: Floats, places: Floats, level: NDArray[np.bool_]) -> Placement:
    """One scale and an origin, from every x and from the y of the places that stay level."""
    axes = ((seen[:, 0], places[:, 0]), (seen[level, 1], places[level, 1]))
    covariance = sum(pixels @ (units - units.mean()) for pixels, units in axes)
    scale = float(covariance / sum(units.var() * len(units) for _, units in axes))
    x, y = (float(pixels.mean() - scale * units.mean()) for pixels, units in axes)
    return Placement(x, y, scale, scale)


def _alike(one: Placement, other: Placement) -> bool:
    return bool(np.allclose(one.box(layout.FELT), other.box(layout.FELT), atol=SAME_PLACE))
