"""One search for every card game: a widening beam to win, and an exhaustive sweep to prove.

A game supplies its moves and a cost that says how far from a win a state looks. Budgets count
positions rather than seconds, so every machine gives the same answer.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import heappop, heappush
from typing import Generic, Protocol, Self, TypeVar

State = TypeVar("State", bound=Hashable)
PositionT = TypeVar("PositionT")
MoveT = TypeVar("MoveT")

Progress = Callable[[int], None]
"""Told how many positions have been examined, many times a second. It may raise to stop."""

ONE_MOVE = 100
"""Costs are whole numbers, in hundredths of a move. Only a win costs nothing."""

NO_CEILING = sys.maxsize

_WIDENING = 4
# A level holds this many beams' worth of states, since some turn out to be dead ends.
_RESERVE = 2
_PROGRESS_EVERY = 64
# Counting a move made at less than a move to go hurries the sweep, at some cost in length.
_SWEEP_STEP = ONE_MOVE // 3


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    """Proven: every position that can be reached was examined."""
    GAVE_UP = "gave-up"


@dataclass(frozen=True)
class Solution(Generic[MoveT]):
    status: Status
    moves: tuple[MoveT, ...] = ()
    examined: int = 0


@dataclass(frozen=True)
class Effort:
    """How hard to try."""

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


class Playable(Protocol[MoveT]):
    """A position under the readable rules."""

    @property
    def is_won(self) -> bool: ...
    def settled(self) -> Self: ...
    def moves(self) -> Sequence[MoveT]: ...
    def play(self, move: MoveT) -> Self: ...


Successors = Callable[[State, int], Iterable[tuple[int, State]]]
"""Every state one move away, each after its cost.

A game may save itself the work of those that cost more than the given ceiling. A proof relies
on no other being left out.
"""


@dataclass(frozen=True)
class Rules(Generic[PositionT, MoveT, State]):
    """A game twice over: as quick states for the search, and as positions that name its moves."""

    encode: Callable[[PositionT], State]
    """A settled position's state. Positions that play alike should share one."""
    successors: Successors[State]
    moves: Callable[[PositionT], Iterable[MoveT]]
    play: Callable[[PositionT, MoveT], PositionT]


def search(
    position: PositionT,
    rules: Rules[PositionT, MoveT, State],
    effort: Effort,
    progress: Progress | None = None,
) -> Solution[MoveT]:
    """Find a short win from a settled position that is not yet won, or prove that there is none."""
    explorer = _Explorer(rules.encode(position), rules.successors, effort, progress)
    status = explorer.run()
    moves = []
    # States forget which column is which, so the readable rules name each move, and so check it.
    for state in explorer.path:
        explorer.report()
        outcomes = ((move, rules.play(position, move)) for move in rules.moves(position))
        move, position = next(each for each in outcomes if rules.encode(each[1]) == state)
        moves.append(move)
    return Solution(status, tuple(moves), explorer.examined)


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
        # Ranking is dear, so do it only once for each beam's worth of states.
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


@dataclass
class _Explorer(Generic[State]):
    start: State
    successors: Successors[State]
    effort: Effort
    progress: Progress | None
    examined: int = 0
    path: Sequence[State] = ()
    """The states after each move of the shortest win so far."""

    def run(self) -> Status:
        """Most positions fall to the first beam. The sweep settles nearly all the rest."""
        width = self.effort.width
        status = self._beam(width)
        if status is not Status.GAVE_UP:
            return status
        if self._sweep() is Status.UNSOLVABLE:
            return Status.UNSOLVABLE
        while status is Status.GAVE_UP and self.examined < self.effort.budget:
            width *= _WIDENING
            if width > (self.effort.polish if self.path else self.effort.memory):
                break
            status = self._beam(width)
        return Status.SOLVED if self.path else status

    def report(self) -> None:
        if self.progress:
            self.progress(self.examined)

    def _beam(self, width: int) -> Status:
        """Go one move deeper at a time, following only the cheapest states.

        A beam that never had to drop a state has seen them all, which is a proof.
        """
        parents: dict[State, State] = {}
        level = _Level[State](width)
        level.add(0, self.start, self.start)
        depth, dropped_any = 0, False
        while level.parents:
            depth += 1
            if depth == len(self.path):
                return Status.GAVE_UP
            deeper, followed = _Level[State](width), 0
            for state in level.cheapest_first():
                if state in parents:
                    continue
                if followed == width:
                    dropped_any = True
                    break
                if not self._may_examine(len(parents) + len(level.parents) + len(deeper.parents)):
                    return Status.GAVE_UP
                parents[state] = level.parents[state]
                leads_on = deeper.is_full
                for cost, child in self.successors(state, deeper.ceiling):
                    if child not in deeper.parents and child not in parents:
                        if not cost:
                            return self._won(parents, state, child)
                        deeper.add(cost, child, state)
                        leads_on = True
                # Dead ends often look cheap, and would crowd out the states that lead somewhere.
                followed += leads_on
            dropped_any |= deeper.is_full
            level = deeper
        return Status.GAVE_UP if dropped_any else Status.UNSOLVABLE

    def _sweep(self) -> Status:
        """Visit every state once, the most promising first, for as long as they fit in memory."""
        parents = {self.start: self.start}
        # The serial number breaks ties, newest first, so that states are never compared.
        frontier = [(0, 0, 0, self.start)]
        while frontier:
            if not self._may_examine(holding=len(parents)):
                return Status.GAVE_UP
            _, _, spent, state = heappop(frontier)
            spent += _SWEEP_STEP
            for cost, child in self.successors(state, NO_CEILING):
                if child not in parents:
                    if not cost:
                        return self._won(parents, state, child)
                    parents[child] = state
                    heappush(frontier, (spent + cost, -len(parents), spent, child))
        return Status.UNSOLVABLE

    def _may_examine(self, holding: int) -> bool:
        if self.examined >= self.effort.budget or holding >= self.effort.memory:
            return False
        self.examined += 1
        if self.examined % _PROGRESS_EVERY == 0:
            self.report()
        return True

    def _won(self, parents: dict[State, State], state: State, win: State) -> Status:
        path = [win]
        while state != self.start:
            path.append(state)
            state = parents[state]
        self.path = path[::-1]
        return Status.SOLVED
