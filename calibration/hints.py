"""What a user can tell calibration, how it asks, and the proof that any skin must pass."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from calibration.table import CardTable
from templates.colours import Colour
from templates.geometry import Box, Point

RANK_FIRST, RANK_LAST, RANK_BELOW = RANKS = "rank-first", "rank-last", "rank-below"
WIN_COUNT = "win-count"

_TARGETS = {
    RANK_FIRST: "the rank of the topmost card in the first column",
    RANK_LAST: "the rank of the topmost card in the last column",
    RANK_BELOW: "the rank of the second card in the first column",
    "flower": "the middle of the flower's place",
    "dragon-r": "the button for the red dragons",
    "dragon-g": "the button for the green dragons",
    "dragon-b": "the button for the white or black dragons",
    NEW_GAME: "the button that deals a new game",
    WIN_COUNT: "the number of wins",
}


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]
    about: Box | None = None
    """The part of the picture in doubt, in pixels."""
    reading: str = ""
    """The cards as they are read so far, with ? for each doubtful one."""


@dataclass(frozen=True)
class Hints:
    board: str | None = None
    """The position in the picture, in the game's notation."""
    colours: Mapping[str, Colour] = field(default_factory=dict)
    """Roughly the colour of each meaning."""
    points: Mapping[str, Point] = field(default_factory=dict)
    """Where things are in the picture. Each is a person's click, and so is a few pixels off."""
    cards: Mapping[Point, str] = field(default_factory=dict)
    """Corrections: the name of the card at a pixel of the picture, or a tile's letter or mark."""
    names_profile: bool = False
    """Whether the user has said which profile the picture belongs to."""
    ask: Callable[[Question], str] | None = None
    """Puts a question and returns one of its choices; None where nobody can answer."""


def point_names(table: CardTable | None) -> tuple[str, ...]:
    """What can be pointed at in a game. One without cards has only its button."""
    return (*RANKS, *table.slots, *table.buttons, NEW_GAME, WIN_COUNT) if table else (NEW_GAME,)


def target_of(name: str) -> str:
    """What a point is on, in words.

    >>> target_of("cell2")
    'the middle of cell 2'
    """
    return _TARGETS.get(name) or f"the middle of {spoken(name)}"


def spoken(name: str) -> str:
    """A pile's name, for a message."""
    stem = name.rstrip("0123456789")
    return f"{stem} {name[len(stem) :]}" if stem != name else f"the {name}'s place"


# Every game's calibration: learn from each board in turn, and keep the first skin that reads.


BoardT = TypeVar("BoardT")


def learn_and_prove(
    boards: Iterable[BoardT],
    learn: Callable[[BoardT], Skin],
    read: Callable[[Skin], str],
    *,
    told: str | None,
    no_board: CalibrationFailed,
    refusal: type[Exception] = CalibrationFailed,
) -> Skin:
    """A skin with which `read` reads the picture, and as the user `told` it, if they did.

    `read` gives the position's notation or raises `refusal`. The failure that got furthest is
    the one raised.
    """
    failures = []
    for board in boards:
        try:
            skin = learn(board)
            seen = read(skin)
        except CalibrationFailed as failure:
            failures.append(failure)
        except refusal as failure:
            failures.append(CalibrationFailed(f"the picture cannot be learnt from: {failure}"))
        else:
            if told in (None, seen):
                return skin
            failures.append(CalibrationFailed(contradiction(f"which shows {seen}"), found=skin))
    raise max(failures, key=lambda failure: (failure.stages, not failure.points), default=no_board)


def contradiction(detail: str) -> str:
    return f"the position given is not the one in the picture, {detail}; check it"
