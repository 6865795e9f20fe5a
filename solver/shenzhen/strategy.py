"""The game as the search sees it: compact states, quick moves and a sense of what is promising."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from solver.search import ONE_MOVE, Effort, Progress, Solution, search
from solver.shenzhen.cards import (
    DECK,
    DRAGON,
    DRAGONS_OF_A_KIND,
    FLOWER,
    SUITS,
    fits,
    movable,
    rank,
)
from solver.shenzhen.moves import Move
from solver.shenzhen.rules import COLLECTED, Position

State = tuple[str, ...]
"""The foundations, the cells not yet blocked, and the columns, with one letter to a card.

Each group is sorted, since its order makes no difference to the game.
"""

THOROUGH = Effort(width=400, polish=6_400, memory=2_500_000, budget=5_000_000)
QUICK = Effort(width=100, polish=400, memory=1_500_000, budget=500_000)

W = dict(
    block=100,
    dblock=70,
    dsame=50,
    dragon=25,
    card=10,
    cell=30,
    dcell=20,
    used=30,
    gap=0,
    runlen=0,
    depth=0,
    brk=0,
    same=0,
)

_CACHED_COLUMNS = 1 << 16
_FREE = " "
_CARDS = {chr(ord("A") + index): card for index, card in enumerate(dict.fromkeys(DECK))}
_LETTERS = {card: letter for letter, card in _CARDS.items()} | {"": _FREE}
_DRAGONS = [_LETTERS[suit + DRAGON] for suit in SUITS]


def solve(
    position: Position, *, quick: bool = False, progress: Progress | None = None
) -> Solution[Move]:
    """A short win, or proof that there is none. `quick` accepts a longer one, for live play."""
    return search(position, encode, successors, QUICK if quick else THOROUGH, progress)


def encode(position: Position) -> State:
    up = sorted(_LETTERS[card] for card in position.foundations)
    cells = sorted(_LETTERS[card] for card in position.cells if card != COLLECTED)
    columns = sorted("".join(_LETTERS[card] for card in column) for column in position.columns)
    return ("".join(up), "".join(cells), *columns)


def successors(state: State) -> Iterator[tuple[int, State]]:
    """Every state one move away, each after its cost."""
    up, cells, *columns = state
    ready, automatic = _next_up(up)
    tops = "".join([column[-1:] or _FREE for column in columns])

    for source, column in enumerate(columns):
        for rest, run, fits_on in _lifts(column):
            finish = _settled if rest[-1:] in automatic else _priced
            left = columns.copy()
            left[source] = rest
            for top in fits_on:
                if (target := tops.find(top)) >= 0:
                    after = left.copy()
                    after[target] += run
                    yield finish(up, cells, after)
            if run in ready:
                yield _settled(_raised(up, run), cells, left.copy())
            if len(run) == 1 and _FREE in cells:
                yield finish(up, _swapped(cells, _FREE, run), left)

    for card in cells.lstrip(_FREE):
        freed = _swapped(cells, card, _FREE)
        for top in _FITS_ON[card]:
            if (target := tops.find(top)) >= 0:
                after = columns.copy()
                after[target] += card
                yield _priced(up, freed, after)
        if card in ready:
            yield _settled(_raised(up, card), freed, columns.copy())

    for dragon in _DRAGONS:
        if (tops + cells).count(dragon) == DRAGONS_OF_A_KIND:
            freed = "".join(sorted(cells.replace(dragon, _FREE)))
            if _FREE in freed:
                yield _settled(up, freed[1:], [column.removesuffix(dragon) for column in columns])


def _settled(up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    """The state, and its cost, after the automatic moves."""
    while True:
        before, automatic = up, _next_up(up)[1]
        for index, column in enumerate(columns):
            while column[-1:] in automatic:
                up = _raised(up, column[-1])
                columns[index] = column = column[:-1]
        for card in cells:
            if card in automatic:
                up, cells = _raised(up, card), _swapped(cells, card, _FREE)
        if up == before:
            return _priced(up, cells, columns)


def _priced(up: str, cells: str, columns: list[str]) -> tuple[int, State]:
    columns.sort()
    return _cells_cost(cells) + sum(map(_cost, columns)), (up, cells, *columns)


@cache
def _swapped(letters: str, old: str, new: str) -> str:
    return "".join(sorted(letters.replace(old, new, 1)))


@cache
def _raised(up: str, letter: str) -> str:
    card = _CARDS[letter]
    if card == FLOWER:
        return up
    return _swapped(up, _LETTERS.get(f"{card[0]}{rank(card) - 1}", _FREE), letter)


@cache
def _next_up(up: str) -> tuple[frozenset[str], frozenset[str]]:
    """The cards that the foundations would take, and those that the game sends up by itself."""
    heights = dict.fromkeys(SUITS, 0) | {_CARDS[top][0]: rank(_CARDS[top]) for top in up.strip()}
    ready = [f"{suit}{height + 1}" for suit, height in heights.items() if height < 9]
    automatic = [card for card in ready if rank(card) <= max(2, min(heights.values()) + 1)]
    return frozenset(map(_LETTERS.get, ready)), frozenset(map(_LETTERS.get, [FLOWER, *automatic]))


_FITS_ON = {
    letter: _FREE + "".join(top for top, onto in _CARDS.items() if fits(card, onto))
    for letter, card in _CARDS.items()
}


@lru_cache(_CACHED_COLUMNS)
def _lifts(column: str) -> tuple[tuple[str, str, str], ...]:
    counts = range(1, movable(tuple(_CARDS[letter] for letter in column)) + 1)
    return tuple((column[:-count], column[-count:], _FITS_ON[column[-count]]) for count in counts)


@cache
def _cells_cost(cells: str) -> int:
    return len(cells) * W["dragon"] * 4 + sum(
        W["dcell"] if c in _DRAGONS else W["cell"] for c in cells.strip()
    )


@lru_cache(_CACHED_COLUMNS)
def _cost(column: str) -> int:
    cards = [_CARDS[letter] for letter in column]
    cost = W["used"] * bool(cards)
    lowest = 10
    for row, card in enumerate(cards):
        r = rank(card)
        if r:
            cost += W["card"]
            if row and not fits(card, cards[row - 1]):
                cost += W["brk"]
                if r > lowest:
                    cost += W["block"]
                elif any(not rank(c) and c != FLOWER for c in cards[:row]):
                    cost += W["same"]
            elif r > lowest:
                cost += W["runlen"]
            if lowest < 10 and r > lowest:
                cost += W["gap"] * (9 - lowest) // 4
            lowest = min(lowest, r)
        elif card != FLOWER:
            if lowest < 10:
                cost += W["dblock"] + W["depth"] * (9 - lowest) // 4
            if card in cards[:row]:
                cost += W["dsame"]
    return cost
