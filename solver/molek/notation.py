"""Reads a position as people type it.

One line always lists columns. So do six lines of unspaced cards. Lines of spaced cards are rows
as on screen, unless they can only be columns or are labelled so. What could be either is refused.
"""

import re
from collections.abc import Iterator

from solver.entries import Dialect, entries, unquoted, without_labels
from solver.errors import NotationError
from solver.molek.rows import columns_from_rows
from solver.molek.rules import COLUMNS, COPIES, RANKS, Position, check_cards
from solver.tables import LeftOut
from solver.wording import counted

_EXAMPLE = "6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6"
_ENGLISH_FACES = str.maketrans("AQJ", "TDV")
_NUMBER = re.compile("1[0-4]")
_STRANGER = re.compile(rf"[^{RANKS}!#\-._,;|/\s]")
_SEPARATORS = re.compile(r"[\s,;|/]+")
_COLUMN_NUMBERS = re.compile(r"\A\s*1\W+2\W+3\W+4\W+5\W+6[ \t\r]*\n")


def parse(text: str) -> Position:
    """The position in some text, or `NotationError` or `ImpossiblePosition`.

    >>> parse("#, #, #, A K Q J 10, 9 8 7 6, -")
    molek.parse('# # # TKDV0 9876 -')
    """
    text, labels = without_labels(_COLUMN_NUMBERS.sub("", unquoted(text)))
    lines = _parts(_in_our_letters(text.upper()), "\n")
    if not lines:
        raise NotationError(f"no cards given; type six columns, such as {_EXAMPLE}")
    if len(lines) == 1:
        return _position(_columns_on(lines[0]))
    # A missing card also upsets the layout, and the card is the more useful thing to name.
    check_cards(_cards("".join(lines)))
    return _position(_columns_across(lines, labels))


def split(text: str, left_out: LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Cut a file into the text of each position, with the number of its first line.

    >>> list(split("id,board\\n1,# # # TKDV0 9876 -"))
    [(2, '# # # TKDV0 9876 -')]
    """
    return entries(text, _DIALECT, left_out)


def _in_our_letters(text: str) -> str:
    if "A" in text and "0" not in text:
        text = text.replace("T", "0")  # Beside aces and no other tens, T is a poker player's ten.
    text = text.translate(_ENGLISH_FACES)
    if stranger := _STRANGER.search(_NUMBER.sub("", text)):
        raise NotationError(
            f"{stranger[0]!r} is not a card; use 6 7 8 9 10 V D K T (or J Q K A, or 11 to 14), "
            "with - for an empty column, # for a collapsed one and ! after a cheated card"
        )
    return text


def _cards(text: str) -> str:
    """Each card as one character, with nothing between them."""
    return _NUMBER.sub(lambda rank: RANKS[int(rank[0]) - 6], _SEPARATORS.sub("", text))


def _position(columns: list[str]) -> Position:
    return Position(tuple("" if each in ("-", ".", "_") else each for each in map(_cards, columns)))


def _parts(text: str, separator: re.Pattern[str] | str = _SEPARATORS) -> list[str]:
    return [part for part in re.split(separator, text) if _SEPARATORS.sub("", part)]


def _columns_on(line: str) -> list[str]:
    """Cut one line at whichever separator makes six columns of it."""
    for separator in (_SEPARATORS, "[;|/]", r"\t", r"\s+", r"(?<![,\s])\s+", r",\s", ",", r"\s\s"):
        if len(columns := _parts(line, separator)) == COLUMNS:
            return columns
    cards = re.findall(f"[{RANKS}]", _cards(line))
    found = len(_parts(line))
    if len(cards) == COPIES * len(RANKS) and found in (1, len(cards)):
        raise _rows_or_columns(cards)
    raise NotationError(
        f"{counted(found, 'column')} instead of six; put spaces between columns only, "
        "with - for an empty one and # for a collapsed one"
    )


def _columns_across(lines: list[str], labels: str) -> list[str]:
    """Decide whether several lines are columns or rows."""
    text = "\n".join(lines)
    if "row" in labels:
        return columns_from_rows(lines)
    if len(words := _parts(text)) == COLUMNS:
        return words
    lengths = [len(re.findall(f"[{RANKS}#-]", _cards(line))) for line in lines]
    is_square = lengths == [COLUMNS] * COLUMNS and "#" not in text
    is_spaced = "," not in text and len(text.split()) >= sum(lengths)
    # No screen shows ranks as 11 to 14. They come from programs, which list each column in turn.
    has_numbers = bool(re.search("1[1-4]", text))
    is_table = has_numbers and is_square and ("\t" in text or not is_spaced)
    is_listed = is_table or re.search(r"col|c ?\d|pile|stack", labels)
    if is_listed or max(lengths) > COLUMNS or "#" in map(_cards, lines):
        if len(lines) != COLUMNS:
            raise NotationError(
                f"{counted(len(lines), 'line')}, not all of which can be rows of six; for one "
                "column a line type six lines, with - for an empty column"
            )
        return lines
    if is_square and (labels or has_numbers or not is_spaced):
        raise _rows_or_columns(re.findall(f"[{RANKS}]", _cards(text)))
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
    card=re.compile(f"1[0-4]|[{RANKS}AQJ]", re.IGNORECASE),
    columns=COLUMNS,
    # One collapsed column leaves 27 cards; a few more are a slip, a whole deal is commented out.
    most_cards_after_hash=31,
)
