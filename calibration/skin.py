"""One edition of a game, as data. The shipped editions and a user's profile are this one type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from templates.colours import Colour
from templates.geometry import Box, Placement, Point
from templates.matching import Glyphs
from templates.pixels import Pixels

Trait = bool | float | str

NEW_GAME = "new-game"
"""The name of the button that starts a game, in `Skin.places` and `Skin.pictures`."""


@dataclass(frozen=True, eq=False)
class TaughtStep:
    """A click that the player made on the way to a new game, and the screen that it was made on."""

    page: str
    """A digest of the window's title, and of its dialog's if the click was in one."""
    picture: Pixels
    """In grey. The points and boxes below, but for `corner`, are in its pixels."""
    corner: Point
    """Where the picture lay in the window."""
    at: Point
    button: Box
    panel: Box | None
    """The dialog round the button. None for a button that lies on the game itself."""
    pointer: Box
    """Where the picture may show a pointer."""
    answer: str = ""
    """The word of the round that had just ended, which the screen may give."""


@dataclass(frozen=True, eq=False)
class TaughtPicture:
    """A picture that an edition was calibrated on, and that it must go on reading."""

    png: bytes
    """Only the cards or tiles and their rims. Reading never needs it, so it is left encoded."""
    placement: Placement
    board: str
    digest: str
    """Of the whole screenshot, so that calibrating on it again replaces this."""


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
    taught_steps: Sequence[TaughtStep] = ()
    screenless_buttons: Sequence[object] = ()
    """As release 0.3.0 stored them. Nobody knows what they answer, so they are never pressed."""
    taught_pictures: Sequence[TaughtPicture] = ()
    guesses: frozenset[str] = frozenset()
    """The places whose names calibration could only guess, until play confirms them."""
    file: Path | None = None
    """The profile that this is, or has grown from."""

    def with_exchanged(self, pairs: Mapping[str, str]) -> "Skin":
        """With the two places of each pair changed over."""
        names = {**pairs, **{other: one for one, other in pairs.items()}}
        return replace(self, places={n: self.places[names.get(n, n)] for n in self.places})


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
