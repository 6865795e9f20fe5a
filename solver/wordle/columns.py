"""Finds the words in rows of cells, and their frequencies, among headings, dates and other data."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise, takewhile, zip_longest
from statistics import mode
from string import ascii_lowercase
from typing import NamedTuple

from solver.errors import BadInput
from solver.tables import MOST_TITLES, TITLE, LeftOut
from solver.wordle.rules import LENGTHS

Row = Sequence[str]

_HEADING = re.compile(
    r"(?i)(?<![a-z])(words?|wordle|wordlist|answers?|solutions?|guesses)(?![a-z])"
)
# A list may well begin with one of these, so they are headings only where they stand out.
_WEAK_HEADING = re.compile("(?i)guess|secret|target|entry|lemma|term|name|text|value")
_FREQUENCY = re.compile("(?i)freq|count|weight|prob|likel|prior|occur|popular|zipf|score|^[np]$")
_DATUM = re.compile(
    r"(?i)[^a-z]*\d[^a-z]*([et][^a-z]+z?|st|nd|rd|th)?|#?n/?an?|[-?]+|true|false|yes|no|[yn]|null"
    r"|none|noun|verb|adj\w*|adverb|(mon|tues|wednes|thurs|fri|satur|sun)day|(jan|febr)uary|march"
    r"|april|may|june|july|august|(septem|octo|novem|decem)ber"
)
"""A number, a missing one, a flag or a part of a date."""
_NUMBER = re.compile(r"(?i)(?!\d+\.\d\d?\.)[-+]?[\d.,' ]*\d(e[-+]?\d+)? ?%?")
_IN_THOUSANDS = re.compile(r"\d*|[1-9]\d{0,2}([,.' ]\d{3})+")
_ORDINALS = ["fir", "sec", "thi", "fou", "fif", "six", "sev", "eig", "nin", "ten", "elev"]
OTHER_COLUMN = "word{s} in other columns or arrays"


class Column(NamedTuple):
    name: str
    cells: Sequence[str]
    frequencies: Sequence[float | None] = ()


def word_columns(
    rows: Sequence[Row], left_out: LeftOut, heading: Row | None = None
) -> list[Column]:
    """The columns that hold the words. Rows of words alone make one column.

    >>> word_columns([["word", "count", "used"], ["apple", "30", "true"]], LeftOut())
    [Column(name='word', cells=('apple',), frequencies=[30.0])]
    """
    rows = [row for row in rows if any(row)]
    if heading is None:
        heading, below = _split_heading(rows := _with_letters_joined(rows))
        left_out.add(TITLE, *map(" ".join, rows[: len(rows) - len(below)]))
        rows = below
    columns = [*zip_longest(*rows, fillvalue="")]
    is_table = len(rows) > 1 and len(columns) > 1 and any(map(_holds_data, columns))
    if not (is_table or len(heading) > 1):
        return [Column(" ".join(heading), [cell for row in rows for cell in row])]
    # A header that says only `count` does not show which column it means, so it names them all.
    is_lone = len(heading) == 1 and _FREQUENCY.search(heading[0])
    names = [*heading, *[heading[0] if is_lone else ""] * len(columns)]
    named = [*zip(names, columns, strict=False)]
    counted = (cells for name, cells in named if _counts(name, cells, len(named)))
    counts = _numbers(next(counted, ()))
    *above, last = [count or 0 for count in counts] or [math.nan]
    if math.isclose(last, sum(above), rel_tol=0.01) and "total" in " ".join(rows[-1]).lower():
        left_out.add("total{s}", " ".join(rows[-1]))
        return word_columns(rows[:-1], left_out, heading)
    wordy = [
        Column(name, cells, counts)
        for name, cells in named
        if (has_words(cells) and not _holds_data(cells))
        or (_HEADING.fullmatch(name) and len(_data_places(cells)) < _width(cells))
    ]
    chosen = [each for each in wordy if _HEADING.search(each.name)] or _likeliest(wordy)
    others = (cell for each in wordy if each not in chosen for cell in each.cells)
    left_out.add(OTHER_COLUMN, *filter(str.isalpha, others))
    return chosen


def _likeliest(columns: list[Column]) -> list[Column]:
    """The first with a heading such as `guess`, or else of different words of one length."""

    def merits(column: Column) -> tuple[bool, bool, bool]:
        cells = [cell for cell in column.cells if cell]
        is_varied = len(set(cells)) > 0.9 * max(len(cells), len(column.cells) / 2)
        return bool(_WEAK_HEADING.search(column.name)), is_varied, len({*map(len, cells)}) == 1

    ranked = sorted(columns, key=merits, reverse=True)
    if [*map(merits, ranked[:2])] == [(False, True, True)] * 2 and len(ranked[0].cells) > 2:
        first, second = (max(column.cells) for column in ranked[:2])
        raise BadInput(
            f"The words could be in the column with {first[:20]!r} or the one with "
            f"{second[:20]!r}. Head the right one `word`, or give one word to a line."
        )
    return ranked[:1]


def _with_letters_joined(rows: list[Row]) -> list[Row]:
    """Where words are spelt with a letter in each cell, each word as one cell."""
    spelt = [row for row in rows if sum(len(c) == 1 and c.isalpha() for c in row) in LENGTHS]
    if not spelt or 2 * len(spelt) < len(rows):
        return rows
    start = rows.index(spelt[0])
    # A first row of a, b, c and so on is the header, and no word.
    start += ascii_lowercase.startswith("".join(sorted(spelt[0])).lower())
    columns = zip_longest(*spelt, fillvalue="")
    letters = [at for at, cells in enumerate(columns) if re.fullmatch(r"\D", max(cells, key=len))]
    names = dict(enumerate(rows[start - 1] if start else ()))
    places = {at: place for at in letters if (place := place_named(names.get(at, ""))) is not None}
    order = sorted(places, key=places.__getitem__) if len(places) in LENGTHS else letters
    header: list[Row] = [["word", *(name for at, name in names.items() if at not in order)]]
    return header * bool(start) + [
        ["".join(row[at] for at in order if at < len(row))]
        + [cell for at, cell in enumerate(row) if at not in order]
        for row in rows[start:]
    ]


def place_named(heading: str) -> int | None:
    """The place in a word that a heading such as l2, 2nd, second or b stands for."""
    if found := re.search(rf"(\d\d?)|({'|'.join(_ORDINALS)})|\b([a-k])$", heading.lower()):
        return int(found[1] or (_ORDINALS.index(found[2]) if found[2] else ord(found[3])))
    return None


def _split_heading(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The row that names the columns, if there is one, and the rows below it and any titles."""
    if len(rows) < 2:
        is_heading = rows and "word" in map(str.lower, rows[0]) and len({*map(len, rows[0])}) > 1
        return (rows[0], []) if is_heading else ((), rows)
    usual = mode(map(_data_places, reversed(rows[:1000])))
    top = takewhile(lambda row: _data_places(row) != usual, rows[:MOST_TITLES])
    # A title or header has text where the rows below have data.
    titles = [row for row in top if any(row[at:] and row[at] for at in usual - _data_places(row))]
    if titles:
        named = (
            row for row in titles if any(map(_HEADING.fullmatch, row)) and not _data_places(row)
        )
        last = next(named, titles[-1])
        return () if _data_places(last) else last, rows[rows.index(last) + 1 :]
    width = mode(map(_width, reversed(rows)))
    while len(rows) > 1 and _is_heading(rows[0], rows[1]):
        first, *rows = rows
        is_lone = len(first) == 1 and _FREQUENCY.search(first[0])
        if is_lone or (_width(first) == width and (width > 1 or " " not in "".join(first))):
            return first, rows
    return (), rows


