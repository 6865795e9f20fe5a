"""Turns rows, typed as they stand on screen, into columns. A gap is a shorter column."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solver.errors import NotationError
from solver.molek.rules import COLUMNS, RANKS

_CELL = re.compile(rf"(?:1[0-4]|[{RANKS}])!?|[#\-._!]")
_GAPS = {"-", ".", "_"}
_EMPTY_FIELD = re.compile(r"(?:^|[,;|]) *[,;|]")
_OUT_OF_LINE = (
    "the rows do not line up as six columns; put each card under the one it lies on, "
    "or type - in every gap"
)

_Row = dict[int, str]
"""Each cell, by its place on the line."""


def columns_from_rows(lines: list[str]) -> list[str]:
    """The six columns, or `NotationError` unless the rows line up in exactly one way."""
    lines = _without_tabs(lines)
    layouts = zip(*map(_layouts, lines), strict=True)
    trials = [(rows, ruler) for rows in layouts for ruler in _rulers(rows)]
    scores = [sum(place in ruler for row in rows for place in row) for rows, ruler in trials]
    fittest = (trial for trial, score in zip(trials, scores, strict=True) if score == max(scores))
    readings = {columns for trial in fittest if (columns := _read(*trial))}
    if len(readings) != 1:
        raise NotationError(_OUT_OF_LINE)
    return list(readings.pop())


def _without_tabs(lines: list[str]) -> list[str]:
    """Lay out a spreadsheet's fields with spaces, so that an empty field becomes a gap."""
    if any(_EMPTY_FIELD.search(line) for line in lines):
        lines = [re.sub("[,;|]", "\t", line) for line in lines]
    if "\t" in lines[0]:
        return ["".join(field.strip().ljust(4) for field in line.split("\t")) for line in lines]
    if any("\t" in line.rstrip() and len(_CELL.findall(line)) < COLUMNS for line in lines):
        raise NotationError(_OUT_OF_LINE)  # Among spaces, a tab could be of any width.
    return lines


def _layouts(line: str) -> list[_Row]:
    """A row as if its cells were flush left, centred, flush right, or pushed along by wide ones."""
    cells = [*_CELL.finditer(line)]
    padded = [{c.start() + (len(c[0]) - 1) * half // 2: c[0] for c in cells} for half in range(3)]
    return [*padded, {len(_CELL.sub("x", line[: c.start()])): c[0] for c in cells}]


def _rulers(rows: Sequence[_Row]) -> list[list[int]]:
    """Where the columns may lie: under any full row or, failing that, at an even pitch."""
    full, places = [[*row] for row in rows if len(row) == COLUMNS], [*rows[0]]
    if full or len(places) <= COLUMNS // 2:  # Of so few, no two need be neighbours.
        return full
    pitch = min(right - left for left, right in pairwise(places))
    origin = max(places[0] % pitch, places[-1] - pitch * (COLUMNS - 1))
    return [[*range(origin, origin + pitch * COLUMNS, pitch)]]


def _read(rows: Sequence[_Row], ruler: list[int]) -> tuple[str, ...] | None:
    """The columns by this ruler, or None if a card would hang in the air."""
    columns = [""] * COLUMNS
    growing = list(range(COLUMNS))
    for row in rows:
        if len(row) == COLUMNS:
            places = [*range(COLUMNS)]
        elif len(row) == len(growing) and not _GAPS.intersection(row.values()):
            places = growing
        else:
            places = [ruler.index(place) if place in ruler else -1 for place in row]
        cards = {
            at: cell for at, cell in zip(places, row.values(), strict=True) if cell not in _GAPS
        }
        if not cards.keys() <= set(growing):
            return None
        columns = [column + cards.get(at, "") for at, column in enumerate(columns)]
        growing = [at for at, card in cards.items() if card[-1] not in "#!"]
    return tuple(columns)
