"""Captures and reads the board that the run is bound to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bot.desktop.protocol import Desktop
from bot.engine.binding import Binding
from bot.engine.finder import Board
from bot.games.playing import Sight
from bot.vision.reading import CutOff, Mark, Unreadable
from calibration.geometry import Box, Point
from templates.pixels import Pixels

OFF_SCREEN = "part of the board is off screen; bring the whole game into view"
OUT_OF_SIGHT = (
    "the game is not in sight; it may be closed, covered or another game. "
    "If it is in plain view, calibrate"
)
NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


class Eyes:
    def __init__(self, desktop: Desktop, binding: Binding) -> None:
        self._desktop, self._binding = desktop, binding
        self._monitors: list[Box] = []
        self._read_for: Board | None = None
        self._marks: Sequence[Mark] = ()
        self.last: Sight[Any] = Sight(0.0, NO_PICTURE, problem=OUT_OF_SIGHT)

    @property
    def picture(self) -> Pixels | None:
        """What the last look saw, if there was anything to see."""
        return None if self.last.image is NO_PICTURE else self.last.image

    def look(self) -> Sight[Any]:
        """Read the board where it was. An unchanged picture comes back as the same array."""
        time = self._desktop.now()
        if board := self._binding.board:
            region, image = self._capture(board.placement.box(board.player.area))
            if board is not self._read_for or not np.array_equal(image, self.last.image):
                self._read_for, self.last = board, self._read(board, region, image)
        self.last = replace(self.last, time=time)
        return self.last

    def peek(self, box: Box) -> Sight[Any]:
        """Capture one box, given in board units, and read nothing."""
        board, time = self._binding.board, self._desktop.now()
        assert board
        region, image = self._capture(board.placement.box(box))
        if image is NO_PICTURE:
            return Sight(time, image, problem=OFF_SCREEN)
        return Sight(time, image, board.placement.in_picture(region, image.shape[1]))

    def search(self) -> None:
        """Find the board again, or for the first time."""
        monitors, self._monitors = self._monitors, self._desktop.monitors()
        if monitors != self._monitors:
            self._read_for = None
        search = self._binding.search()
        if search and not self._binding.board:
            # Once there has been a board, a saved frame shows its place and not the user's screen.
            image = self.last.image if self._read_for else search.image
            self.last = Sight(0.0, image, problem=OFF_SCREEN if search.cut_off else OUT_OF_SIGHT)

    def covered(self) -> bool:
        """Whether some of what the last look saw belongs to another window."""
        board = self._binding.board
        return bool(board and set(board.windows(self._desktop, self._marks)) != {board.window})

    def win_count(self) -> int | None:
        """The game's own count, from a picture of the whole window: it may lie anywhere there."""
        board = self._binding.board
        region, image = self._capture(self._binding.window_box or Box.around(self._monitors))
        if board is None or image is NO_PICTURE:
            return None
        return board.reader.win_count(image, board.placement.in_picture(region, image.shape[1]))

    def _capture(self, box: Box) -> tuple[Box, Pixels]:
        region = box.within(Box.around(self._monitors))
        return region, self._desktop.grab(region) if region.width and region.height else NO_PICTURE

    def _read(self, board: Board, region: Box, image: Pixels) -> Sight[Any]:
        self._marks = ()
        if not self._within_reach(board) or image is NO_PICTURE:
            return Sight(0.0, image, problem=OFF_SCREEN)
        placement = board.placement.in_picture(region, image.shape[1])
        try:
            reading = board.reader.read_at(image, placement)
        except CutOff as refusal:
            return Sight(0.0, image, placement, problem=str(refusal))
        except Unreadable as refusal:
            problem = str(refusal) if refusal.placement else OUT_OF_SIGHT
            return Sight(0.0, image, placement, None, problem, bool(refusal.placement))
        self._marks = reading.marks
        return Sight(0.0, image, placement, reading.position, board_in_view=True)

    def _within_reach(self, board: Board) -> bool:
        return all(
            any(monitor.contains(Point(x, y)) for monitor in self._monitors)
            for box in map(board.placement.box, board.player.reach)
            for x in (box.left + 1, box.right - 1)
            for y in (box.top + 1, box.bottom - 1)
        )
