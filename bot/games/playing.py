"""What the engine and a game's player say to each other: sights one way, and steps the other."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple

from bot.desktop import system
from bot.errors import Problem
from bot.vision.reading import Mark, PositionT
from templates.geometry import Box, Placement, Point, crop
from templates.pixels import Pixels

# What a player can have done with the mouse and the keyboard. Points are in board units.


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


@dataclass(frozen=True)
class Sight(Generic[PositionT]):
    """One capture of the screen, and what was read in it."""

    time: float
    image: Pixels
    placement: Placement | None = None
    """Where in the image the board was last known to be."""
    position: PositionT | None = None
    problem: Problem | None = None
    """Why there is no position."""
    board_in_view: bool = False
    """Whether the board is surely there, readable or not."""
    at_rest: bool = False
    """Whether the picture had stopped changing."""
    marks: Sequence[Mark] = ()
    """Each card or tile that was seen, even if the board was then refused."""

    def crop(self, box: Box) -> Pixels:
        """The pixels of a box given in board units."""
        assert self.placement
        return crop(self.image, self.placement.box(box))


class Animation(NamedTuple):
    kind: str
    parts: int = 1
    """Such as the cards that fly up. Those of one kind take about as long for each part."""


@dataclass(frozen=True)
class Wait(Generic[PositionT]):
    """Watch the screen until it shows something, or comes to rest without showing it."""

    until: Callable[[Sight[PositionT]], object] = lambda sight: False
    quiet: float = 0.0
    """The board is at rest once it has read the same for this many seconds."""
    unread_quiet: float | None = None
    """Like `quiet`, but for an unreadable board, judged by its pixels. It defaults to `quiet`."""
    limit: float = 15.0
    """Seconds after which to stop watching a picture that does neither."""
    box: Box | None = None
    """Capture only this and read nothing, which is many times quicker."""
    poll: float = 0.0
    """The least time between captures, where sparing the processor matters more than speed."""
    animation: Animation | None = None
    """What must run its course first. It is only glanced at until it can be expected to end."""


def capture(box: Box | None = None) -> Wait[PositionT]:
    """A wait that ends with its first sight."""
    return Wait(lambda sight: True, box=box)


Script = Generator[Gesture | Wait[PositionT], Sight[PositionT], Sight[PositionT] | Problem | None]
"""Yields gestures to make and waits to sit through. A wait is answered with its last sight.

It returns the sight by which its step is to be judged, or the problem that kept it from acting,
or None to have the step judged once the board is at rest.
"""


def act_and_wait(gestures: Iterable[Gesture], wait: Wait[PositionT]) -> Script[PositionT]:
    """The script of a step whose gestures do not depend on what the screen shows between them."""
    for gesture in gestures:  # noqa: UP028 - `yield from` would send each answer to the iterable
        yield gesture
    return (yield wait)


@dataclass(frozen=True)
class Step(Generic[PositionT]):
    description: str
    script: Script[PositionT]
    result: Callable[[Sight[PositionT]], PositionT | None] | None
    """The new position, if a sight proves that the step has worked.

    It is asked of unreadable sights too, and again after a pop-up or a pause has come between.
    A step that only clears the way, such as putting down a card, has none.
    """
    is_move: bool = False
    """Moves are counted and reported. Typing a letter or starting a new game is no move."""
    animation: str = ""
    """Names what the step sets going, if the game might ignore input until that is over."""
    explain: Callable[[PositionT | None], Problem | None] = lambda position: None
    """Told where a failed step left the game. It says why, if the player knows."""
    guess: str | None = None
    """A word that may win. It is recorded before it is sent, and `Player.ending` is told of it."""
    unseen_end: "Outcome | None" = None
    """The outcome to record if a dialog hides this step's result and a new game then starts."""
    notice: str = ""
    """Something to tell the user as the step is taken, such as what has just been learnt."""
    expected: PositionT | None = None
    """What should follow, where that can be foreseen. It is only recorded."""
    basis: str | None = None
    """For a recording: with this, `Player.move_at` chooses the same step again."""


