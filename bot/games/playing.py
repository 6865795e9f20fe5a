"""What every game's player offers: steps, as data, each with a way to see that it worked."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic

from bot.vision.reading import PositionT
from bot.vision.resample import crop
from calibration.geometry import Box, Placement, Point
from templates.matching import Pixels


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
    wait: float = 0.0
    """Seconds to wait first."""


Gesture = Hover | Click | Drag | LetGo | Key
"""Points are in board units."""


@dataclass(frozen=True)
class Sight(Generic[PositionT]):
    """One look at the screen."""

    time: float
    image: Pixels
    placement: Placement | None = None
    """Where in the image the board was last known to be."""
    position: PositionT | None = None
    problem: str = ""
    """Why there is no position."""
    board_in_view: bool = False
    """Whether the board is surely there, readable or not."""

    def crop(self, box: Box) -> Pixels:
        """The pixels of a box given in board units."""
        assert self.placement
        return crop(self.image, self.placement.box(box))


@dataclass(frozen=True)
class Action(Generic[PositionT]):
    """Gestures, and what the screen must then show."""

    gestures: tuple[Gesture, ...]
    result: Callable[[Sight[PositionT], Sight[PositionT]], PositionT | None]
    """Given the sight before the gestures, timed at their end, and one after: the new position."""
    animation: float = 0.5
    """How many seconds the board may stay unreadable before we suspect trouble."""
    response: float = 0.6
    """How many seconds it may show a wrong position before we believe that."""
    tail: float = 0.0
    """How long its animation may run on, too slight to see, with the game still deaf to input."""


@dataclass(frozen=True)
class Step(Generic[PositionT]):
    description: str
    action: Action[PositionT]
    is_move: bool = True
    """False for chores, such as typing a letter or starting a new game."""


class Outcome(StrEnum):
    WON = "win"
    LOST = "loss"
    ABANDONED = "abandoned"


class Hopeless(Exception):
    """This position cannot be won, or the solver gave up on it."""


class Obstructed(Exception):
    """The board reads, but something else that the next step needs is hidden."""


class Player(ABC, Generic[PositionT]):
    """Turns positions into steps. It never touches the screen or the clock."""

    area: Box
    """What to capture, in board units. The reader must find and read the board in this alone."""
    reach: tuple[Box, ...]
    """What must be on screen before any input is sent."""
    park: tuple[Gesture, ...] = ()
    """Takes the pointer, and anything stuck to it, off the board."""
    focus: tuple[Gesture, ...] = ()
    """Gives the game's window the focus, and changes nothing in the game."""
    deafness = (
        "Its window may lack the focus; on Windows it may be running as administrator (then run "
        "Charlatan so too); on macOS your terminal may lack the Accessibility permission"
    )
    """The likely causes when input has no effect."""

    @abstractmethod
    def outcome(self, position: PositionT) -> Outcome | None:
        """How the game ended, if it has."""

    @abstractmethod
    def plan(self, position: PositionT) -> list[str]:
        """What it would do from here, in words. Raises `Hopeless`."""

    @abstractmethod
    def next_step(self, position: PositionT, sight: Sight[PositionT]) -> Step[PositionT]:
        """Raises `Hopeless` or `Obstructed`."""

    @abstractmethod
    def new_game(self, sight: Sight[PositionT]) -> Step[PositionT] | None:
        """None where the game offers no way to start another. Raises `Obstructed`."""

    @abstractmethod
    def rescue(self, sight: Sight[PositionT], attempt: int) -> tuple[Gesture, ...]:
        """Gestures that are safe on a board that stays unreadable, and may mend it; often none."""

    @abstractmethod
    def failed(self, step: Step[PositionT], position: PositionT) -> str | None:
        """Learn from a step that left the game here instead. Returns the cause, if it is known."""
