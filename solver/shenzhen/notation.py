"""Reads a position as people type it: columns, then optionally cells and foundations.

Commas join the cards of a column, and spaces or line ends part the columns. Several lines are
one column each, except that five lines of eight spaced cards are a deal's rows as on screen.
"""

import re
from collections.abc import Iterator

from solver.entries import Dialect, entries, unquoted, without_labels
from solver.errors import NotationError
from solver.shenzhen.cards import DECK, DRAGON, FLOWER
from solver.shenzhen.rules import CELLS, COLLECTED, COLUMNS, Position
from solver.tables import LeftOut
from solver.wording import counted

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
_SPELLINGS = _CARDS | {COLLECTED: COLLECTED, "-": ""}
_CARD = re.compile("|".join(_CARDS), re.IGNORECASE)
_ITEM = re.compile("|".join(_SPELLINGS), re.IGNORECASE)
_TOP_ROW = re.compile(r"(?im)(?:^ *free *|\b)(cell|foundation|flower)s? *:([^:/\n]*)(?=$|/| \w+:)")
_DEALT_ROWS = len(DECK) // COLUMNS
_SHAPE = "eight columns such as r5,b4,gD,FL, then / three cells / three foundations"


def parse(text: str) -> Position:
    """The position in some text, before any automatic move.

    Raises `NotationError` or `ImpossiblePosition`.

    >>> parse("R9,F1 WW,WW WW WW - - - - / # # - / r8 g9 b9").columns[:2]
    (('r9', 'FL'), ('bD', 'bD'))
    """
    text = unquoted(text)
    named = [(name.lower(), cards) for name, cards in _TOP_ROW.findall(text)]
    text, labels = without_labels(_TOP_ROW.sub("", text))
    for part in ("cell", "foundation") if named else ():
        text += " / " + (" ".join(cards for name, cards in named if name == part) or "- - -")
    _check_spelling(text)
    table, *top_row = text.split("/")
    if len(top_row) not in (0, 2):
        raise NotationError(f"{counted(len(top_row) + 1, 'part')} between slashes; type {_SHAPE}")
    return Position(_columns(table, labels), *map(_slots, top_row, ("cell", "foundation")))


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line.

    >>> list(split("# nearly won\\nr9 - - - - - - - / # # # / r8 g9 b9"))
    [(2, 'r9 - - - - - - - / # # # / r8 g9 b9')]
    """
    return entries(text, _DIALECT, left_out)


def _check_spelling(text: str) -> None:
    words = re.findall(r"[^\s,;|/]+", text)
    if not words:
        raise NotationError(f"no cards given; type {_SHAPE}")
    for word in words:
        if _ITEM.sub("", word):
            raise NotationError(
                f"{word[:20]!r} is not a card; type r, g or b and then 1 to 9 or D, {FLOWER} for "
                "the flower, - for an empty place and # for collected dragons"
            )


def _items(text: str) -> tuple[str, ...]:
    return tuple(_SPELLINGS[item.lower()] for item in _ITEM.findall(text))


def _piles(text: str, separator: str) -> list[tuple[str, ...]]:
    return [pile for pile in map(_items, re.split(separator, text)) if pile]


def _columns(text: str, labels: str) -> tuple[tuple[str, ...], ...]:
    """Cut the text at whichever separator makes eight columns of it."""
    lines = _piles(text, r"\n")
    if [len(row) for row in lines] == [COLUMNS] * _DEALT_ROWS and all(map(all, lines)):
        return tuple(zip(*lines, strict=True))
    words = r"(?<![,\s])\s+(?![,\s])"
    for separator in (r"\n", "[;|]", r"\t", words, r"\s+", r",\s", ","):
        piles = _piles(text, separator)
        # A - among cards shows that the cut is wrong, or that the lines are rows with gaps.
        if len(piles) == COLUMNS and all(all(pile) or len(pile) == 1 for pile in piles):
            if separator == r"\n" and ("row" in labels or _looks_like_rows(text, labels)):
                break
            return tuple(tuple(filter(None, pile)) for pile in piles)
    raise NotationError(
        f"{counted(len(_piles(text, words)), 'column')} instead of eight; join a column's cards "
        "with commas, put spaces between columns, - for an empty one, and / before the cells"
    )


def _looks_like_rows(text: str, labels: str) -> bool:
    """Eight lines of spaced cards are rows if they start long and never grow longer."""
    lengths = [len(line) for line in _piles(text, r"\n")]
    is_spaced = len(text.split()) >= sum(lengths) and "," not in text and "c" not in labels
    return is_spaced and lengths[0] > _DEALT_ROWS and lengths == sorted(lengths, reverse=True)


def _slots(text: str, noun: str) -> tuple[str, ...]:
    slots = _items(text)
    if len(slots) != CELLS:
        raise NotationError(
            f"{counted(len(slots), noun)} instead of three; type - for an empty one"
        )
    return slots


_DIALECT = Dialect(parse, card=_CARD, columns=COLUMNS, most_cards_after_hash=2 * CELLS)
