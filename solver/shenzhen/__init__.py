"""SHENZHEN I/O solitaire: how its positions are typed, and the names that others use."""

from collections.abc import Iterator

from solver import entries
from solver.notation import Notation, Slots
from solver.shenzhen.rules import (
    CELLS,
    COLUMNS,
    DECK,
    DRAGON,
    FLOWER,
    SUITS,
    Automatic,
    Collect,
    Move,
    Place,
    Position,
    Shift,
    deal,
)
from solver.shenzhen.strategy import solve
from solver.tables import LeftOut

__all__ = [
    "Automatic",
    "Collect",
    "Move",
    "Place",
    "Position",
    "Shift",
    "deal",
    "parse",
    "solve",
    "split",
]

# The third dragon is white on its card and black in the notation. Other solvers write a dragon
# as RR or DR, and the flower as a suit of its own.
_SUIT_OF_COLOUR = {"r": "r", "g": "g", "b": "b", "w": "b"}
_CARDS = (
    {card.lower(): card for card in DECK}
    | dict.fromkeys(("f0", "f1", "ff"), FLOWER)
    | {
        spelling: suit + DRAGON
        for colour, suit in _SUIT_OF_COLOUR.items()
        for spelling in (f"{colour}d", f"d{colour}", colour * 2)
    }
)

_NOTATION = Notation(
    columns=COLUMNS,
    deck_size=len(DECK),
    spellings=_CARDS,
    slots=(
        Slots("cell", CELLS, "(?:free ?)?cells?|free", "cells: - r5 #"),
        Slots("foundation", len(SUITS), "foundations?", "foundations: r7 g7 b7"),
        # The flower is up whenever it is nowhere else.
        Slots("flower", 0, "flowers?"),
    ),
    build=lambda columns, slots: Position(tuple(columns), *slots),
    card_help=f"type r, g or b and then 1 to 9 or D, {FLOWER} for the flower, - for an empty "
    "place and # for collected dragons",
    example="rD,bD r9,g8,rD g9,b8,bD b9,r8,rD rD,bD bD - - / - - # / r7 g7 b7",
    # Only the cells start with a #, and only the foundations follow them.
    most_cards_after_hash=CELLS + len(SUITS),
)


def parse(text: str) -> Position:
    """The position in some text, before any automatic move.

    Raises `NotationError` or `ImpossiblePosition`.

    >>> parse("R9,F1 WW,WW WW WW - - - - / # # - / r8 g9 b9").columns[:2]
    (('r9', 'FL'), ('bD', 'bD'))
    """
    return _NOTATION.parse(text)


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line."""
    return entries.split(text, _NOTATION, left_out)
