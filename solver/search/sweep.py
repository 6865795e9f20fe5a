"""An exhaustive search: every state once, the most promising first, while they fit in memory."""

from heapq import heappop, heappush

from solver.search.effort import Meter
from solver.search.states import (
    NO_CEILING,
    ONE_MOVE,
    Finding,
    IsLost,
    State,
    Status,
    Successors,
    win,
)

# Counting a move made at less than a move to go hurries the sweep, at some cost in length.
_STEP = ONE_MOVE // 3


def sweep(
    start: State, successors: Successors[State], is_lost: IsLost[State], meter: Meter
) -> Finding[State]:
    """Find some win, or prove that there is none."""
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
