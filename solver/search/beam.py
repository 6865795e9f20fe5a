"""A beam search: one move deeper at a time, following only the cheapest states."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic

from solver.search.effort import Meter
from solver.search.states import NO_CEILING, Finding, State, Status, Successors, win

# A level holds this many beams' worth of states, since some turn out to be dead ends.
_RESERVE = 2


def beam(
    start: State, successors: Successors[State], width: int, meter: Meter, to_beat: int = 0
) -> Finding[State]:
    """Look for a win, of fewer moves than `to_beat` if that is given.

    A beam that never had to drop a state has seen them all, which is a proof.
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
