"""What a player can have done with the mouse and the keyboard. Points are in board units."""

from dataclasses import dataclass

from templates.geometry import Point


@dataclass(frozen=True)
class Hover:
    at: Point


@dataclass(frozen=True)
class Click:
    at: Point
    hold: float = 0.0
    """Seconds to keep the button down, where a game wants longer than the pace gives."""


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


Gesture = Hover | Click | Drag | LetGo | Key
