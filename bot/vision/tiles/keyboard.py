"""The page's own keyboard, which stays in sight when a dialog hides the board."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np

from bot.vision.tiles import locating, palette
from calibration.skin import Skin
from solver.wordle import Size
from templates import colours
from templates.colours import Colour
from templates.geometry import Box, Placement, crop
from templates.pixels import Pixels

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
FEWEST_GREENS = 3
"""A won round leaves this many keys green, even if its word repeats letters."""


@dataclass(frozen=True)
class Keyboard:
    colours: Mapping[str, Colour]
    """By letter, taking the keys to be QWERTY."""
    board: Placement
    """Roughly where a board would lie above these keys."""

    def looks_finished(self, profile: Skin) -> bool:
        greens = [key for key in self.colours.values() if palette.looks_right(key, profile)]
        return len(greens) >= FEWEST_GREENS


def find(image: Pixels) -> Keyboard | None:
    """A line of nine keys, centred under ten or over seven."""
    lines = locating.lines(image)
    for middle in (line for line in lines if len(line) == len(ROWS[1])):
        (x, y), pitch = middle.mean(axis=0).tolist(), float(np.diff(middle[:, 0]).mean())
        for other in lines:
            across, down = (other.mean(axis=0) - (x, y)).tolist()
            is_next = len(other) == len(ROWS[2 if down > 0 else 0])
            if is_next and abs(across) < pitch and pitch / 2 < abs(down) < 2 * pitch:
                return _read(image, Placement(x, y, pitch, abs(down)))
    return None


def shows_page(image: Pixels) -> bool:
    """Whether the keyboard is in sight, or the three example words of a "How to play" dialog."""
    words = [line for line in locating.lines(image) if len(line) == Size().length]
    for word in words:
        ys = [other[0, 1] for other in words if np.allclose(word[:, 0], other[:, 0], atol=2)]
        # Each example has its explanation beneath it, unlike the rows of any grid.
        if len(ys) == 3 and np.diff(ys).min() > locating.LONGEST_SHAPE * (word[1, 0] - word[0, 0]):
            return True
    return find(image) is not None


def _read(image: Pixels, keys: Placement) -> Keyboard | None:
    """`keys` has its origin in the middle of G, and a key to the unit."""
    seen = {}
    for row, letters in enumerate(ROWS):
        for column, letter in enumerate(letters):
            below_letter = Box(column - len(letters) / 2 + 0.25, row - 0.78, 0.5, 0.12)
            if (face := crop(image, keys.box(below_letter))).size:
                seen[letter] = colours.typical(face)
    pitch = keys.x_scale
    board = Placement(keys.x - 2.5 * pitch, keys.y - 8.5 * pitch, pitch, pitch)
    return Keyboard(seen, board) if len(seen) == len(ascii_lowercase) else None
