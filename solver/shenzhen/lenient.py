"""A quick proof that a position is lost: even a more lenient game cannot be won from it.

Most of the positions in a long search differ only in where the same few cards are parked. The
lenient game forgets that. A card is *fixed* until it first moves, and then *loose* until it leaves
the table. Loose cards may be rearranged at will, provided that there is room for all of them.
Every real line of play, under any rule of automatic cards, is also a line of this game. So if this
game is lost then so is the real one; the reverse does not hold.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from solver.shenzhen.automatic import Automatic
from solver.shenzhen.cards import DRAGONS_OF_A_KIND, TOP_RANK, rank
from solver.shenzhen.letters import CARDS, DRAGONS, FREE, PARENTS, State, in_order, next_up, raised
from solver.shenzhen.rules import COLUMNS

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
    """Remembers its verdicts, which the positions of one search largely share."""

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
        return parents not in PARENTS[cards]  # Among more, different suits can always be paired.
    return max(0, len(cards) - len(parents))
