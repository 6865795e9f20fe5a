"""Find the board: level edges of one length, a column's pitch apart, with sides beneath them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from bot.games.cards import in_view
from bot.games.molek import layout
from bot.games.molek.fitting import LEAST_CONTRAST, fit_columns, fit_rows, snapped
from bot.games.molek.lane import CORNER, Lane, Tones
from bot.games.molek.layout import CARD_HEIGHT, CARD_WIDTH, COLUMN_PITCH, COLUMNS
from bot.geometry import Box, Placement, Point
from templates.matching import Pixels

LEAST_SCALE, MOST_SCALE = 0.85, 6.0
EDGE_LENGTH = CARD_WIDTH - 3
"""The straight part of a card's top, as it comes out of the edge search."""
LENGTH_TOLERANCE = 0.06
LEAST_COLUMNS = 3
"""With fewer columns than this in sight, a row of outlined boxes could be anything."""
MOST_FITS = 40
"""Bounds the work on a picture that is full of card-like boxes."""

TOP_EDGE, BOTTOM_EDGE = 0, CARD_HEIGHT - 1
SIDES_FROM = {TOP_EDGE: CORNER, BOTTOM_EDGE: CARD_HEIGHT - 15}
"""For each edge of a column's first card, the depth at which to look for sides next to it."""


class Edge(NamedTuple):
    y: int
    middle: float
    length: int

    @property
    def scale(self) -> float:
        return self.length / EDGE_LENGTH


def find_boards(grey: Pixels) -> Iterator[Placement]:
    """Placements from the top of the picture down; a board's best guess comes first."""
    edges = _level_edges(grey)
    explained: list[Box] = []
    fits = 0
    # A banner can hide the tops of all four piles, but then it cannot hide their bottoms.
    for depth in (TOP_EDGE, BOTTOM_EDGE):
        for row in _rows_of_cards([edge for edge in edges if _has_sides(grey, edge, depth)]):
            first = row[0]
            if any(box.contains(Point(first.middle, first.y)) for box in explained):
                continue
            if (fits := fits + 1) > MOST_FITS:
                return
            if placement := _fit(grey, row, depth):
                for board in _line_up(grey, placement, max(row)):
                    explained.append(board.box(layout.AREA))
                    yield board
        explained.clear()


def _level_edges(grey: Pixels) -> list[Edge]:
    """Level runs, about as long as a card can be wide, that are brighter than what is above."""
    shortest, longest = int(EDGE_LENGTH * LEAST_SCALE), EDGE_LENGTH * MOST_SCALE
    # Beyond the picture is taken for table, so that a crop may touch the cards.
    above = cv2.copyMakeBorder(grey, 2, 0, 0, 0, cv2.BORDER_CONSTANT)[:-2]
    _, rising = cv2.threshold(cv2.subtract(grey, above), LEAST_CONTRAST, 1, cv2.THRESH_BINARY)
    reach = shortest // 2
    cores = cv2.erode(rising, np.ones((1, 2 * reach + 1), np.uint8), borderValue=(0,))
    contours, _ = cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return sorted(
        Edge(top, left + width / 2, width + 2 * reach)
        for left, top, width, _ in map(cv2.boundingRect, contours)
        if width + 2 * reach <= longest
    )


def _has_sides(grey: Pixels, edge: Edge, depth: int) -> bool:
    """Whether a thin line leaves each end of the edge, as a card's sides do."""
    scale = edge.scale
    top = edge.y + round((SIDES_FROM[depth] - depth) * scale)
    rows = grey[max(top, 0) : max(top + round(8 * scale), 0)]
    reach = round(4 * scale)
    for end in (edge.middle - CARD_WIDTH / 2 * scale, edge.middle + CARD_WIDTH / 2 * scale):
        side = rows[:, max(round(end) - reach, 0) : round(end) + reach]
        if not side.size or np.ptp(side.sum(axis=0)) < LEAST_CONTRAST * len(side):
            return False
    return True


def _rows_of_cards(edges: Sequence[Edge]) -> Iterator[dict[int, Edge]]:
    """Edges side by side at the columns' pitch, each by its column counted from the first."""
    heights = np.array([edge.y for edge in edges])
    taken: set[Edge] = set()
    for first in edges:
        if first in taken:
            continue
        reach = 1 + 2 * first.scale
        start, stop = np.searchsorted(heights, (first.y - reach, first.y + reach))
        row, pitch, doubt = {0: first}, COLUMN_PITCH * first.scale, LENGTH_TOLERANCE
        for edge in sorted(edges[start:stop], key=lambda edge: edge.middle):
            columns = (edge.middle - first.middle) / pitch
            column = round(columns)
            if (
                max(row) < column < COLUMNS
                and abs(columns / column - 1) < doubt
                and abs(edge.length / first.length - 1) < LENGTH_TOLERANCE
            ):
                row[column] = edge
                pitch, doubt = (edge.middle - first.middle) / column, LENGTH_TOLERANCE / 3
        if len(row) > 1:
            taken.update(row.values())
            yield row


def _fit(grey: Pixels, row: dict[int, Edge], depth: int) -> Placement | None:
    """The placement that has this row's first edge in the first column."""
    first, last = row[0], max(row)
    scale = (row[last].middle - first.middle) / (last * COLUMN_PITCH)
    x = first.middle - layout.card(0, 0).centre.x * scale
    y = float(np.median([edge.y for edge in row.values()])) - (layout.TOP + depth) * scale
    across = fit_columns(grey, Placement(x, y, scale, scale), list(row), SIDES_FROM[depth])
    if across is None:
        return None
    y += (layout.TOP + depth) * (scale - across.scale)
    down = fit_rows(grey, Placement(across.origin, y, across.scale, across.scale), list(row))
    if down is None or not LEAST_SCALE <= down.scale <= MOST_SCALE:
        return None
    return snapped(Placement(across.origin, down.origin, across.scale, down.scale), list(row))


def _line_up(grey: Pixels, placement: Placement, last: int) -> list[Placement]:
    """Decide which column is the first. Several answers remain if an end column is hidden."""
    shifts = range(last - COLUMNS + 1, 1)
    view = in_view(grey, placement)

    def evidence(column: int) -> float:
        if Lane.cut(grey, placement, column, Tones()).bands_with_sides.any():
            return 1
        card = layout.card(column, 0)
        return 0 if view.left <= card.left and card.right <= view.right else 0.01

    seen = [evidence(column) for column in range(shifts[0], COLUMNS)]
    scores = {
        placement.moved(shift * COLUMN_PITCH * placement.x_scale, 0): sum(seen[at : at + COLUMNS])
        for at, shift in enumerate(shifts)
    }
    best = max(scores.values())
    boards = [board for board, score in scores.items() if score >= max(best - 0.5, LEAST_COLUMNS)]
    return sorted(boards, key=lambda board: -scores[board])
