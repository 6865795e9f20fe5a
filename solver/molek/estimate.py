"""How far from a win a column looks. The weights were tuned on random deals."""

from functools import lru_cache

from solver.molek.rules import CHEATED, FULL_RUN, RANKS, fits
from solver.search import ONE_MOVE

_IN_USE = 15
_CHEAT = 15
_BURIES_ITS_PLACE = 30
_BURIES_HIGHER = 25
_BURIES_ITS_TWIN = 20
_ON_FINAL_BASE = -20

_HIGHEST = RANKS[-1]


@lru_cache(1 << 16)
def column_cost(column: str) -> int:
    """A move for each card that must move, and a little more for what it is in the way of."""
    if column in ("", FULL_RUN):
        return 0
    beneath, card = column[:-1], column[-1]
    if card == CHEATED:
        return column_cost(beneath) + _CHEAT
    if not beneath:
        return _IN_USE + ONE_MOVE * (card != _HIGHEST)
    if fits(card, beneath[-1]):
        return column_cost(beneath) + _BURIES_ITS_TWIN * (card in beneath)
    return column_cost(beneath) + ONE_MOVE + _obstruction(card, beneath)


def _obstruction(card: str, beneath: str) -> int:
    cost = _ON_FINAL_BASE * beneath.startswith(_HIGHEST)
    if card == _HIGHEST:
        return cost + _BURIES_HIGHER  # What it buries is the empty column that it needs.
    above = RANKS[RANKS.index(card) + 1 :]
    cost += _BURIES_ITS_PLACE * beneath.count(above[0])
    return cost + _BURIES_HIGHER * any(rank in beneath for rank in above[1:])
