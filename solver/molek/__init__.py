"""MOLEK-SYNTEZ solitaire: how its positions are typed, and the names that others use."""

import re
from collections.abc import Iterator

from solver import entries
from solver.molek.rules import CHEATED, COLUMNS, COPIES, RANKS, Move, Position, deal
from solver.molek.strategy import solve
from solver.notation import Notation
from solver.tables import LeftOut

__all__ = ["RANKS", "Move", "Position", "deal", "parse", "solve", "split"]

_CARDS = (
    {rank.lower(): rank for rank in RANKS}
    | {str(number): rank for number, rank in enumerate(RANKS, 6)}
    | {"j": "V", "q": "D", "a": "T"}
)
_CHEATS = {typed + CHEATED: card + CHEATED for typed, card in [*_CARDS.items(), ("", "")]}


def _with_poker_tens(text: str) -> str:
    """Beside aces and no other tens, T is a poker player's ten."""
    return re.sub("[Tt]", "0", text) if "a" in text.lower() and "0" not in text else text


_NOTATION = Notation(
    columns=COLUMNS,
    deck_size=COPIES * len(RANKS),
    spellings=_CARDS | _CHEATS,
    respell=_with_poker_tens,
    program_spelling="1[1-4]",
    build=lambda columns, _: Position(tuple(map("".join, columns))),
    card_help="use 6 7 8 9 10 V D K T (or J Q K A, or 11 to 14), with - for an empty column, "
    "# for a collapsed one and ! after a cheated card",
    example="6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6",
    # One collapsed column leaves 27 cards; a few more are a slip, a whole deal is commented out.
    most_cards_after_hash=31,
)


def parse(text: str) -> Position:
    """The position in some text, or `NotationError` or `ImpossiblePosition`.

    >>> parse("#, #, #, A K Q J 10, 9 8 7 6, -")
    molek.parse('# # # TKDV0 9876 -')
    """
    return _NOTATION.parse(text)


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line.

    >>> list(split("id,board\\n1,# # # TKDV0 9876 -"))
    [(2, '# # # TKDV0 9876 -')]
    """
    return entries.split(text, _NOTATION, left_out)
