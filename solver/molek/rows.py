"""Turns rows, typed as they stand on screen, into columns. A gap is a shorter column."""

import re
from itertools import pairwise
from typing import NamedTuple

from solver.errors import NotationError
from solver.molek.rules import COLUMNS, RANKS

_CELL = re.compile(rf"(?:10|[{RANKS}])!?|[#\-._!]")
_GAPS = ("-", ".", "_")
_EMPTY_FIELD = re.compile(r"(?:^|[,;|]) *[,;|]")


class _Cell(NamedTuple):
    text: str
    span: range


_Row = list[_Cell]
_Ruler = list[range]
"""The stretch of a line that each column takes up."""


def columns_from_rows(lines: list[str]) -> list[str]:
    """The six columns, or `NotationError` unless the rows line up in exactly one way."""
    lines = _without_tabs(lines)
    # Some people pad every cell to the width of "10"; others let it push the row along.
    layouts = [[_cells(line, squeeze) for line in lines] for squeeze in (False, True)]
    trials = [(rows, ruler) for rows in layouts for ruler in _rulers(rows)]
    scores = [_alignment(rows, ruler) for rows, ruler in trials]
    best = max(scores, default=None)
    fittest = (trial for trial, score in zip(trials, scores, strict=True) if score == best)
    readings = {columns for trial in fittest if (columns := _read(*trial))}
    if len(readings) != 1:
        raise _out_of_line()
    return list(readings.pop())


def _out_of_line() -> NotationError:
    return NotationError(
        "the rows do not line up as six columns; put each card under the one it lies on, "
        "or type - in every gap"
    )


def _without_tabs(lines: list[str]) -> list[str]:
    """Lay out a spreadsheet's fields with spaces, so that an empty field becomes a gap."""
    if any(_EMPTY_FIELD.search(line) for line in lines):
        lines = [re.sub("[,;|]", "\t", line) for line in lines]
    if "\t" in lines[0]:
        return ["".join(field.strip().ljust(4) for field in line.split("\t")) for line in lines]
    if any("\t" in line.rstrip() and len(_CELL.findall(line)) < COLUMNS for line in lines):
        raise _out_of_line()  # Among spaces, nobody can tell how wide a tab was meant to be.
    return lines


def _cells(line: str, squeeze: bool) -> _Row:
    """The cells of a row. Squeezed, each counts as one character wide."""
    row, saved = [], 0
    for match in _CELL.finditer(line):
        start = match.start() - saved
        saved += squeeze * (len(match[0]) - 1)
        row.append(_Cell(match[0], range(start, match.end() - saved)))
    return row


def _rulers(rows: list[_Row]) -> list[_Ruler]:
    """Where the columns may lie: under any full row or, failing that, at an even pitch."""
    if full := [[cell.span for cell in row] for row in rows if len(row) == COLUMNS]:
        return full
    if len(rows[0]) <= COLUMNS // 2:
        return []  # No two need be neighbours, so the pitch is unknown.
    lasts = [cell.span[-1] for cell in rows[0]]
    firsts = [cell.span[0] for cell in rows[0]]
    rulers = []
    for places in (firsts, lasts):
        pitch = min(right - left for left, right in pairwise(places))
        origin = max(places[0] % pitch, places[-1] - pitch * (COLUMNS - 1))
        rulers.append([range(x, x + 1) for x in range(origin, origin + pitch * COLUMNS, pitch)])
    return rulers


def _column_under(cell: _Cell, ruler: _Ruler) -> int | None:
    for column, span in enumerate(ruler):
        if cell.span.start < span.stop and span.start < cell.span.stop:
            return column
    return None


def _alignment(rows: list[_Row], ruler: _Ruler) -> tuple[int, int]:
    """How many cells lie in a column, and how many are flush with its left or right edge."""
    pairs = [
        (cell.span, ruler[column])
        for row in rows
        for cell in row
        if (column := _column_under(cell, ruler)) is not None
    ]
    flush_left = sum(span.start == column.start for span, column in pairs)
    flush_right = sum(span.stop == column.stop for span, column in pairs)
    return len(pairs), max(flush_left, flush_right)


def _read(rows: list[_Row], ruler: _Ruler) -> tuple[str, ...] | None:
    """The columns by this ruler, or None if a card would hang in the air."""
    columns = [""] * COLUMNS
    growing = list(range(COLUMNS))
    for row in rows:
        places: list[int | None]
        if len(row) == COLUMNS:
            places = [*range(COLUMNS)]
        elif len(row) == len(growing) and not any(cell.text in _GAPS for cell in row):
            places = [*growing]
        else:
            places = [_column_under(cell, ruler) for cell in row]
        grown: list[int] = []
        for place, cell in zip(places, row, strict=True):
            if cell.text in _GAPS:
                continue
            if place is None or place not in growing or place in grown:
                return None
            columns[place] += cell.text
            grown.append(place)
        growing = [place for place in grown if columns[place][-1] not in "#!"]
    return tuple(columns)
