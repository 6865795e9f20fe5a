"""Find the board: level edges of one length, a column's pitch apart, with sides beneath them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from bot.games.molek import layout
from bot.games.molek.fitting import LEAST_CONTRAST, fit_columns, fit_rows, snapped
from bot.games.molek.lane import CORNER, Lane
from bot.games.molek.layout import CARD_HEIGHT, CARD_WIDTH, COLUMN_PITCH, COLUMNS, ROW_PITCH
from bot.games.molek.tones import Tones
from bot.vision.resample import in_view
from calibration.geometry import Box, Placement, Point
from templates.matching import Pixels

LEAST_SCALE, MOST_SCALE = 0.85, 6.0
EDGE_LENGTH = CARD_WIDTH - 3
"""The straight part of a card's top, as it comes out of the edge search."""
EDGE_RISE = 2
"""An edge is compared with what lies this many pixels outside it."""
LENGTH_TOLERANCE = 0.06
LEAST_COLUMNS = 3
"""With fewer columns than this in sight, a row of outlined boxes could be anything."""
PIXELS_PER_FIT, LEAST_FITS = 100_000, 30
"""Bound the work on a picture that is full of card-like boxes."""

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


Row = dict[int, Edge]
"""Edges side by side, each by its column counted from the first."""


def find_boards(grey: Pixels) -> Iterator[Placement]:
    """Placements that fit cards' outlines; each board's best guess comes first."""
    # A banner can hide the tops of all four piles, but then it cannot hide their bottoms.
    for depth in (TOP_EDGE, BOTTOM_EDGE):
        edges = [edge for edge in _level_edges(grey, depth) if _has_sides(grey, edge, depth)]
        rows = _fanned_first(list(_rows_of_cards(edges)))
        explained: list[Box] = []
        for row in rows[: max(grey.size // PIXELS_PER_FIT, LEAST_FITS)]:
            if any(box.contains(Point(row[0].middle, row[0].y)) for box in explained):
                continue
            if placement := _fit(grey, row, depth):
                for board in _line_up(grey, placement, list(row)):
                    explained.append(board.box(layout.AREA))
                    yield board


def _level_edges(grey: Pixels, depth: int) -> list[Edge]:
    """Level runs, about as long as a card is wide, that are brighter than what lies outside."""
    shortest, longest = int(EDGE_LENGTH * LEAST_SCALE), EDGE_LENGTH * MOST_SCALE
    # Beyond the picture is taken for table, so that a crop may touch the cards.
    padded = cv2.copyMakeBorder(grey, EDGE_RISE, EDGE_RISE, 0, 0, cv2.BORDER_CONSTANT)
    outside = padded[: len(grey)] if depth == TOP_EDGE else padded[-len(grey) :]
    _, brighter = cv2.threshold(cv2.subtract(grey, outside), LEAST_CONTRAST, 1, cv2.THRESH_BINARY)
    reach = shortest // 2
    cores = cv2.erode(brighter, np.ones((1, 2 * reach + 1), np.uint8), borderValue=(0,))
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


def _rows_of_cards(edges: Sequence[Edge]) -> Iterator[Row]:
    """Gather edges of one length and height that lie whole columns apart."""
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


def _fanned_first(rows: list[Row]) -> list[Row]:
    """Bring forward the rows that have another a card's step below, and keep the order."""
    corners = np.array([(row[0].middle, row[0].y) for row in rows])

    def stands_alone(row: Row) -> bool:
        across, down = np.abs(
            (corners - (row[0].middle, row[0].y)) / row[0].scale - (0, ROW_PITCH)
        ).T
        return not np.any((across < COLUMNS * COLUMN_PITCH) & (down < 2))

    return sorted(rows, key=stands_alone)


def _fit(grey: Pixels, row: Row, depth: int) -> Placement | None:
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


def _line_up(grey: Pixels, placement: Placement, seen: Sequence[int]) -> list[Placement]:
    """Decide which column is the first. Several answers remain if an end column is hidden."""
    tones = Tones.measure(grey, placement, seen)
    if tones is None:
        return []
    firsts = range(max(seen) - COLUMNS + 1, 1)
    lanes = {i: Lane.cut(grey, placement, i, tones) for i in range(firsts[0], COLUMNS)}
    if not any(map(_is_like_no_other_box, lanes.values())):
        return []
    view = in_view(grey, placement)

    def support(first: int) -> tuple[int, int]:
        """How many columns show, and how many have the picture's edge as their excuse."""
        columns = range(first, first + COLUMNS)
        cards = (layout.card(column, 0) for column in columns)
        return (
            sum(bool(lanes[column].bands_with_sides.any()) for column in columns),
            sum(card.left < view.left or card.right > view.right for card in cards),
        )

    most = max(support(first)[0] for first in firsts)
    # Cards may be missing above the highest edge seen; then the reader must say so.
    rise = ROW_PITCH if _runs_off_the_top(lanes[0], layout.TOP - view.top) else 0
    return [
        placement.moved(first * COLUMN_PITCH * placement.x_scale, -rise * placement.y_scale)
        for first in sorted(firsts, key=support, reverse=True)
        if support(first)[0] == most >= LEAST_COLUMNS
    ]


def _is_like_no_other_box(lane: Lane) -> bool:
    """Whether this is cards fanned out at the game's pitch, or a pile of them."""
    if lane.has_card(0) and (lane.has_card(1) or lane.has_cheated_card(1)):
        return True
    return lane.has_pile_foot() or (lane.has_card(0) and lane.has_patterned_border())


def _runs_off_the_top(lane: Lane, headroom: float) -> bool:
    return 1.5 < headroom < ROW_PITCH and lane.has_sides_above()
