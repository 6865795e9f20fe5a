"""One edition of a game, as data. The shipped editions and a user's profile are this one type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from calibration.geometry import Box, Placement, Point
from templates.matching import Glyphs
from templates.pixels import Pixels

Colour = tuple[int, int, int]
"""Red, green, blue."""
Trait = bool | float | str

NEW_GAME = "new-game"
"""The name of the button that starts a game, in `Skin.places` and `Skin.pictures`."""


@dataclass(frozen=True, eq=False)
class Button:
    """Something that is pressed on the way to the next game. Its places are in board units."""

    at: Point
    box: Box
    pictures: Sequence[Pixels]
    """How the box looked, with the pointer on it and without."""


@dataclass(frozen=True, eq=False)
class Skin:
    """How one edition looks and behaves. The keys mean whatever that game's reader says."""

    game: str
    glyphs: Glyphs = field(default_factory=dict)
    colours: Mapping[str, Sequence[Colour]] = field(default_factory=dict)
    placement: Placement | None = None
    """Where the board was when it was learnt: one more place to look, and only that."""
    places: Mapping[str, Box] = field(default_factory=dict)
    """Where cards, slots and buttons lie, in board units."""
    pictures: Mapping[str, Sequence[Pixels]] = field(default_factory=dict)
    """Small BGR pictures of what has no glyph, such as a button or the back of a card."""
    habits: Mapping[str, Trait] = field(default_factory=dict)
    """How the edition behaves, as its player found out."""
    next_game: Sequence[Button] = ()
    """What has been pressed between two games, in that order."""


class CalibrationFailed(Exception):
    """Nothing trustworthy could be learnt from the picture. The message says what to try."""

    def __init__(self, cause: str, points: Sequence[str] = (), found: Skin | None = None) -> None:
        super().__init__(cause)
        self.points = tuple(points)
        """Those that would settle it, if the user gave or corrected them."""
        self.found = found
        """The places that had been found by then."""
        self.stages = 0
        """How many stages of the calibration had been passed."""
