"""EXAPUNKS solitaire: how its positions are typed, and the names that others use."""

import re
from collections.abc import Iterator

from solver import entries
from solver.exapunks.rules import COLUMNS, DECK, RANKS, Move, Position, deal
from solver.exapunks.strategy import solve
from solver.notation import QUOTES, Notation, Slots
from solver.tables import LeftOut

__all__ = ["Move", "Position", "deal", "parse", "solve", "split"]

_SIGNS = {"C": "c♣♧", "D": "d♦♢", "H": "h♥♡", "S": "s♠♤"}
_SUIT_OF = {sign: suit for suit, signs in _SIGNS.items() for sign in signs}
_COLOUR_OF = {"r": "r", "b": "b"} | {
    s: "r" if suit in "DH" else "b" for s, suit in _SUIT_OF.items()
}
_NUMBERS = {str(rank): rank for rank in RANKS} | {"t": 10, "0": 10}
# Only a number's colour matters and only a face card's suit, but people type all that they see.
_RANK_FIRST = {
    (typed, sign): f"{colour}{rank}"
    for sign, colour in _COLOUR_OF.items()
    for typed, rank in _NUMBERS.items()
} | {(face, sign): suit for sign, suit in _SUIT_OF.items() for face in (*"jqkaf", "")}
_CARDS = {rank + sign: card for (rank, sign), card in _RANK_FIRST.items()} | {
    sign + rank: card for (rank, sign), card in _RANK_FIRST.items() if sign in "rb"
}
# Alone, a card may have its suit first, as in S7. A face card may be HH or, with its colour, HR.
_LONE_CARDS = {sign + rank: card for (rank, sign), card in _RANK_FIRST.items()} | {
    typed: suit
    for sign, suit in _SUIT_OF.items()
    for typed in (sign * 2, sign + _COLOUR_OF[sign], _COLOUR_OF[sign] + sign)
}


def _with_pairs_apart(text: str) -> str:
    """SS is one spade, unless the deck needs it to be two. Then it is spelt as a run, S and FS."""
    for sign, suit in _SUIT_OF.items():
        if sign * 2 in text.lower():
            apart = re.sub(rf"(?i)(?<![\w♠-♧]){sign * 2}(?![\w♠-♧])", f"{sign}f{sign}", text)
            if _NOTATION.cards_in(QUOTES.sub("", apart)).count(suit) == DECK.count(suit):
                text = apart
    return text


_NOTATION: Notation[Position] = Notation(
    columns=COLUMNS,
    deck_size=len(DECK),
    spellings=_CARDS,
    lone_spellings=_LONE_CARDS,
    respell=_with_pairs_apart,
    slots=(Slots("cell", 1, "(?:free ?)?cells?|free", "cell: r10"),),
    build=lambda columns, slots: Position((*columns, tuple(filter(None, slots[0])))),
    card_help="type r or b and then 6 to 10, C, D, H or S for a face card, - for an empty place "
    "and # for a locked set",
    example="# # # S,S,S r10,b9,r8,b7,r6 r10,b9,r8,b7,r6 b10,r9,b8,r7,b6 b10,r9,b8,r7,b6 - / S",
    # One locked set leaves 32 cards; one more is a slip, and a whole deal is commented out.
    most_cards_after_hash=33,
)


def parse(text: str) -> Position:
    """The position in some text, or `NotationError` or `ImpossiblePosition`.

    >>> parse("# # # KS,QS,JS 10H,9S,8D,7C,6H rTb9r8b7r6 b10r9b8r7b6 b10r9b8r7b6 - / A♠").piles[3:5]
    (('S', 'S', 'S'), ('r10', 'b9', 'r8', 'b7', 'r6'))
    """
    return _NOTATION.parse(text)


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line."""
    return entries.split(text, _NOTATION, left_out)
