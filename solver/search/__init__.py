"""One search for every card game: a beam to win, a sweep to prove, and wider beams to shorten.

A game supplies its moves and a cost that says how far from a win a state looks.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from solver.search.beam import beam
from solver.search.effort import Effort, Meter, Progress
from solver.search.states import NO_CEILING, ONE_MOVE, Finding, IsLost, State, Status, Successors
from solver.search.sweep import sweep

__all__ = [
    "NO_CEILING",
    "ONE_MOVE",
    "Effort",
    "MoveT",
    "Progress",
    "Rules",
    "Solution",
    "Status",
    "search",
]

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
    """A game twice over: as quick states for the search, and as positions that name its moves."""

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
    # States forget which column is which, so the readable rules name each move, and so check it.
    for state in found.path:
        meter.report()
        outcomes = ((move, rules.play(position, move)) for move in rules.moves(position, state))
        move, position = next(each for each in outcomes if rules.encode(each[1]) == state)
        moves.append(move)
    return Solution(found.status, tuple(moves), meter.examined)


def _explore(start: State, rules: Rules[PositionT, MoveT, State], meter: Meter) -> Finding[State]:
    """Most positions fall to the first beam. The sweep settles nearly all the rest."""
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
