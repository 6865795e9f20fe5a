"""One search for every card game: a beam to win, a sweep to prove, and wider beams to shorten.

A game supplies its moves and a cost that says how far from a win a state looks.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import heappop, heappush
from typing import Generic, Self, TypeVar

State = TypeVar("State", bound=Hashable)

ONE_MOVE = 100
"""Costs are whole numbers, in hundredths of a move. Only a win costs nothing."""

NO_CEILING = sys.maxsize

Successors = Callable[[State, int], Iterable[tuple[int, State]]]
"""Every state one move away, each after its cost.

A game may save itself the work of those that cost more than the given ceiling. A proof relies
on no other being left out.
"""

IsLost = Callable[[State, Callable[[], bool]], bool]
"""A shortcut that knows some lost states, and is never wrong about one.

It calls the second argument before each step of its own, and stops when that gives False.
"""


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    """Proven: every position that can be reached was examined, or shown to be lost."""
    GAVE_UP = "gave-up"


@dataclass(frozen=True)
class Finding(Generic[State]):
    status: Status
    path: tuple[State, ...] = ()
    """The state after each move of the win."""


def win(parents: Mapping[State, State], last: State, won: State) -> Finding[State]:
    """Trace a win back to the start, which is its own parent."""
    path = [won]
    while parents[last] != last:
        path.append(last)
        last = parents[last]
    return Finding(Status.SOLVED, tuple(reversed(path)))


Progress = Callable[[int], None]
"""Told how many positions have been examined, many times a second. It may raise to stop."""

_PROGRESS_EVERY = 64


@dataclass(frozen=True)
class Effort:
    """How hard to try, in positions rather than seconds, so that every machine answers alike."""

    width: int
    """How many states the first beam follows after each move."""
    polish: int
    """The widest beam worth trying once a longer win is in hand."""
    memory: int
    """How many states to hold at once."""
    budget: int
    """How many positions to examine in all."""

    def within(self, budget: int | None) -> Self:
        return self if budget is None else replace(self, budget=budget)


@dataclass
class Meter:
    """Counts the positions that one search examines."""

    effort: Effort
    progress: Progress | None
    examined: int = 0

    @property
    def is_spent(self) -> bool:
        return self.examined >= self.effort.budget

    def examine(self) -> bool:
        """Count one more position, if the budget allows it."""
        if self.is_spent:
            return False
        self.examined += 1
        if self.examined % _PROGRESS_EVERY == 0:
            self.report()
        return True

    def report(self) -> None:
        if self.progress:
            self.progress(self.examined)


PositionT = TypeVar("PositionT")
MoveT = TypeVar("MoveT")

_WIDENING = 4


@dataclass(frozen=True)
class Solution(Generic[MoveT]):
    status: Status
    moves: tuple[MoveT, ...] = ()
    examined: int = 0


@dataclass(frozen=True)
class Rules(Generic[PositionT, MoveT, State]):
    """A game in two forms: compact states to search, and full positions to name the moves."""

    encode: Callable[[PositionT], State]
    """A settled position's state. Positions that play alike should share one."""
    successors: Successors[State]
    moves: Callable[[PositionT, State], Iterable[MoveT]]
    """Legal moves, among them one that leads to the given state."""
    play: Callable[[PositionT, MoveT], PositionT]
    is_lost: IsLost[State] = lambda state, examine: False


def search(
    position: PositionT,
    rules: Rules[PositionT, MoveT, State],
    effort: Effort,
    progress: Progress | None = None,
) -> Solution[MoveT]:
    """Find a short win from a settled position that is not yet won, or prove that there is none."""
    meter = Meter(effort, progress)
    found = _explore(rules.encode(position), rules, meter)
    moves = []
    # A state loses the order of the columns, so each move is found again by the full rules.
    for state in found.path:
        meter.report()
        outcomes = ((move, rules.play(position, move)) for move in rules.moves(position, state))
        move, position = next(each for each in outcomes if rules.encode(each[1]) == state)
        moves.append(move)
    return Solution(found.status, tuple(moves), meter.examined)


