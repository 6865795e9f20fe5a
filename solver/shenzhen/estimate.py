"""How far from a win a column or the cells look. The weights were tuned on random deals."""

from functools import cache, lru_cache

from solver.search import ONE_MOVE
from solver.shenzhen.cards import DRAGON, fits, rank
from solver.shenzhen.letters import cards_in

_NUMBER = 3
_OUT_OF_SEQUENCE = 25
_NUMBER_ON_DRAGON = 50
_DRAGON_ON_NUMBER = 80
_DRAGON_ON_ITS_TWIN = 60
_NUMBER_IN_CELL = 80
_BUTTON_TO_PRESS = 120


@lru_cache(1 << 16)
def column_cost(column: str) -> int:
    """About a move for each card that is in the way, since the game sends up the others."""
    if not column:
        return 0
    *beneath, card = cards_in(column)
    return column_cost(column[:-1]) + _NUMBER * bool(rank(card)) + _obstruction(card, beneath)


@cache
def cells_cost(cells: str) -> int:
    """Each cell not yet blocked stands for one kind of dragon still to collect."""
    numbers = [card for card in cards_in(cells) if rank(card)]
    return _BUTTON_TO_PRESS * len(cells) + _NUMBER_IN_CELL * len(numbers)


def _obstruction(card: str, beneath: list[str]) -> int:
    numbers = [rank(other) for other in beneath if rank(other)]
    if card.endswith(DRAGON):
        return _DRAGON_ON_NUMBER * bool(numbers) + _DRAGON_ON_ITS_TWIN * (card in beneath)
    if not rank(card) or not beneath or fits(card, beneath[-1]):
        return 0
    if any(number < rank(card) for number in numbers):
        return _OUT_OF_SEQUENCE + ONE_MOVE
    return _OUT_OF_SEQUENCE + _NUMBER_ON_DRAGON * any(other.endswith(DRAGON) for other in beneath)
