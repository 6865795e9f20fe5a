"""What a player can have done with the mouse and the keyboard. Points are in board units."""

from dataclasses import dataclass

from calibration.geometry import Point


@dataclass(frozen=True)
class Hover:
    at: Point


@dataclass(frozen=True)
class Click:
    at: Point
    hold: float = 0.0
    """Seconds to keep the button down, where a game wants longer than the pace gives."""
    in_dialog: bool = False
    """Whether it may go to one of the game's dialogs that is a window of its own."""


@dataclass(frozen=True)
class Drag:
    start: Point
    end: Point


@dataclass(frozen=True)
class LetGo:
    """Release a button that somebody else left down."""


@dataclass(frozen=True)
class Key:
    name: str
    wait: float = 0.0
    """Seconds to wait first."""


Gesture = Hover | Click | Drag | LetGo | Key