@dataclass(frozen=True)
class Surface:
    """The parts of a board that the engine must know, in board units."""

    area: Box
    """What to capture. The reader must read the board in this alone."""
    board: Box
    """The cards or tiles. They and the buttons must be on screen before any input is sent."""
    buttons: tuple[Box, ...]
    focus: Click
    """Gives the game's window the focus, and changes nothing in the game."""
    park: Hover | None = None
    """Takes the pointer, and anything stuck to it, off the board."""


@dataclass(frozen=True)
class Tip:
    """What to tell a person who is playing by hand. Boxes are in board units."""

    board: str
    verdict: str
    """How the game stands, without giving the move away."""
    facts: Mapping[str, Any]
    """The game's own fields of a `hint` event."""
    words: str = ""
    """The move, if there is one."""
    take: Box | None = None
    """The cards to take, or the button to press."""
    put: Box | None = None
    """The card or the empty place to put them on."""
    is_over: bool = False


class Outcome(StrEnum):
    WON = "win"
    LOST = "loss"
    ABANDONED = "abandoned"


class Player(ABC, Generic[PositionT]):
    """Turns sights into steps. It never touches the screen or the clock.

    The engine keeps other windows out of it: no press or key is sent that another would get, and
    `ending` and `recover` see only sights of the game's own window, uncovered.
    """

    surface: Surface
    proportions: tuple[float, ...]
    """Figures that tell this edition from others, at whatever size it is drawn."""
    new_game_seconds: ClassVar[tuple[float, float]]
    """How long a game may take to begin after a press, and may then stand still unreadable."""
    may_be_daily: ClassVar[bool] = False
    """Whether some editions have no next game."""
    cure_for_no_effect: ClassVar[str] = (
        f"click in the game to give it the focus, and {system.cure_for_dropped_input()}"
    )

    @abstractmethod
    def outcome(self, position: PositionT) -> Outcome | None:
        """How the game ended, if it has."""

    @abstractmethod
    def plan(self, position: PositionT) -> list[str] | Problem:
        """What it would do from here, in words."""

    @abstractmethod
    def move_at(self, position: PositionT, basis: str) -> str | None:
        """For a replay: the description of the step that it would choose here."""

    @abstractmethod
    def next_step(self, sight: Sight[PositionT], failures: int) -> Step[PositionT] | Problem:
        """From an unfinished position, at which so many steps have failed already."""

    @abstractmethod
    def is_fresh(self, position: PositionT) -> bool:
        """Whether no move has been made in it."""

    @abstractmethod
    def recover(self, sight: Sight[PositionT], tries: int) -> Step[PositionT] | Problem | None:
        """A safe step that may make the board readable. `tries` such steps have failed so far.

        Failing that, what the user can do, if that is clearer than the sight's own problem.
        """

    @abstractmethod
    def tips(self, sight: Sight[PositionT]) -> Iterator[Tip]:
        """For a person who makes the moves at this position. Each further tip betters the last."""

    def note_new_game(self) -> None:
        """Another game has begun, so what was guessed from the last one may be let go."""
        return

    def looks_over(self, sight: Sight[PositionT]) -> bool:
        """Whether what shows round a hidden board is that of a finished game."""
        return False

    def infer(self, sight: Sight[PositionT]) -> PositionT | None:
        """The position in an unreadable sight at rest, if the last tip's move explains it."""
        return None

    def places_of_doubt(self, sight: Sight[PositionT]) -> list[Box]:
        """For a position that no move explains: where the pointer would be if it held cards."""
        return []

    def seconds_to_rest(self, position: PositionT) -> float:
        """How long this must stand before it gets a tip, where it may only be a passing state."""
        return 0.0

    def ending(
        self, last: str, sight: Sight[PositionT], guess: str | None = None
    ) -> Outcome | None:
        """The outcome, if this still sight shows that our game ended while we were not looking.

        `last` is the notation of its last known position, perhaps from an earlier run's journal,
        and `guess` is that of a step from there, if one was begun.
        A player may refuse a finished position that cannot follow from it, or tell the end from a
        sight with no position, such as the dialog that follows a round.
        """
        return None if sight.position is None else self.outcome(sight.position)

    def hidden_win(self, last: str, guess: str | None) -> PositionT | None:
        """The final position of a win that `ending` has told from a sight with none."""
        return None

    def length(self, position: PositionT) -> int | None:
        """The moves that a finished game took, where it shows them. Otherwise ours are counted."""
        return None
