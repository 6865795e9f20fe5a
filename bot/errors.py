"""Failures that are nobody's bug. Bad input is `solver.errors.BadInput`."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto


class Kind(Enum):
    """What sort of problem it is. Code decides by this, and never by a problem's words."""

    FAILED = auto()
    """The job cannot go on."""
    DISPLAY_LOST = auto()
    """The display has gone, or a call to it hangs."""
    HIDDEN = auto()
    """Part of the board is unclear, moving or off screen, which may pass by itself."""
    NO_BOARD = auto()
    """No board of this game is in sight."""
    COVERED = auto()
    """Another window lies over the board."""
    MOVING = auto()
    """The game's window is being moved."""
    MINIMISED = auto()
    BLACK_CAPTURE = auto()
    """The game may be in plain view, but the system gives only black pictures of it."""
    CARDS_MISSING = auto()
    """Every pile is in plain view but the deck is short, as when cards are in hand."""
    DIALOG = auto()
    """The game shows something of its own over the board, which the user can close."""
    NO_WAY_ON = auto()
    """A game is over, and nothing that is known to start another is there, or works."""
    FROZEN = auto()
    LOCKED = auto()
    CLOSED = auto()
    HOPELESS = auto()
    """This deal or round will not be won."""
    REFUSED = auto()
    """The game turned a step down, and the player knows what to try next."""
    TRIAL = auto()
    """A step was made one way in order to find out whether that way works. That is no fault."""


class Cure(StrEnum):
    """Advice that names a flag. The app has no flags, so it has its own words for each of these."""

    RESUME = "use --resume"
    NEW_GOAL = "raise --wins or --total, or leave out --resume"
    NEXT = "--next"
    ANSWERS = "with --answers"
    BOARD = "with --board"
    TEACH_FONT = "teach its font with `charlatan calibrate wordle --board`"
    CALIBRATE_WORDLE = "run `charlatan calibrate wordle`"
    POINT_AT_BUTTON = "run `charlatan calibrate wordle --new-game X,Y` with a pixel of it"


@dataclass(frozen=True)
class Problem:
    """What is wrong, and what the user can do about it.

    >>> print(Problem(Kind.LOCKED, "the screen is locked", "unlock it"))
    the screen is locked; unlock it
    """

    kind: Kind
    cause: str
    cure: str = ""

    def __str__(self) -> str:
        return f"{self.cause}; {self.cure}" if self.cure else self.cause


class CouldNot(Exception):
    """The job cannot be done as things stand. The message names the cause and the cure."""

    def __init__(self, cause: str | Problem = "", cure: str = "") -> None:
        self.problem = cause if isinstance(cause, Problem) else Problem(Kind.FAILED, cause, cure)
        super().__init__(str(self.problem))


class AlreadyOpen(CouldNot):
    """The app was launched a second time."""


class StoppedByUser(Exception):
    """The user asked the bot to stop."""


class Exit(IntEnum):
    DONE = 0
    COULD_NOT = 1
    BAD_INPUT = 2
    STOPPED = 130


def bug(error: BaseException) -> Problem:
    cure = "start it again, and please report the bug with this message"
    return Problem(Kind.FAILED, f"Charlatan has a bug ({error!r:.200})", cure)
