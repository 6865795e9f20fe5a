"""What every game's reader offers: find the board in a picture, then read it or refuse."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from bot.errors import Kind, Problem
from calibration.hints import Hints
from calibration.skin import Skin
from templates.geometry import Box, Placement
from templates.pixels import Pixels

PositionT = TypeVar("PositionT")


@dataclass(frozen=True)
class Mark:
    """One thing seen, for annotated pictures. The box is in board units."""

    box: Box
    label: str
    confidence: float
    drawn: str = ""
    """The label as this edition prints it, where that is not the notation's."""

    @property
    def text(self) -> str:
        return self.drawn or self.label


@dataclass(frozen=True)
class Reading(Generic[PositionT]):
    """A settled, possible position. `str(position)` is its notation."""

    position: PositionT
    placement: Placement
    marks: tuple[Mark, ...] = ()
    details: Mapping[str, str] = field(default_factory=dict)
    """What else the picture shows that the notation has no place for."""
    win_count: int | None = None
    """Filled in by `Reader.read`. In play, ask `Reader.win_count` when it is wanted."""
    extent: Box | None = None
    """Round all the board's cards or tiles, in board units."""
    skin: Skin | None = field(default=None, compare=False)
    """The edition that it was read as. Filled in by `Reader.read`."""


class Unreadable(Exception):
    """The picture shows no settled board. The message says why, and what to do."""

    def __init__(
        self, reason: str | Problem, placement: Placement | None = None, marks: Iterable[Mark] = ()
    ) -> None:
        super().__init__(str(reason))
        self.problem = reason if isinstance(reason, Problem) else Problem(Kind.HIDDEN, reason)
        self.placement = placement
        """Set only where this game's board is surely there, though covered or in motion."""
        self.marks = tuple(marks)


def hidden(cause: str, cure: str = "") -> Unreadable:
    """The usual refusal: something is covered, moving or unclear."""
    return Unreadable(Problem(Kind.HIDDEN, cause, cure))


class CutOff(Unreadable):
    """The board runs over the edge of the picture, too far to be read."""


class Reader(ABC, Generic[PositionT]):
    """Reads one edition of one game from BGR pictures."""

    others: Sequence[Any] = ()
    """The readers of the user's other editions, which a search tries too."""

    def __init__(self, skin: Skin) -> None:
        self.skin = skin

    def adopt(self, skin: Skin) -> None:
        """Go on with a skin that play has added to. A run stores it as the user's profile."""
        self.skin = skin

    @abstractmethod
    def locate(self, image: Pixels, *, quick: bool = False) -> Iterable["Located[PositionT]"]:
        """The boards that a picture may hold, likeliest first. If `quick`, only the plainest."""

    @abstractmethod
    def read_at(self, image: Pixels, placement: Placement) -> Reading[PositionT]:
        """Read the board at a known place, quickly, or raise `Unreadable`."""

    @abstractmethod
    def learn(self, image: Pixels, hints: Hints) -> Skin:
        """Learn from this picture, or raise `CalibrationFailed`.

        If it shows a stored edition, the skin has grown from that one, and has its `file`.
        """

    @abstractmethod
    def own_parts(self, image: Pixels, reading: Reading[PositionT]) -> list[Box]:
        """What a picture must keep to be read again, in board units. It is all the game's own."""

    @property
    def skin_in_use(self) -> Skin:
        """For a recording. A reader that has this, and is `knowing` the `context`, reads alike."""
        return self.skin

    @property
    def context(self) -> dict[str, str]:
        return {}

    def knowing(self, context: Mapping[str, str]) -> "Reader[PositionT]":
        """Raises `ValueError` for a context that is damaged."""
        return self

    @property
    def skins(self) -> list[Skin]:
        """Of every stored edition."""
        return [self.skin, *(other.skin for other in self.others)]

    def locate_hidden(self, image: Pixels) -> Placement | Problem | None:
        """For a picture with no board in sight: where the game hides one, or what hides it."""
        return None

    def win_count(self, image: Pixels, placement: Placement) -> int | None:
        """The game's own count of wins, where it shows one that can be read for sure."""
        return None

    def read(self, image: Pixels, *, quick: bool = False) -> Reading[PositionT]:
        """Find the board and read it, or raise the most telling refusal."""
        refusal = Unreadable(
            "no board found; take the picture with the whole game in view, or calibrate if its art "
            "is new"
        )
        for reader, placement in self.locate(image, quick=quick):
            try:
                reading = reader.read_at(image, placement)
                count = reader.win_count(image, placement)
                return replace(reading, win_count=count, skin=reader.skin)
            except Unreadable as error:
                if refusal.placement is None and error.placement is not None:
                    refusal = error
        raise refusal


class Located(NamedTuple, Generic[PositionT]):
    """A board's place in a picture, and the reader for the edition that lies there."""

    reader: Reader[PositionT]
    placement: Placement
