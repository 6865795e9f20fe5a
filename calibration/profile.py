"""What calibration learns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from templates.matching import Glyphs

Colour = tuple[int, int, int]
"""Red, green, blue."""


@dataclass(frozen=True)
class Profile:
    """How one game looks on one user's screen. Labels mean whatever that game's reader says."""

    game: str
    glyphs: Glyphs = field(default_factory=dict)
    colours: Mapping[str, Sequence[Colour]] = field(default_factory=dict)
    placement: tuple[float, float, float, float] | None = None
    """Where the board was (x, y, x scale, y scale): the first place to look, and only that."""


class CalibrationFailed(Exception):
    """Nothing trustworthy could be learnt from the picture. The message says what to try."""
