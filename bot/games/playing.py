"""What every game's player offers: steps, as data, each with a way to see that it worked."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from bot.games.gestures import Gesture
from bot.vision.reading import PositionT
from calibration.geometry import Box, Placement, crop
from templates.pixels import Pixels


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
class Look:
    """A script's request: make these gestures, wait until this time, and look."""

    gestures: tuple[Gesture, ...] = ()
    at: float = -math.inf
    """On the clock of `Sight.time`."""
    only: Box | None = None
    """Capture just this and read nothing, which costs a small part of a whole look."""


@dataclass(frozen=True)
class Missed:
    """A script's report that the game did not take a press, and that it will see to that itself."""

    on_trial: bool = False
    """Whether it was trying out how soon or how brief a press may be. That is no incident."""


ResultT = TypeVar("ResultT")
Script = Generator[Look | Missed, Sight[Any], ResultT]
"""Gestures that depend on what the screen shows meanwhile. Each `Look` is sent its sight."""


@dataclass(frozen=True)
class Action(Generic[PositionT]):
    """Gestures, and what the screen must then show."""

    gestures: tuple[Gesture, ...]
    result: Callable[[Sight[PositionT], Sight[PositionT]], PositionT | None]
    """Given the sight before the gestures, timed at their end, and one after: the new position.

    It is asked of unreadable sights too, and again after a pop-up or a pause has come between.
    """
    animation: float = 0.5
    """How many seconds the board may stay unreadable before we suspect trouble."""
    response: float = 0.6
    """How many seconds it may show a wrong position before we believe that."""
    tail: float = 0.0
    """How long its animation may run on, too slight to see, with the game still deaf to input."""
    script: "Script[PositionT | Obstructed | None] | None" = None
    """Makes the gestures and waits in the engine's place. It returns the new position, or None."""


@dataclass(frozen=True)
class Step(Generic[PositionT]):
    description: str
    action: Action[PositionT]
    is_move: bool = True
    """False for chores, such as typing a letter or starting a new game."""
    may_win: bool = False
    """Has the move recorded before it is made, so that `Player.ending` can be told of it."""
    notice: str = ""
    """Something to tell the user as the step is taken, such as what has just been learnt."""


class Outcome(StrEnum):
    WON = "win"
    LOST = "loss"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Hopeless:
    """There is no way on, as when a position cannot be won or the solver gave up on it."""

    reason: str


@dataclass(frozen=True)
class Obstructed:
    """Something that the next step needs is hidden. The reason says what the user can do."""

    reason: str


@dataclass(frozen=True)
class Notice:
    """Words for the user about something that is no fault, and no reason to slow down."""

    message: str


class Player(ABC, Generic[PositionT]):
    """Turns positions into steps. It never touches the screen or the clock.

    The engine keeps other windows out of it: no press or key is sent that another would get, and
    `ending`, `restart` and `rescue` see only sights of the game's own window, uncovered.
    """

    area: Box
    """What to capture, in board units. The reader must read the board in this alone."""
    reach: tuple[Box, ...]
    """What must be on screen before any input is sent. The first box holds the cards or tiles."""
    park: tuple[Gesture, ...] = ()
    """Takes the pointer, and anything stuck to it, off the board."""
    focus: tuple[Gesture, ...] = ()
    """Gives the game's window the focus, and changes nothing in the game."""
    think_seconds = math.inf
    """When `next_step` has solved for this long, the game is given up as `Hopeless`."""
    count_seconds = 0.5
    """How long a won game gets to count its win, where its counter cannot be read."""
    no_effect_causes = (
        "Its window may lack the focus; on Windows it may be running as administrator (then run "
        "Charlatan so too); on macOS your terminal may lack the Accessibility permission"
    )
    """The likely causes when input has no effect."""

    @property
    def frame_seconds(self) -> float:
        """The time between the game's frames, where presses must be seen to outlast it."""
        return 0.0

    @abstractmethod
    def outcome(self, position: PositionT) -> Outcome | None:
        """How the game ended, if it has."""

    @abstractmethod
    def plan(self, position: PositionT) -> list[str] | Hopeless:
        """What it would do from here, in words."""

    @abstractmethod
    def next_step(
        self, position: PositionT, sight: Sight[PositionT]
    ) -> Step[PositionT] | Hopeless | Obstructed: ...

    @abstractmethod
    def new_game(self, sight: Sight[PositionT]) -> Step[PositionT] | Obstructed | Hopeless | None:
        """None where the game offers no way to start another; `Hopeless` fails the run.

        The sight has no position if the end was known only from the counter or from `ending`.
        """

    @abstractmethod
    def rescue(self, sight: Sight[PositionT], attempt: int) -> tuple[Gesture, ...]:
        """Gestures that are safe on a board that stays unreadable, and may mend it; often none."""

    @abstractmethod
    def failed(self, step: Step[PositionT], position: PositionT) -> str | Notice | Hopeless | None:
        """Learn from a step that left the game here instead.

        Returns the incident's cause if that is known, a `Notice` if this was no incident, or
        `Hopeless` to fail the run.
        """

    def ending(self, last: str, sight: Sight[PositionT], move: str | None = None) -> Outcome | None:
        """How our game has ended, by a sight at rest that no step of ours was seen to bring about.

        `last` is the notation of its last known position, perhaps from an earlier run's journal,
        and `move` describes a step from there that `may_win`, if one was begun.
        A player may refuse a finished position that cannot follow from it, or tell the end from a
        sight with no position, such as the dialog that follows a round.
        """
        return None if sight.position is None else self.outcome(sight.position)

    def restart(self, sight: Sight[PositionT]) -> Step[PositionT] | Hopeless | None:
        """A way to a playable board from a sight at rest that has none, but is surely between
        games: the button in the dialog that ends a round, say."""
        return None

    def locate_restart(self, image: Pixels) -> Placement | None:
        """Where the board must lie, in a picture that shows none but shows what `restart` needs."""
        return None

    def waits_for(self, sight: Sight[PositionT]) -> str | None:
        """What the user can do about an unreadable sight, if that is clearer than its `problem`.

        Until a board is found, the sight is of a whole monitor and has no placement.
        """
        return None

    def length(self, position: PositionT) -> int | None:
        """The moves that a finished game took, where it shows them. Otherwise ours are counted."""
        return None

    def warning(self, wins: int) -> str | None:
        """What will keep a run from winning so many games, if that is known at the start."""
        return None
