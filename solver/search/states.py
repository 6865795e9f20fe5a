"""What a game gives the search, and what one pass over its states finds."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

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
