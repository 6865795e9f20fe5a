"""The game as the search sees it: compact states, quick moves, how far a win looks, and a quick
proof of a loss. Each card is one letter, so that a whole pile is one short string.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from solver.search import NO_CEILING, ONE_MOVE, Effort, Progress, Rules, Solution, Status, search
from solver.shenzhen.rules import (
    COLLECTED,
    COLUMNS,
    DECK,
    DRAGON,
    DRAGONS_OF_A_KIND,
    FLOWER,
    SUITS,
    TOP_RANK,
    Automatic,
    Move,
    Position,
    Shift,
    fits,
    movable,
    rank,
)

State = tuple[str, ...]
"""The foundations, the cells not yet blocked, and then the columns, all in letters.

Each group is sorted, since its order makes no difference to the game.
"""

FREE = " "
"""An empty place. It sorts before every card."""

CARDS = {chr(ord("A") + index): card for index, card in enumerate(dict.fromkeys(DECK))}
LETTERS = {card: letter for letter, card in CARDS.items()} | {"": FREE}


def spelt(cards: Iterable[str]) -> str:
    return "".join(LETTERS[card] for card in cards)


def cards_in(letters: str) -> tuple[str, ...]:
    return tuple(CARDS[letter] for letter in letters if letter != FREE)


def in_order(letters: str) -> str:
    return "".join(sorted(letters))


DRAGONS = spelt(suit + DRAGON for suit in SUITS)
PARENTS = {
    letter: spelt(onto for onto in CARDS.values() if fits(card, onto))
    for letter, card in CARDS.items()
}
"""The cards that each card may lie on."""


@cache
def swapped(letters: str, old: str, new: str) -> str:
    return in_order(letters.replace(old, new, 1))


@cache
def raised(up: str, letter: str) -> str:
    """The foundations once a card has gone up."""
    card = CARDS[letter]
    if card == FLOWER:
        return up
    return swapped(up, LETTERS.get(f"{card[0]}{rank(card) - 1}", FREE), letter)


class NextUp(NamedTuple):
    """The cards that the foundations would take, and those that the game sends up by itself."""

    ready: frozenset[str]
    unasked: frozenset[str]


@cache
def next_up(up: str, automatic: Automatic) -> NextUp:
    heights = dict.fromkeys(SUITS, 0) | {top[0]: rank(top) for top in cards_in(up)}
    ready = [f"{suit}{height + 1}" for suit, height in heights.items() if height < TOP_RANK]
    unasked = [card for card in ready if automatic.sends_up(card, min(heights.values()))]
    return NextUp(frozenset(spelt(ready)), frozenset(spelt([FLOWER, *unasked])))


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
    # Few columns recur in the next deal, so the caches would only take up memory in a long run.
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


# How far from a win each card makes a position look. The costs were tuned on random deals.
_NUMBER = 3
_OUT_OF_SEQUENCE = 25
_NUMBER_ON_DRAGON = 50
_DRAGON_ON_NUMBER = 80
_DRAGON_ON_ITS_TWIN = 60
_NUMBER_IN_CELL = 80
_BUTTON_TO_PRESS = 120


@lru_cache(1 << 16)
def column_cost(column: str) -> int:
    """About a move for each card that is in the way, since the game sends up the others."""
    if not column:
        return 0
    *beneath, card = cards_in(column)
    return column_cost(column[:-1]) + _NUMBER * bool(rank(card)) + _obstruction(card, beneath)


@cache
def cells_cost(cells: str) -> int:
    """Each cell not yet blocked stands for one kind of dragon still to collect."""
    numbers = [card for card in cards_in(cells) if rank(card)]
    return _BUTTON_TO_PRESS * len(cells) + _NUMBER_IN_CELL * len(numbers)


def _obstruction(card: str, beneath: list[str]) -> int:
    numbers = [rank(other) for other in beneath if rank(other)]
    if card.endswith(DRAGON):
        return _DRAGON_ON_NUMBER * bool(numbers) + _DRAGON_ON_ITS_TWIN * (card in beneath)
    if not rank(card) or not beneath or fits(card, beneath[-1]):
        return 0
    if any(number < rank(card) for number in numbers):
        return _OUT_OF_SEQUENCE + ONE_MOVE
    return _OUT_OF_SEQUENCE + _NUMBER_ON_DRAGON * any(other.endswith(DRAGON) for other in beneath)


_NUMBERS_BY_RANK = [
    {ord(letter): letter if rank(card) == kept else None for letter, card in CARDS.items()}
    for kept in range(2, TOP_RANK + 2)
]
"""Tables for `str.translate` that each keep the cards of one rank. The last keeps none.

