"""Searches part of the screen for boards, and asks which window each lies in."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import mode
from typing import Any

import numpy as np

from bot.desktop.protocol import Desktop, Window
from bot.games.playing import Player
from bot.vision.reading import CutOff, Mark, Reader, Unreadable
from calibration.geometry import Box, Placement, Point, blank_out
from templates.pixels import Pixels

MOST_BOARDS = 6
GRID = (0.02, 0.26, 0.5, 0.74, 0.98)
"""Where to ask for the window, across and down a board that does not read."""
APP_TITLE = re.compile("Charlatan($|: )")
"""Our own window shows a picture of the game."""


@dataclass(frozen=True)
class Board:
    """A board on the screen, and what reads and plays its edition."""

    reader: Reader[Any]
    player: Player[Any]
    placement: Placement
    """In the pointer's coordinates."""
    position: Any = None
    """What it showed when it was found, if it could be read."""
    marks: Sequence[Mark] = ()
    win_count: int | None = None
    window: Window | None = None

    @property
    def box(self) -> Box:
        """The cards or tiles."""
        return self.placement.box(self.player.reach[0])

    @property
    def finished(self) -> bool:
        return self.position is not None and self.player.outcome(self.position) is not None

    def pixel(self, point: Point) -> Point:
        return Point(*map(math.floor, self.placement.point(point)))

    def overlaps(self, other: "Board") -> bool:
        return self.box.contains(other.box.centre)

    def windows(self, desktop: Desktop, marks: Sequence[Mark]) -> Iterator[Window | None]:
        """The window in front at each thing seen, or with none, all over the board."""
        left, top, width, height = self.player.reach[0]
        spread = [Point(left + x * width, top + y * height) for x, y in product(GRID, GRID)]
        points = [mark.box.centre for mark in marks] or spread
        return (desktop.window_at(self.pixel(point)) for point in points)


@dataclass(frozen=True)
class Search:
    image: Pixels
    boards: Sequence[Board]
    cut_off: bool
    """Whether something like a board ran over the edge."""


class Finder:
    def __init__(self, desktop: Desktop, player_of: Callable[[Reader[Any]], Player[Any]]) -> None:
        self._desktop, self._player_of = desktop, player_of
        self._latest: dict[tuple[Reader[Any], Box], Search] = {}

    def search(self, reader: Reader[Any], region: Box) -> Search:
        """Every board in a region. A picture that has not changed is not searched again."""
        image = self._desktop.grab(region)
        found = self._latest.get((reader, region))
        if found is None or not np.array_equal(image, found.image):
            if len(self._latest) > MOST_BOARDS:
                self._latest.clear()
            found = self._latest[reader, region] = self._search(reader, region, image)
        boards = [
            replace(board, window=mode(board.windows(self._desktop, board.marks)))
            for board in found.boards
        ]
        return replace(found, boards=[board for board in boards if not self._is_in_app(board)])

    def _is_in_app(self, board: Board) -> bool:
        return board.window is not None and bool(APP_TITLE.match(self._desktop.title(board.window)))

    def _search(self, reader: Reader[Any], region: Box, image: Pixels) -> Search:
        """A reader may stop at the likeliest board, so each is blanked out to show the next."""
        boards: list[Board] = []
        rest, cut_off = image.copy(), False
        while len(boards) < MOST_BOARDS:
            board, at_edge = self._likeliest(reader, rest, boards)
            cut_off |= at_edge
            if board is None:
                break
            boards.append(board)
            blank_out(rest, board.box)
        if not boards and (placement := self._player_of(reader).locate_restart(image)):
            boards.append(Board(reader, self._player_of(reader), placement))
        width = image.shape[1]
        placed = [replace(b, placement=b.placement.on_screen(region, width)) for b in boards]
        return Search(image, placed, cut_off)

    def _likeliest(
        self, reader: Reader[Any], image: Pixels, known: Sequence[Board]
    ) -> tuple[Board | None, bool]:
        """A new board that reads, or else one that is surely there; and whether any was cut off."""
        glimpse, cut_off = None, False
        for edition, placement in reader.locate(image):
            board = Board(edition, self._player_of(edition), placement)
            if any(other.overlaps(board) for other in known):
                continue
            try:
                reading = edition.read_at(image, placement)
            except Unreadable as refusal:
                cut_off |= isinstance(refusal, CutOff)
                glimpse = glimpse or (board if refusal.placement else None)
            else:
                read = replace(board, position=reading.position, marks=reading.marks)
                return replace(read, win_count=edition.win_count(image, placement)), cut_off
        return glimpse, cut_off
