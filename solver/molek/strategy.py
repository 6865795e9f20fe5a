"""The game as the search sees it: compact states, quick moves and a sense of what is promising."""

from collections.abc import Iterator
from functools import lru_cache, partial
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
from solver.search import ONE_MOVE, Effort, Progress, Solution, search

State = tuple[str, ...]
"""The columns still in play, sorted: their order makes no difference to the game."""

THOROUGH = Effort(width=400, polish=6_400, memory=1_200_000, budget=3_000_000)
QUICK = Effort(width=60, polish=240, memory=1_200_000, budget=700_000)

W = dict(needed=30, cheat=30, empty=0, base=0, lower=0, same=0, t=0)

_CACHED_COLUMNS = 1 << 16
_RANK_ABOVE = dict(zip(RANKS, RANKS[1:], strict=False))


def solve(
    position: Position,
    *,
    cheats: bool = True,
    quick: bool = False,
    progress: Progress | None = None,
) -> Solution[Move]:
    """A short win, or proof that there is none. `quick` accepts a longer one, for live play."""
    moves = partial(successors, cheats=cheats)
    return search(position, encode, moves, QUICK if quick else THOROUGH, progress)


def encode(position: Position) -> State:
    return tuple(sorted(column for column in position.columns if column != COLLAPSED))


def successors(state: State, cheats: bool = True) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost."""
    costs = [_cost(column) for column in state]
    total = sum(costs)
    # Empty columns sort first, and one is as good as another.
    first = max(0, state.count("") - 1)
    targets = [
        (i, column, column[-1:])
        for i, column in enumerate(state)
        if i >= first and column[-1:] != CHEATED
    ]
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
                columns = list(state)
                columns[source], columns[target] = rest, grown
                if grown == FULL_RUN:
                    del columns[target]
                if rest == FULL_RUN:
                    columns.remove(rest)
                columns.sort()
                cost = total - saving - costs[target] + _cost(grown)
                yield (cost if columns[-1] else 0), tuple(columns)


class _Lift(NamedTuple):
    """One way to take cards off a column."""

    rest: str
    run: str
    fits_on: str | None
    can_cheat: bool
    saving: int


@lru_cache(_CACHED_COLUMNS)
def _lifts(column: str) -> tuple[_Lift, ...]:
    cards = cards_of(column)
    return tuple(
        _Lift(
            rest=cards[:-count],
            run=cards[-count:],
            fits_on=_RANK_ABOVE.get(cards[-count]),
            can_cheat=count == 1 and cards == column,
            saving=_cost(column) - _cost(cards[:-count]),
        )
        for count in range(1, movable(column) + 1)
    )


@lru_cache(_CACHED_COLUMNS)
def _cost(column: str) -> int:
    cards = cards_of(column)
    if cards == FULL_RUN:
        return 0
    cost = W["cheat"] * (cards != column) + W["empty"] * bool(cards)
    if cards[:1] not in ("", "T"):
        cost += ONE_MOVE + W["base"]
    for row in range(1, len(cards)):
        card, beneath = cards[row], cards[:row]
        if not fits(card, beneath[-1]):
            cost += ONE_MOVE
            if card == "T":
                cost += W["t"]
            else:
                cost += W["needed"] * beneath.count(_RANK_ABOVE[card])
            cost += W["same"] * (card in beneath)
            cost += W["lower"] * (RANKS.index(card) < max(map(RANKS.index, beneath)))
    return cost