def _is_heading(row: Row, below: Row) -> bool:
    """Whether a row is a heading, judged by its wording since no column of data shows it."""
    text = " ".join(row).strip()
    are_words = _width(row) > 2 and len({len(cell) for cell in (*row, *below) if cell}) == 1
    if are_words or _data_places(row) & _data_places(below):
        return False
    stands_out = _width(row) > 1 or text.islower() != "".join(below).islower()
    is_weak = stands_out and _WEAK_HEADING.fullmatch(row[0])
    return bool(is_weak or _HEADING.search(text) or text.lower() in ("count", "frequency"))


def has_words(cells: Sequence[str]) -> bool:
    return any(len(cell) >= LENGTHS[0] and cell.strip().isalpha() for cell in cells)


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _data_places(row: Row) -> frozenset[int]:
    """Where a row has data. Alone on its line, a cell such as `no` or `march` is a word."""
    return frozenset(at for at, cell in enumerate(row) if len(row) > 1 and _DATUM.fullmatch(cell))


def _holds_data(cells: Sequence[str]) -> bool:
    """Whether a column is mostly of numbers, dates, flags, phrases, or a few labels repeated."""
    filled = [cell for cell in cells if cell]
    data = [cell for cell in filled if _DATUM.fullmatch(cell) or " " in cell]
    return 2 * len(data) > len(filled) or 0 < 2 * len(set(filled)) < len(filled)


def _counts(name: str, cells: Sequence[str], columns: int) -> bool:
    """Whether a column is of frequencies: so named, or unnamed and no numbering or dates."""
    numbers = [number for number in _numbers(cells) if number is not None]
    if name:
        return bool(numbers and _FREQUENCY.search(name)) and not re.search("(?i)rank|letter", name)
    steps = [below - above for above, below in pairwise(numbers)]
    is_numbering = min(steps, default=1) > 0 or (len(steps) > 2 and 2 * steps.count(1) > len(steps))
    is_countdown = (len(steps) > 2 or columns > 2) and set(steps) == {-1}
    are_dates = columns > 2 and all(each <= 31 or 2020 < each < 2100 for each in numbers)
    return 2 * len(numbers) > _width(cells) and not (is_numbering or is_countdown or are_dates)


def _numbers(cells: Sequence[str]) -> list[float | None]:
    """Commas and points mark thousands if that fits every cell; otherwise the last is decimal."""
    given = {cell for cell in cells if _NUMBER.fullmatch(cell)}
    spare = r"\D" if all(map(_IN_THOUSANDS.fullmatch, given)) else r"[,.](?=.*[,.])|[ %']"
    numbers = {cell: float(re.sub(spare, "", cell).replace(",", ".")) for cell in given}
    numbers = {cell: number for cell, number in numbers.items() if math.isfinite(number)}
    if min(numbers.values(), default=0) < 0:  # Only logarithms are negative.
        highest = max(numbers.values())
        numbers = {cell: math.exp(number - highest) for cell, number in numbers.items()}
    return [*map(numbers.get, cells)]
