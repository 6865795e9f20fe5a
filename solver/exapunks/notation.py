"""Reads a position as people type it: nine columns, then optionally the cell.

Commas join the cards of a column, and spaces or line ends part the columns. Lines of nine cards
each are rows as on screen.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from solver.entries import Dialect, entries, unquoted, without_labels
from solver.errors import NotationError
from solver.exapunks.rules import COLUMNS, RANKS, SUITS, Pile, Position
from solver.tables import LeftOut
from solver.wording import counted

_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
_COLOURS = {"r": "r", "d": "r", "h": "r", "b": "b", "c": "b", "s": "b"}
_NUMBERS = {str(rank): rank for rank in RANKS} | {"t": 10, "0": 10}
# Only a number's colour matters and only a face card's suit, but people type all that they see.
_CARDS = (
    {f"{colour}{typed}": f"{colour}{rank}" for colour in "rb" for typed, rank in _NUMBERS.items()}
    | {f"{n}{c}": f"{ink}{rank}" for c, ink in _COLOURS.items() for n, rank in _NUMBERS.items()}
    | {face + suit.lower(): suit for suit in SUITS for face in (*"jqkaf", "")}
)
_ITEMS = _CARDS | {"#": "#", "-": ""}
_WORDS = _ITEMS | {t[-1] + t[:-1]: card for t, card in _CARDS.items() if t[-1].isalpha()}
"""A card typed alone may have its suit first, as in S7. In a run with no commas that is two."""
_ITEM = re.compile("|".join(sorted(_ITEMS, key=len, reverse=True)))
_WORD = re.compile(r"[^\s,;|/]+")
_CELL = re.compile(r"(?im)/? *\b(?:free ?)?cell ?1? *[:=] *([^\s/]*)")
_COLUMN_NUMBERS = re.compile(r"\A\s*" + r"\W+".join("123456789") + r"[ \t\r]*\n")
_SHAPE = "nine columns such as C,b7,r6,b10, then / and the cell"


def parse(text: str) -> Position:
    """The position in some text, or `NotationError` or `ImpossiblePosition`.

    >>> parse("# # # KS,QS,JS 10H,9S,8D,7C,6H rTb9r8b7r6 b10r9b8r7b6 b10r9b8r7b6 - / A♠").piles[3:5]
    (('S', 'S', 'S'), ('r10', 'b9', 'r8', 'b7', 'r6'))
    """
    text = re.sub(r"\], *\[", "]; [", text).replace("[]", "-")  # a program's list of lists
    text = _COLUMN_NUMBERS.sub("", unquoted(text).translate(_SIGNS))
    cells = [cell.lower() for cell in _CELL.findall(text)]
    text, labels = without_labels(_CELL.sub("", text))
    text = text.lower()
    if not _WORD.search(text):
        raise NotationError(f"no cards given; type {_SHAPE}")
    # Other solvers write a face card as HH. Eight letters of a suit cannot be eight cards.
    if any(text.count(suit.lower() * 2) > 2 for suit in SUITS):
        text, *cells = (re.sub(r"\b([cdhs])\1\b", r"\1", each) for each in (text, *cells))
    if text.count("/") in (1, COLUMNS):
        text, _, cell = text.rpartition("/")
        cells.append(cell)
    return Position((*_columns(text, labels), tuple(filter(None, _items(" ".join(cells))))))


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line."""
    return entries(text, _DIALECT, left_out)


def _items(text: str) -> Pile:
    items = []
    for word in _WORD.findall(text):
        if word not in _WORDS and _ITEM.sub("", word):
            raise NotationError(
                f"{word[:20]!r} is not a card; type r or b and then 6 to 10, C, D, H or S for a "
                "face card, - for an empty place and # for a locked set"
            )
        items += [_WORDS[item] for item in ([word] if word in _WORDS else _ITEM.findall(word))]
    return tuple(items)


def _piles(text: str, separator: str) -> list[Pile]:
    return [pile for pile in map(_items, re.split(separator, text)) if pile]


def _columns(text: str, labels: str) -> list[Pile]:
    """Cut the text at whichever separator makes nine columns of it."""
    lines, words = _piles(text, r"\n"), r"(?<![,\s])\s+(?![,\s])"
    if 1 < len(lines) < COLUMNS and {*map(len, lines)} == {COLUMNS}:
        columns = [*zip(*lines, strict=True)]
        if any(card and not under for column in columns for under, card in pairwise(column)):
            raise NotationError("a card lies below a gap; type - only under a column's last card")
        return [tuple(filter(None, column)) for column in columns]
    separators = (r"\n", "[;|/]", r"\t", words, r"\s+", " ", r",\s", ",")
    for separator in () if "row" in labels else separators:
        piles = _piles(text, separator)
        # A - among cards shows that the cut is wrong.
        if len(piles) == COLUMNS and all(all(pile) or len(pile) == 1 for pile in piles):
            return [tuple(filter(None, pile)) for pile in piles]
    if len(lines) > 1:
        raise NotationError(
            f"{counted(len(lines), 'line')} with {counted(sum(map(len, lines)), 'card')}; type "
            "nine lines of one column each, or rows of nine cards with - in every gap"
        )
    raise NotationError(
        f"{counted(len(_piles(text, words)), 'column')} instead of nine; join a column's cards "
        "with commas, put spaces between columns, - for an empty one, and / before the cell"
    )


_CARD = re.compile(r"(?i)[rb](?:10|[6-9t0])|(?:10|[6-9t0])[rbcdhs♠-♧]|[jqkaf]?[cdhs♠-♧]")
# A line that starts with # is a position if at most 33 cards follow: the 32 that one locked set
# leaves, and one typed in error. With more, it is a deal that has been commented out.
_DIALECT = Dialect(parse, card=_CARD, columns=COLUMNS, most_cards_after_hash=33)
