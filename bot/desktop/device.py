"""All that the bot needs of a computer: a screen, a mouse, a keyboard and a clock."""

from typing import Protocol

from calibration.geometry import Box, Point
from templates.matching import Pixels


class Device(Protocol):
    """Coordinates are the pointer's. They may be negative, and coarser than captured pixels."""

    def monitors(self) -> list[Box]: ...

    def grab(self, box: Box) -> Pixels:
        """A BGR picture of part of the screen, at the screen's own resolution."""

    def pointer(self) -> Point: ...

    def move(self, to: Point) -> None: ...

    def button(self, down: bool) -> None: ...

    def key(self, name: str, down: bool) -> None: ...

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...
