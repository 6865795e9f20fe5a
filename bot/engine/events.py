"""What happens in a run. Each event is one line of the journal and of `play --json`."""

import time
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from bot.errors import Exit
from bot.games.playing import Tip
from templates.geometry import Box, Placement

JOURNAL_VERSION = 2
LARGEST_COUNT = 10**9

# The bounds are what tells a journal's damaged number from a true one.
Count = Annotated[int, Meta(ge=0, le=LARGEST_COUNT)]
Seconds = Annotated[float, Meta(ge=0, le=10**10)]
ScreenBox = tuple[int, int, int, int]
"""Left, top, width and height, in the pointer's coordinates."""


def whole(box: Box) -> ScreenBox:
    return round(box.left), round(box.top), round(box.width), round(box.height)


def now() -> float:
    return round(time.time(), 3)


class Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="event", tag=str.lower):
    """In JSON, the key `event` holds the class's name in lower case."""

    time: Seconds = msgspec.field(default_factory=now)

    def as_json(self) -> dict[str, Any]:
        """The event's line. Keys with no value are left out, but for `profile`.

        >>> Resumed(time=5).as_json()
        {'event': 'resumed', 'time': 5}
        """
        fields = msgspec.to_builtins(self).items()
        return {key: value for key, value in fields if value is not None or key == "profile"}


class Start(Event, frozen=True):
    """A run begins, or goes on with `--resume`."""

    version: Count = JOURNAL_VERSION
    game: str = ""
    goal: Count = 0
    profile: str | None = None
    practice: bool = False
    no_cheat: bool = False
    total: Count | None = None
    have: Count | None = None
    coach: bool | None = None
    """True where the user played, and the coach only watched."""


class Waiting(Event, frozen=True):
    """Play has yet to begin, or the coach's last hint no longer holds. `reason` says why."""

    seconds: Seconds = 0
    reason: str = ""


class Found(Event, frozen=True):
    """Where the game now lies. Nothing should be put over its board, buttons or counter."""

    board: ScreenBox
    buttons: tuple[ScreenBox, ...] = ()
    counter: ScreenBox | None = None
    window: ScreenBox | None = None


class Counter(Event, frozen=True):
    """The game's own count of wins has been read, and the run's goal as it then stands."""

    win_count: Count
    goal: Count


class Plan(Event, frozen=True):
    board: str = ""
    steps: tuple[str, ...] = ()


class Game(Event, frozen=True):
    """A game begins, or is taken over."""

    board: str = ""
    window: int | None = None
    win_count: Count | None = None
    edition: tuple[float, ...] | None = None
    """Its proportions, by which a resumed run knows it again."""
    hard: bool | None = None
    """True if it is played by the rules of hard mode."""


class Trying(Event, frozen=True):
    """A move that may win is about to be made, in a game that soon hides how it ended."""

    move: str = ""
    board: str = ""
    """Before the move."""
    guess: str | None = None
    """The word itself, where `move` describes it."""


class Move(Event, frozen=True):
    move: str = ""
    board: str = ""


class Note(Event, frozen=True):
    """Something worth telling that is no fault."""

    message: str = ""
    safe_to_leave: bool | None = None
    """True in the one note which says that the player need not stay any longer."""


class Press(Event, frozen=True):
    """A button or a key is about to be pressed between two games."""

    what: str = ""
    why: str = ""


class Trouble(StrEnum):
    NO_EFFECT = "no-effect"
    SURPRISE = "surprise"
    HIDDEN = "hidden"


class Incident(Event, frozen=True):
    kind: Trouble = Trouble.SURPRISE
    message: str = ""
    board: str | None = None
    frame: str | None = None


class Cause(StrEnum):
    """Why play stands still."""

    MOUSE = "mouse"
    REQUEST = "request"
    HIDDEN = "hidden"
    FROZEN = "frozen"
    LOCKED = "locked"
    CLOSED = "closed"
    TEACH = "teach"


class Paused(Event, frozen=True):
    cause: Cause = Cause.MOUSE
    reason: str = ""
    seconds: Seconds | None = None
    """How much longer the run will wait. For its user it waits without end."""


class Resumed(Event, frozen=True):
    pass


class GameOver(Event, frozen=True):
    wins: Count = 0
    goal: Count | None = None
    board: str = ""
    moves: Count = 0
    seconds: Seconds = 0.0
    spent_ms: dict[str, Count] = {}
    reason: str | None = None


class Win(GameOver, frozen=True):
    pass


class Loss(GameOver, frozen=True):
    pass


class Abandoned(GameOver, frozen=True):
    pass


class End(Event, frozen=True):
    wins: Count = 0
    reason: str = ""
    status: Exit = Exit.COULD_NOT
    frame: str | None = None


class Hint(Event, frozen=True):
    """What the coach says of a position at rest. No run emits it, so no journal holds it."""

    board: str = ""
    verdict: str = ""
    """How the game stands, without giving the move away."""
    words: str = ""
    """The move, if there is one."""
    is_over: bool = False
    is_repeat: bool = False
    """Whether this was said already, and comes again because the game has moved or reappeared."""

    status: str | None = None
    """Only card games have this, and the fields down to `put`."""
    move: dict[str, int | str] | None = None
    moves_left: int | None = None
    then: str | None = None
    """What the game will do by itself after the move, in words."""
    take: ScreenBox | None = None
    """The cards to take, or the button to press."""
    put: ScreenBox | None = None
    """The card or the empty place to put them on."""

    guess: str | None = None
    left: int | None = None
    likeliest: tuple[str, ...] | None = None
    rows: int | None = None

    @classmethod
    def of(cls, tip: Tip, placement: Placement, *, is_repeat: bool = False) -> "Hint":
        take, put = (box and whole(placement.box(box)) for box in (tip.take, tip.put))
        return cls(
            board=tip.board,
            verdict=tip.verdict,
            words=tip.words,
            is_over=tip.is_over,
            is_repeat=is_repeat,
            take=take,
            put=put,
            **tip.facts,
        )

    def as_json(self) -> dict[str, Any]:
        """The keys that say what to play are there even when there is nothing to play."""
        line = super().as_json()
        return line | {
            key: line.get(key) for key in (("move", "moves_left") if self.status else ("guess",))
        }


AnyEvent = (
    Start | Waiting | Found | Counter | Plan | Game | Trying | Move | Note | Press | Incident
    | Paused | Resumed | Win | Loss | Abandoned | End
)  # fmt: skip
Listener = Callable[[Event], None]
