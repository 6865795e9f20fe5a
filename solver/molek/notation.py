"""Reads a position as people type it.

One line always lists columns. So do six lines of unspaced cards. Lines of spaced cards are rows
as on screen, unless they can only be columns. What could be either is refused.
"""

import re
from collections.abc import Iterator

from solver.entries import Dialect, entries, unquoted
from solver.errors import NotationError
from solver.molek.rows import columns_from_rows
from solver.molek.rules import COLUMNS, COPIES, RANKS, Position, check_cards
from solver.wording import counted

_EXAMPLE = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
_ENGLISH_FACES = str.maketrans("AQJ", "TDV")
_STRANGER = re.compile(rf"1(?!0)|[^1{RANKS}!#\-._,;|/\s]")
_SEPARATORS = re.compile(r"[\s,;|/]+")
_COLUMN_NUMBERS = re.compile(r"\A\s*1\W+2\W+3\W+4\W+5\W+6[ \t\r]*\n")


def parse(text: str) -> Position:
    """The position in some text, or `NotationError` or `ImpossiblePosition`.

    >>> parse("#, #, #, A K Q J 10, 9 8 7 6, -")
    molek.parse('# # # TKDV0 9876 -')
    """
    lines = [line for line in _in_our_letters(text).splitlines() if _SEPARATORS.sub("", line)]
    if not lines:
        raise NotationError(f"no cards given; type six columns, such as {_EXAMPLE}")
    if len(lines) == 1:
        return _position(_columns_on(lines[0]))
    # A missing card also upsets the layout, and the card is the more useful thing to name.
    check_cards("".join(lines).replace("10", "0"))
    return _position(_columns_across(lines))


def split(text: str) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line.

    >>> list(split("id,board\\n1,# # # TKDV0 9876 -"))
    [(2, '# # # TKDV0 9876 -')]
    """
    return entries(text, _DIALECT)


def _in_our_letters(text: str) -> str:
    text = _COLUMN_NUMBERS.sub("", unquoted(text)).upper()
    if "A" in text and "0" not in text:
        text = text.replace("T", "0")  # Beside aces and no other tens, T is a poker player's ten.
    text = text.translate(_ENGLISH_FACES)
    if stranger := _STRANGER.search(text):
        raise NotationError(
            f"{stranger[0]!r} is not a card; use 6 7 8 9 10 V D K T (or J Q K A), "
            "with - for an empty column, # for a collapsed one and ! after a cheated card"
        )
    return text


def _position(columns: list[str]) -> Position:
    cards = (_SEPARATORS.sub("", column).replace("10", "0") for column in columns)
    return Position(tuple("" if column in ("-", ".", "_") else column for column in cards))


def _parts(text: str, separator: re.Pattern[str] | str = _SEPARATORS) -> list[str]:
    return [part for part in re.split(separator, text) if _SEPARATORS.sub("", part)]


def _columns_on(line: str) -> list[str]:
    """Cut one line at whichever separator makes six columns of it."""
    for separator in (_SEPARATORS, "[;|/]", r"\t", r"\s+", r"(?<![,\s])\s+", r",\s", ",", r"\s\s"):
        if len(columns := _parts(line, separator)) == COLUMNS:
            return columns
    cards = re.findall(f"[{RANKS}]", line)
    found = len(_parts(line))
    if len(cards) == COPIES * len(RANKS) and found in (1, len(cards)):
        raise _rows_or_columns(cards)
    raise NotationError(
        f"{counted(found, 'column')} instead of six; put spaces between columns only, "
        "with - for an empty one and # for a collapsed one"
    )


def _columns_across(lines: list[str]) -> list[str]:
    """Decide whether several lines are columns or rows."""
    text = "\n".join(lines)
    if len(words := _parts(text)) == COLUMNS:
        return words
    lengths = [len(re.findall(f"[{RANKS}#-]", line)) for line in lines]
    if max(lengths) > COLUMNS or any(_parts(line) == ["#"] for line in lines):
        if len(lines) != COLUMNS:
            raise NotationError(
                f"{counted(len(lines), 'line')}, not all of which can be rows of six; for one "
                "column a line type six lines, with - for an empty column"
            )
        return lines
    is_square = lengths == [COLUMNS] * COLUMNS and "#" not in text
    is_spaced = "," not in text and len(text.split()) >= sum(lengths)
    if is_square and not is_spaced:
        raise _rows_or_columns(re.findall(f"[{RANKS}]", text))
    return columns_from_rows(lines)


def _rows_or_columns(cards: list[str]) -> NotationError:
    deck = "".join(cards)
    check_cards(deck)
    as_columns = " ".join(deck[start : start + COLUMNS] for start in range(0, len(deck), COLUMNS))
    as_rows = " ".join(deck[column::COLUMNS] for column in range(COLUMNS))
    return NotationError(
        f"these cards could run down the columns or along the rows; type {as_columns} "
        f"if they run down, or {as_rows} if they run along"
    )


_DIALECT = Dialect(
    parse,
    card=re.compile(f"10|[{RANKS}AQJ]", re.IGNORECASE),
    columns=COLUMNS,
    # One collapsed column leaves 27 cards; a few more are a slip, a whole deal is commented out.
    most_cards_after_hash=31,
)