The 1s and the flower need no room, since they can go up at once.
"""


class _Table(NamedTuple):
    up: str
    cells: int
    """How many are not yet blocked."""
    fixed: tuple[str, ...]
    """The columns that still have fixed cards."""
    loose: str

    @property
    def exposed(self) -> str:
        return self.loose + "".join([column[-1] for column in self.fixed])


class LenientGame:
    """A quick proof that a position is lost: even a more lenient game cannot be won from it.

    Most of the positions in a long search differ only in where the same few cards are parked. The
    lenient game forgets that. A card is *fixed* until it first moves, and then *loose* until it
    leaves the table. Loose cards may be rearranged at will, provided that there is room for them.
    Every real line of play, under any rule of automatic cards, is also a line of this game. So if
    this game is lost then so is the real one; the reverse does not hold.

    Verdicts are remembered, since the positions of one search largely share them.
    """

    def __init__(self) -> None:
        self._can_win: dict[_Table, bool] = {}

    def is_lost(self, state: State, examine: Callable[[], bool]) -> bool:
        """True only with proof. `examine` is asked before each new table, and False stops it."""
        up, cells, *columns = state
        return not self._wins(_table(up, len(cells), columns, cells.replace(FREE, "")), examine)

    def _wins(self, table: _Table, examine: Callable[[], bool]) -> bool:
        # No move can be undone, so the recursion never meets a table that it is still judging.
        if table not in self._can_win:
            if not examine():
                return True
            self._can_win[table] = _has_room(table) and (
                not table.fixed or any(self._wins(after, examine) for after in _successors(table))
            )
        return self._can_win[table]


def _table(up: str, cells: int, columns: Iterable[str], loose: str) -> _Table:
    """A card that is alone or on a parent may as well be loose, as it can stay where it is."""
    fixed = []
    for column in columns:
        while len(column) == 1 or (column and column[-2] in PARENTS[column[-1]]):
            column, loose = column[:-1], loose + column[-1]
        if column:
            fixed.append(column)
    return _Table(up, cells, tuple(sorted(fixed)), in_order(loose))


def _successors(table: _Table) -> Iterator[_Table]:
    up, cells, fixed, loose = table
    exposed = table.exposed
    ready, harmless = next_up(up, Automatic.USUAL)

    def without(card: str, up: str, cells: int) -> _Table:
        columns = [column.removesuffix(card) for column in fixed]
        return _table(up, cells, columns, loose.replace(card, ""))

    for card in exposed:
        if card in harmless:
            yield without(card, raised(up, card), cells)
            return
    for dragon in DRAGONS:
        if exposed.count(dragon) == DRAGONS_OF_A_KIND:
            yield without(dragon, up, cells - 1)
    for index, column in enumerate(fixed):
        columns = (*fixed[:index], column[:-1], *fixed[index + 1 :])
        yield _table(up, cells, columns, loose + column[-1])
    for card in exposed:
        if card in ready:
            yield without(card, raised(up, card), cells)


def _has_room(table: _Table) -> bool:
    """Whether the loose cards that no parent can take are few enough for the free places."""
    exposed = table.exposed
    orphans = sum(
        _orphans(table.loose.translate(this_rank), exposed.translate(next_rank))
        for this_rank, next_rank in pairwise(_NUMBERS_BY_RANK)
    )
    dragons = sum(map(table.loose.count, DRAGONS))
    return orphans + dragons <= table.cells + COLUMNS - len(table.fixed)


@cache
def _orphans(cards: str, parents: str) -> int:
    """How many cards of one rank find no place on those of the next."""
    if len(cards) == len(parents) == 1:
        # Only here can suits get in the way: with more cards, differing suits can be paired.
        return parents not in PARENTS[cards]
    return max(0, len(cards) - len(parents))
