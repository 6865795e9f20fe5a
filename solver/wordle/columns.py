"""Finds the words in rows of cells, and their frequencies, among headings, flags and other data."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest
from statistics import mode
from string import ascii_lowercase

from solver.wordle.rules import LENGTHS

Row = Sequence[str]

_HEADING = re.compile(r"\b(words?|wordle|wordlist|answers?|solutions?|guesses)\b", re.IGNORECASE)
# A list may well begin with one of these, so they are headings only where they stand out.
_WEAK_HEADING = re.compile("guess|secret|target|entry|lemma|term|name|text|value", re.IGNORECASE)
_FREQUENCY = re.compile("freq|count|weight|prob|likel|prior|occur|popular|zipf|score|^[np]$")
_DATUM = re.compile(
    r"[^a-z]*\d[^a-z]*([et][^a-z]+z?)?|true|false|yes|no|[yn]|null|none|noun|verb|adj\w*|adverb",
    re.IGNORECASE,
)
"""A number, a date or a flag."""
_NUMBER = re.compile(r"[-+]?[\d.,' ]*\d(e[-+]?\d+)? ?%?", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"\d*|[1-9]\d{0,2}([,.' ]\d{3})+")
_NUMBERED = re.compile(r"\D*(\d\d?)\D*")
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[str]
    frequencies: Sequence[float] | None = None


def word_columns(rows: Sequence[Row], heading: Row | None = None) -> list[Column]:
    """The columns that may hold the words, likeliest first. Rows of words alone make one column.

    >>> word_columns([["word", "count", "used"], ["apple", "30", "true"]])
    [Column(name='word', cells=('apple',), frequencies=[30.0])]
    """
    rows = _with_letters_joined([row for row in rows if any(row)])
    if heading is None:
        heading, rows = _split_heading(rows)
    columns = [*zip_longest(*rows, fillvalue="")]
    is_table = len(rows) > 1 and len(columns) > 1 and any(map(_holds_data, columns))
    if not (is_table or len(heading) > 1):
        return [Column(" ".join(heading), " ".join(map(" ".join, rows)).split())]
    names = [name.lower() for name in heading] + [""] * len(columns)
    named = [*zip(names, columns, strict=False)]
    frequencies = next((_numbers(cells) for name, cells in named if _counts(name, cells)), None)
    if frequencies and _ends_in_a_total(rows[-1], frequencies):
        return word_columns(rows[:-1], heading)
    wordy = [
        Column(name, cells, frequencies)
        for name, cells in named
        if _HEADING.fullmatch(name) or (any(map(str.isalpha, cells)) and not _holds_data(cells))
    ]
    headed = [each for each in wordy if _HEADING.search(each.name.replace("_", " "))]
    return headed or [each for each in wordy if _WEAK_HEADING.search(each.name)][:1] or wordy[:1]


def _with_letters_joined(rows: list[Row]) -> list[Row]:
    """Where words are spelt with a letter in each cell, each word as one cell."""

    def joined(row: Row) -> Row:
        cells: list[str] = []
        for is_letter, group in groupby(row, lambda cell: len(cell) == 1 and cell.isalpha()):
            run = [*group]
            is_word = is_letter and len(run) in LENGTHS
            cells += ["".join(run)] if is_word else run
        return cells

    ordered = _in_numbered_order(rows)
    spelt = [cells for row in ordered if len(cells := joined(row)) < len(row)]
    if 2 * len(spelt) < len(rows):
        return rows
    return [row for row in spelt if not ascii_lowercase.startswith("".join(row).lower())]


def _in_numbered_order(rows: list[Row]) -> list[Row]:
    """Columns with headings such as l1 to l5, put in that order."""
    for heading in rows[:_MOST_TITLE_ROWS]:
        matches = {index: _NUMBERED.fullmatch(cell) for index, cell in enumerate(heading)}
        numbers = {index: int(match[1]) for index, match in matches.items() if match}
        if len(numbers) in LENGTHS and max(numbers.values()) <= len(numbers):
            source = dict(zip(numbers, sorted(numbers, key=numbers.__getitem__), strict=True))
            full = (row for row in rows if len(row) > max(numbers))
            return [[row[source.get(index, index)] for index in range(len(row))] for row in full]
    return rows


def _split_heading(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The row that names the columns, if there is one, and the rows below it and any titles."""
    if len(rows) < 2:
        is_heading = rows and rows[0][0].lower() == "word" and len({*map(len, rows[0])}) > 1
        return (rows[0], []) if is_heading else ((), rows)
    width = mode(map(_width, reversed(rows)))
    if width > 1 and 2 * sum(map(_has_datum, rows)) >= len(rows):
        for index, row in enumerate(rows[: min(_MOST_TITLE_ROWS, len(rows) - 1)]):
            if _width(row) >= width and not _has_datum(row) and _has_datum(rows[index + 1]):
                return row, rows[index + 1 :]
    while len(rows) > 1 and _is_heading(rows[0], rows[1]):
        first, *rows = rows
        if _width(first) == width and (width > 1 or " " not in "".join(first)):
            return first, rows
    return (), rows


def _is_heading(row: Row, below: Row) -> bool:
    """For rows that hold nothing but words, where only the words themselves can tell."""
    text = " ".join(row).strip()
    if _width(row) > 2 and len({len(cell) for cell in (*row, *below) if cell}) == 1:
        return False
    stands_out = _width(row) > 1 or text.islower() != "".join(below).islower()
    return bool(_HEADING.search(text) or (stands_out and _WEAK_HEADING.fullmatch(row[0])))


def _ends_in_a_total(last_row: Row, numbers: Sequence[float]) -> bool:
    is_labelled = any(cell.lower() in ("total", "totals") for cell in last_row)
    return is_labelled and math.isclose(numbers[-1], sum(numbers[:-1]), rel_tol=0.01)


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _has_datum(row: Row) -> bool:
    return any(map(_DATUM.fullmatch, row))


def _holds_data(cells: Sequence[str]) -> bool:
    """Whether a column is mostly of numbers, dates, flags, phrases, or a few labels repeated."""
    filled = [cell for cell in cells if cell]
    data = [cell for cell in filled if _DATUM.fullmatch(cell) or " " in cell]
    return 2 * len(data) > len(filled) or 0 < 2 * len(set(filled)) < len(filled)


def _counts(name: str, cells: Sequence[str]) -> bool:
    """Whether a column is of frequencies: so named, or unnamed and not a numbering of the rows."""
    filled = [cell for cell in cells if cell]
    if 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in filled) <= len(filled):
        return False
    if name:
        return bool(_FREQUENCY.search(name)) and not re.search("rank|letter", name)
    return not all(above < below for above, below in pairwise(_numbers(filled)))


def _numbers(cells: Sequence[str]) -> list[float]:
    """Separators part thousands if they can all the way down; otherwise the last is a point."""
    cells = [cell if _NUMBER.fullmatch(cell) else "" for cell in cells]
    is_whole = all(map(_IN_THOUSANDS.fullmatch, cells))
    spare = r"\D" if is_whole else r"[,.](?=.*[,.])|[ %']"
    numbers = [float(re.sub(spare, "", cell).replace(",", ".") or 0) for cell in cells]
    numbers = [number if math.isfinite(number) else 0 for number in numbers]
    highest = max(numbers)
    # Only logarithms are negative.
    return [math.exp(number - highest) for number in numbers] if min(numbers) < 0 else numbers
