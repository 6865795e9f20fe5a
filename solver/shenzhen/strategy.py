"""The game as the search sees it: compact states and quick moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from solver.search import NO_CEILING, Effort, Progress, Rules, Solution, Status, search
from solver.shenzhen.automatic import Automatic
from solver.shenzhen.cards import (
    DRAGON,
    DRAGONS_OF_A_KIND,
    FLOWER,
    SUITS,
    TOP_RANK,
    fits,
    movable,
    rank,
)
from solver.shenzhen.estimate import cells_cost, column_cost
from solver.shenzhen.letters import CARDS, FREE, LETTERS, cards_in, spelt
from solver.shenzhen.moves import Move, Shift
from solver.shenzhen.rules import COLLECTED, Position

State = tuple[str, ...]
"""The foundations, the cells not yet blocked, and then the columns, all in letters.

Each group is sorted, since its order makes no difference to the game.
"""

THOROUGH = Effort(width=400, polish=6_400, memory=2_500_000, budget=5_000_000)
QUICK = Effort(width=150, polish=600, memory=1_500_000, budget=600_000)

_DRAGONS = spelt(suit + DRAGON for suit in SUITS)
_FITS_ON = {
    letter: spelt(onto for onto in CARDS.values() if fits(card, onto)) + FREE
    for letter, card in CARDS.items()
}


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
    for memo in (column_cost, _lifts, _swapped):
        memo.cache_clear()
    effort = (QUICK if quick else THOROUGH).within(budget)
    # It never hurts to send up the usual cards, so a game that leaves them is searched as if it
    # did not, and they are then carried up by hand.
    searched = automatic if automatic in (Automatic.EAGER, Automatic.ALWAYS) else Automatic.USUAL
    rules = Rules(
        encode,
        partial(successors, automatic=searched),
        partial(Position.moves, automatic=searched),
        partial(Position.play, automatic=searched),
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
    return (_sorted(spelt(position.foundations)), _sorted(cells), *columns)


def successors(
    state: State, _ceiling: int = NO_CEILING, automatic: Automatic = Automatic.USUAL
) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost, which is known only once it is built."""
    up, cells, *columns = state
    ready, unasked = _next_up(up, automatic)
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
                yield settled(_raised(up, run), cells, [*left])
            if len(run) == 1 and FREE in cells:
                yield finish(up, _swapped(cells, FREE, run), left)

    for card in cells.lstrip(FREE):
        freed = _swapped(cells, card, FREE)
        for top in _FITS_ON[card]:
            if top in tops:
                after = [*columns]
                after[tops.index(top)] += card
                yield _priced(up, freed, after)
        if card in ready:
            yield settled(_raised(up, card), freed, [*columns])

    for dragon in _DRAGONS:
        if (tops + cells).count(dragon) == DRAGONS_OF_A_KIND:
            freed = _sorted(cells.replace(dragon, FREE))
            if FREE in freed:
                yield settled(up, freed[1:], [column.removesuffix(dragon) for column in columns])


def _settled(automatic: Automatic, up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    """The cost and the state after the automatic moves."""
    while True:
        before, unasked = up, _next_up(up, automatic).unasked
        for index, column in enumerate(columns):
            while column[-1:] in unasked:
                up = _raised(up, column[-1])
                columns[index] = column = column[:-1]
        for card in cells:
            if card in unasked:
                up, cells = _raised(up, card), _swapped(cells, card, FREE)
        if up == before:
            return _priced(up, cells, columns)


def _priced(up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    columns.sort()
    return cells_cost(cells) + sum(map(column_cost, columns)), (up, cells, *columns)


def _sorted(letters: str) -> str:
    return "".join(sorted(letters))


@cache
def _swapped(letters: str, old: str, new: str) -> str:
    return _sorted(letters.replace(old, new, 1))


@cache
def _raised(up: str, letter: str) -> str:
    """The foundations once a card has gone up."""
    card = CARDS[letter]
    if card == FLOWER:
        return up
    return _swapped(up, LETTERS.get(f"{card[0]}{rank(card) - 1}", FREE), letter)


class _NextUp(NamedTuple):
    """The cards that the foundations would take, and those that the game sends up by itself."""

    ready: frozenset[str]
    unasked: frozenset[str]


@cache
def _next_up(up: str, automatic: Automatic) -> _NextUp:
    heights = dict.fromkeys(SUITS, 0) | {top[0]: rank(top) for top in cards_in(up)}
    ready = [f"{suit}{height + 1}" for suit, height in heights.items() if height < TOP_RANK]
    unasked = [card for card in ready if automatic.sends_up(card, min(heights.values()))]
    return _NextUp(frozenset(spelt(ready)), frozenset(spelt([FLOWER, *unasked])))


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