def _explore(start: State, rules: Rules[PositionT, MoveT, State], meter: Meter) -> Finding[State]:
    """The first beam wins most positions, and the sweep decides nearly all the rest."""
    effort, width = meter.effort, meter.effort.width
    found = beam(start, rules.successors, width, meter)
    if found.status is not Status.GAVE_UP:
        return found
    found = sweep(start, rules.successors, rules.is_lost, meter)
    while found.status is not Status.UNSOLVABLE and not meter.is_spent:
        width *= _WIDENING
        if width > (effort.polish if found.path else effort.memory):
            break
        wider = beam(start, rules.successors, width, meter, to_beat=len(found.path))
        if wider.status is not Status.GAVE_UP:
            return wider
    return found


# Each depth keeps this many times the beam's width, since some states turn out to be dead ends.
_RESERVE = 2


def beam(
    start: State, successors: Successors[State], width: int, meter: Meter, to_beat: int = 0
) -> Finding[State]:
    """Go one move deeper at a time, following only the `width` cheapest states.

    A win must have fewer moves than `to_beat`, if that is given. A beam that never had to drop a
    state has seen them all, which proves that there is no win.
    """
    parents: dict[State, State] = {}
    level = _Level[State](width)
    level.add(0, start, start)
    depth, dropped_any = 0, False
    while level.parents:
        depth += 1
        if depth == to_beat:
            return Finding(Status.GAVE_UP)
        deeper, followed = _Level[State](width), 0
        for state in level.cheapest_first():
            if state in parents:
                continue
            if followed == width:
                dropped_any = True
                break
            held = len(parents) + len(level.parents) + len(deeper.parents)
            if held >= meter.effort.memory or not meter.examine():
                return Finding(Status.GAVE_UP)
            parents[state] = level.parents[state]
            leads_on = deeper.is_full
            for cost, child in successors(state, deeper.ceiling):
                if child not in deeper.parents and child not in parents:
                    if not cost:
                        return win(parents, state, child)
                    deeper.add(cost, child, state)
                    leads_on = True
            # Dead ends often look cheap, and would crowd out the states that lead somewhere.
            followed += leads_on
        dropped_any |= deeper.is_full
        level = deeper
    return Finding(Status.GAVE_UP if dropped_any else Status.UNSOLVABLE)


class _Level(Generic[State]):
    """The states that a beam has found at one depth."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.parents: dict[State, State] = {}
        self.ceiling = NO_CEILING
        """A state that costs more than this has no chance of being followed."""
        self._by_cost: defaultdict[int, list[State]] = defaultdict(list)

    @property
    def is_full(self) -> bool:
        return self.ceiling != NO_CEILING

    def add(self, cost: int, state: State, parent: State) -> None:
        if cost > self.ceiling:
            return
        self.parents[state] = parent
        self._by_cost[cost].append(state)
        # Sorting the costs is slow, so it is done only once for every `width` states added.
        if len(self.parents) % self.width == 0:
            self._lower_ceiling()

    def cheapest_first(self) -> Iterable[State]:
        return (state for cost in sorted(self._by_cost) for state in self._by_cost[cost])

    def _lower_ceiling(self) -> None:
        room = _RESERVE * self.width
        for cost in sorted(self._by_cost):
            room -= len(self._by_cost[cost])
            if room <= 0:
                self.ceiling = cost
                return


# The sweep charges only a third for each move made, so it finds a win sooner, if a longer one.
_STEP = ONE_MOVE // 3


def sweep(
    start: State, successors: Successors[State], is_lost: IsLost[State], meter: Meter
) -> Finding[State]:
    """Find some win, or prove that there is none, by examining every state, the cheapest first."""
    parents = {start: start}
    # The serial number breaks ties, newest first, so that states are never compared.
    frontier = [(0, 0, 0, start)]
    while frontier:
        if len(parents) >= meter.effort.memory or not meter.examine():
            return Finding(Status.GAVE_UP)
        _, _, spent, state = heappop(frontier)
        if is_lost(state, meter.examine):
            continue
        spent += _STEP
        for cost, child in successors(state, NO_CEILING):
            if child not in parents:
                if not cost:
                    return win(parents, state, child)
                parents[child] = state
                heappush(frontier, (spent + cost, -len(parents), spent, child))
    return Finding(Status.UNSOLVABLE)
