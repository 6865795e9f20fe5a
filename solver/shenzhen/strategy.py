"""The game as the search sees it: compact states and quick moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from solver.search import NO_CEILING, Effort, Progress, Rules, Solution, Status, search
from solver.shenzhen.automatic import Automatic
from solver.shenzhen.cards import DRAGONS_OF_A_KIND, movable
from solver.shenzhen.estimate import cells_cost, column_cost
from solver.shenzhen.lenient import LenientGame
from solver.shenzhen.letters import (
    DRAGONS,
    FREE,
    PARENTS,
    State,
    cards_in,
    in_order,
    next_up,
    raised,
    spelt,
    swapped,
)
from solver.shenzhen.moves import Move, Shift
from solver.shenzhen.rules import COLLECTED, Position

THOROUGH = Effort(width=400, polish=6_400, memory=2_500_000, budget=5_000_000)
QUICK = Effort(width=150, polish=600, memory=1_500_000, budget=600_000)

_FITS_ON = {letter: parents + FREE for letter, parents in PARENTS.items()}


def solve(
    position: Position,
    *,
    automatic: Automatic = Automatic.USUAL,
    quick: bool = False,
    budget: int | None = None,
    progress: Progress | None = None,
) -> Solution[Move]:
    """A short win, or proof that there is none.

    `quick` accepts a longer win, for live play. `budget` is the most positions to examine before
    giving up.

    >>> from solver.shenzhen import parse
    >>> nearly_won = parse("g9,r8 r9 - - - - - - / # # # / r7 g8 b9")
    >>> [len(solve(nearly_won, automatic=rule).moves) for rule in (Automatic.USUAL, Automatic.SHY)]
    [0, 3]
    """
    # Little recurs from one deal to the next, so keeping it would only grow a long run.
    for memo in (column_cost, _lifts, swapped):
        memo.cache_clear()
    effort = (QUICK if quick else THOROUGH).within(budget)
    # It never hurts to send up the usual cards, so a game that leaves them is searched as if it
    # did not, and they are then carried up by hand.
    searched = automatic if automatic in (Automatic.EAGER, Automatic.ALWAYS) else Automatic.USUAL
    rules = Rules[Position, Move, State](
        encode,
        partial(successors, automatic=searched),
        lambda before, state: before.moves(searched),
        partial(Position.play, automatic=searched),
        LenientGame().is_lost,
    )
    start = position.settled(searched)
    solution = (
        Solution[Move](Status.SOLVED) if start.is_won else search(start, rules, effort, progress)
    )
    if solution.status is not Status.SOLVED:
        return solution
    return replace(solution, moves=tuple(_with_moves_by_hand(position, solution.moves, automatic)))


def _with_moves_by_hand(
    position: Position, moves: Sequence[Move], automatic: Automatic
) -> Iterator[Move]:
    """The moves of a plan, and between them the usual automatic ones that this game leaves out."""
    position, planned = position.settled(automatic), iter(moves)
    while move := position.next_automatic(Automatic.USUAL) or next(planned, None):
        if isinstance(move, Shift) and move.target.kind == "foundation":
            # The 1s may have gone up in another order, and so to other slots.
            move = Shift(move.source, position.slot_for(position.top(move.source)) or move.target)
        yield move
        position = position.play(move, automatic)


def encode(position: Position) -> State:
    cells = spelt(card for card in position.cells if card != COLLECTED)
    columns = sorted(map(spelt, position.columns))
    return (in_order(spelt(position.foundations)), in_order(cells), *columns)


def successors(
    state: State, _ceiling: int = NO_CEILING, automatic: Automatic = Automatic.USUAL
) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost, which is known only once it is built."""
    up, cells, *columns = state
    ready, unasked = next_up(up, automatic)
    settled = partial(_settled, automatic)
    tops = "".join([column[-1:] or FREE for column in columns])

    for source, column in enumerate(columns):
        for rest, run, fits_on in _lifts(column):
            finish = settled if rest[-1:] in unasked else _priced
            left = [*columns]
            left[source] = rest
            for top in fits_on:
                if top in tops:
                    after = [*left]
                    after[tops.index(top)] += run
                    yield finish(up, cells, after)
            if run in ready:
                yield settled(raised(up, run), cells, [*left])
            if len(run) == 1 and FREE in cells:
                yield finish(up, swapped(cells, FREE, run), left)

    for card in cells.lstrip(FREE):
        freed = swapped(cells, card, FREE)
        for top in _FITS_ON[card]:
            if top in tops:
                after = [*columns]
                after[tops.index(top)] += card
                yield _priced(up, freed, after)
        if card in ready:
            yield settled(raised(up, card), freed, [*columns])

    for dragon in DRAGONS:
        if (tops + cells).count(dragon) == DRAGONS_OF_A_KIND:
            freed = in_order(cells.replace(dragon, FREE))
            if FREE in freed:
                yield settled(up, freed[1:], [column.removesuffix(dragon) for column in columns])


def _settled(automatic: Automatic, up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    """The cost and the state after the automatic moves."""
    while True:
        before, unasked = up, next_up(up, automatic).unasked
        for index, column in enumerate(columns):
            while column[-1:] in unasked:
                up = raised(up, column[-1])
                columns[index] = column = column[:-1]
        for card in cells:
            if card in unasked:
                up, cells = raised(up, card), swapped(cells, card, FREE)
        if up == before:
            return _priced(up, cells, columns)


def _priced(up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    columns.sort()
    return cells_cost(cells) + sum(map(column_cost, columns)), (up, cells, *columns)


class _Lift(NamedTuple):
    """One way to take cards off a column."""

    rest: str
    run: str
    fits_on: str


@lru_cache(1 << 15)
def _lifts(column: str) -> tuple[_Lift, ...]:
    return tuple(
        _Lift(rest=column[:-count], run=column[-count:], fits_on=_FITS_ON[column[-count]])
        for count in range(1, movable(cards_in(column)) + 1)
    )
