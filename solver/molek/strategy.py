"""The game as the search sees it: compact states, quick moves, and how far a win looks."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from solver.molek.rules import (
    CHEATED,
    COLLAPSED,
    FULL_RUN,
    RANKS,
    Move,
    Position,
    cards_of,
    fits,
    movable,
)
from solver.search import NO_CEILING, ONE_MOVE, Effort, Progress, Rules, Solution, Status, search

State = tuple[str, ...]
"""The columns still in play, sorted, since their order makes no difference to the game."""

THOROUGH = Effort(width=250, polish=4_000, memory=1_000_000, budget=3_000_000)
QUICK = Effort(width=40, polish=160, memory=1_000_000, budget=500_000)

_RANK_ABOVE = dict(pairwise(RANKS))


def solve(
    position: Position,
    *,
    cheats: bool = True,
    quick: bool = False,
    budget: int | None = None,
    progress: Progress | None = None,
) -> Solution[Move]:
    """A short win, or proof that there is none.

    `quick` accepts a longer win, for live play. `budget` is the most positions to examine before
    giving up.

    >>> solve(Position(("#", "#", "#", "TKDV0", "9876", ""))).moves
    (Move(source=4, target=3, cards=4),)
    """
    position = position.settled()
    if position.is_won:
        return Solution(Status.SOLVED)
    # Few columns recur in the next deal, so the caches would only take up memory in a long run.
    for memo in (column_cost, _lifts):
        memo.cache_clear()
    rules = Rules(encode, partial(successors, cheats=cheats), _moves_towards, Position.play)
    return search(position, rules, (QUICK if quick else THOROUGH).within(budget), progress)


def encode(position: Position) -> State:
    return tuple(sorted(column for column in position.columns if column != COLLAPSED))


def _moves_towards(position: Position, state: State) -> Iterator[Move]:
    """The moves from those columns that the state no longer has."""
    for source, column in enumerate(position.columns):
        if position.columns.count(column) > state.count(column):
            yield from position.moves_from(source)


def successors(
    state: State, ceiling: int = NO_CEILING, cheats: bool = True
) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost, up to a ceiling."""
    costs = list(map(column_cost, state))
    total = sum(costs)
    targets = [(i, pile, pile[-1:]) for i, pile in enumerate(state) if pile[-1:] != CHEATED]
    for source, column in enumerate(state):
        for rest, run, fits_on, can_cheat, saving in _lifts(column):
            for target, pile, top in targets:
                if target == source:
                    continue
                if top == fits_on or not top:
                    grown = pile + run
                elif cheats and can_cheat:
                    grown = pile + run + CHEATED
                else:
                    continue
                cost = total - saving - costs[target] + column_cost(grown)
                if cost > ceiling:
                    continue
                columns = [*state]
                columns[source], columns[target] = rest, grown
                while FULL_RUN in columns:
                    columns.remove(FULL_RUN)
                columns.sort()
                yield cost, tuple(columns)


class _Lift(NamedTuple):
    """One way to take cards off a column."""

    rest: str
    run: str
    fits_on: str | None
    can_cheat: bool
    saving: int


@lru_cache(1 << 15)
def _lifts(column: str) -> tuple[_Lift, ...]:
    cards = cards_of(column)
    return tuple(
        _Lift(
            rest=cards[:-count],
            run=cards[-count:],
            fits_on=_RANK_ABOVE.get(cards[-count]),
            can_cheat=count == 1 and cards == column,
            saving=column_cost(column) - column_cost(cards[:-count]),
        )
        for count in range(1, movable(column) + 1)
    )


# Costs beside the one move for each card that must move. They were tuned on random deals.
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
        return cost + _BURIES_HIGHER  # The highest rank can move only to an empty column.
    above = RANKS[RANKS.index(card) + 1 :]
    cost += _BURIES_ITS_PLACE * beneath.count(above[0])
    return cost + _BURIES_HIGHER * any(rank in beneath for rank in above[1:])
