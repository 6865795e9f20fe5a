"""Finds the board on any monitor, then captures only that region."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic

import numpy as np

from bot.desktop.device import Device
from bot.games.playing import Sight
from bot.vision.reading import CutOff, PositionT, Reader, Unreadable
from calibration.geometry import Box, Placement, Point
from templates.matching import Pixels

OFF_SCREEN = "part of the board is off screen; bring the whole game into view"
OUT_OF_SIGHT = (
    "the game is not in sight; it may be closed, covered or another game. "
    "If it is in plain view, calibrate"
)


class Eyes(Generic[PositionT]):
    def __init__(
        self, device: Device, reader: Reader[PositionT], area: Box, reach: Iterable[Box]
    ) -> None:
        self._device = device
        self._reader = reader
        self._area = area
        self._reach = tuple(reach)
        self._monitors: list[Box] = []
        self._last: Sight[PositionT] | None = None
        self.board: Placement | None = None
        """Where the board was last found, in the pointer's coordinates."""

    def look(self) -> Sight[PositionT]:
        """Read the board where it was. An unchanged picture comes back as the same array."""
        if self.board is None:
            return self.search()
        time = self._device.now()
        region = self.board.box(self._area).within(Box.around(self._monitors))
        if not (region.width and region.height):
            return Sight(time, np.zeros((1, 1, 3), np.uint8), problem=OFF_SCREEN)
        image = self._device.grab(region)
        if self._last is None or not np.array_equal(image, self._last.image):
            self._last = self._read(image, self.board.in_picture(region, image.shape[1]))
        return replace(self._last, time=time)

    def search(self) -> Sight[PositionT]:
        """Look everywhere, and from now on watch the best board found."""
        self._monitors = self._device.monitors()
        self._last = None
        straddling = [Box.around(self._monitors)] if len(self._monitors) > 1 else []
        glimpse = None
        for region in self._monitors + straddling:
            image = self._device.grab(region)
            try:
                self.board = self._reader.read(image).placement.on_screen(region, image.shape[1])
                return self.look()
            except Unreadable as refusal:
                problem = OFF_SCREEN if isinstance(refusal, CutOff) else OUT_OF_SIGHT
                if refusal.placement:
                    glimpse = refusal.placement.on_screen(region, image.shape[1])
        self.board = glimpse or self.board
        return self.look() if self.board else Sight(self._device.now(), image, problem=problem)

    def _read(self, image: Pixels, placement: Placement) -> Sight[PositionT]:
        sight: Sight[PositionT] = Sight(0.0, image, placement)
        try:
            position = self._reader.read_at(image, placement).position
            sight = replace(sight, position=position, board_in_view=True)
        except CutOff as refusal:
            sight = replace(sight, problem=str(refusal))
        except Unreadable as refusal:
            problem = str(refusal) if refusal.placement else OUT_OF_SIGHT
            sight = replace(sight, problem=problem, board_in_view=bool(refusal.placement))
        return sight if self._within_reach() else Sight(0.0, image, problem=OFF_SCREEN)

    def _within_reach(self) -> bool:
        assert self.board
        return all(
            any(monitor.contains(Point(x, y)) for monitor in self._monitors)
            for box in map(self.board.box, self._reach)
            for x in (box.left + 1, box.right - 1)
            for y in (box.top + 1, box.bottom - 1)
        )
