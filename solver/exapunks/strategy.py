"""The game as the search sees it: compact states, quick moves, and how far a win looks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from string import ascii_lowercase

from solver.cards import Pile
from solver.exapunks.rules import DECK, GOES_ON, LOCKED, SUITS, Move, Position
from solver.search import NO_CEILING, ONE_MOVE, Effort, Progress, Rules, Solution, Status, search

State = tuple[str, ...]
"""The cell, and then the unlocked columns, sorted. Each card is one letter."""

THOROUGH = Effort(width=40, polish=1_000, memory=1_000_000, budget=3_000_000)
QUICK = Effort(width=20, polish=80, memory=1_000_000, budget=500_000)

# Costs beside the one move for each run that must move. They were tuned on random deals.
_FACE_AT_BASE = 50
_BURIES_ITS_PLACE = 40
_IN_USE = 20
_IN_CELL = 20

_LETTERS = dict(zip(sorted(set(DECK)), ascii_lowercase, strict=False))
_GOES_ON = {_LETTERS[card]: _LETTERS[under] for card, under in GOES_ON.items()}
_FULL_SETS = {_LETTERS[suit] * 4 for suit in SUITS}


def solve(
    position: Position,
    *,
    quick: bool = False,
    budget: int | None = None,
    progress: Progress | None = None,
) -> Solution[Move]:
    """A short win, or proof that there is none. Runs are split only if nothing else wins.

    `quick` accepts a longer win, for live play. `budget` is the most positions to examine before
    giving up.
    """
    position, examined = position.settled(), 0
    if position.is_won:
        return Solution(Status.SOLVED)
    effort = (QUICK if quick else THOROUGH).within(budget)
    for splits in (False, True):
        rules = Rules(encode, partial(successors, splits=splits), _moves_towards, Position.play)
        solution = search(position, rules, effort.within(effort.budget - examined), progress)
        examined += solution.examined
        if solution.status is not Status.UNSOLVABLE:
            break
    return replace(solution, examined=examined)


def encode(position: Position) -> State:
    *columns, cell = (_in_letters(pile) for pile in position.piles if pile != LOCKED)
    return (cell, *sorted(columns))


def _in_letters(pile: Pile) -> str:
    return "".join(map(_LETTERS.__getitem__, pile))


def _moves_towards(position: Position, state: State) -> Iterator[Move]:
    """The moves that leave behind a pile which the state has."""
    for move in position.moves():
        if _in_letters(position.piles[move.source][: -move.cards]) in {*state, *_FULL_SETS}:
            yield move


def successors(
    state: State, ceiling: int = NO_CEILING, splits: bool = True
) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost, up to a ceiling."""
    costs = [(ONE_MOVE + _IN_CELL) * len(state[0]), *map(_cost, state[1:])]
    total = sum(costs)
    ending_in: dict[str | None, list[int]] = {}
    for index in range(1, len(state)):
        ending_in.setdefault(state[index][-1:], []).append(index)
    empty, cell = ending_in.get("", [])[:1], [] if state[0] else [0]
    for source, pile in enumerate(state):
        for rest, run in _lifts(pile, splits):
            lifted = total - costs[source] + _cost(rest)
            fitting = ending_in.get(_GOES_ON.get(run[0]), [])
            for target in fitting + empty + (cell if len(run) == 1 else []):
                grown = state[target] + run
                cost = lifted - costs[target] + (_cost(grown) if target else ONE_MOVE + _IN_CELL)
                if cost <= ceiling and target != source:
                    piles = [*state]
                    piles[source], piles[target] = rest, grown
                    yield cost, (piles[0], *sorted(p for p in piles[1:] if p not in _FULL_SETS))


@lru_cache(1 << 14)
def _lifts(pile: str, splits: bool) -> list[tuple[str, str]]:
    """Each way to take cards off a pile, as what stays and what goes."""
    lifts = []
    for start in reversed(range(len(pile))):
        is_whole = not start or _GOES_ON.get(pile[start]) != pile[start - 1]
        if is_whole or splits:
            lifts.append((pile[:start], pile[start:]))
        if is_whole:
            break
    return lifts


@lru_cache(1 << 14)
def _cost(column: str) -> int:
    """A move for each run that must move, and a little more for what it is in the way of."""
    if not column or column in _FULL_SETS:
        return 0
    ((rest, run),) = _lifts(column, False)
    place = _GOES_ON.get(run[0])
    if rest:
        buries = place is not None and place in rest
        return (_cost(rest) or _IN_USE) + ONE_MOVE + _BURIES_ITS_PLACE * buries
    if place is None:
        return 0 if len(run) == 5 else 1
    return _IN_USE + (_FACE_AT_BASE if place == run[0] else ONE_MOVE)
