"""The capitals A to Z in many typefaces, and the naming of a letter in an unseen one."""

from functools import cache
from importlib import resources
from string import ascii_lowercase

import cv2
import numpy as np
from numpy.typing import NDArray

from templates.matching import Glyphs, Match, Pixels, match

SHEET = "letters.png"
"""One typeface a row, one letter a column. Made by scripts/make_letter_templates.py."""
SIZE = 28
"""The side of a look, in pixels."""

_BODY = 22  # The side of the square inside a look that its letter is stretched to fill.
_NARROW = 0.62  # Width over height below which a letter stays narrow, or I would be a square.
_FINE = 66  # The height at which a letter is trimmed, so that small ones are cut between pixels.
_INK = 100
_SOFTNESS = 0.8
_SHORTLIST = 3


def to_look(ink: Pixels, stretch: float = 1.0) -> Pixels:
    """Bring a letter, bright on black, to the templates' size, whatever its own proportions.

    `stretch` is how much wider than tall the pixels of `ink` are.
    """
    zoom = _FINE / ink.shape[0]
    fine = cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    fine = cv2.normalize(fine, fine, 0, 255, cv2.NORM_MINMAX)
    left, top, width, height = cv2.boundingRect((fine > _INK).astype(np.uint8))
    look = np.zeros((SIZE, SIZE), np.uint8)
    if height:
        half = max(1, round(_BODY / 2 * min(1.0, stretch * width / height / _NARROW)))
        margin = (SIZE - _BODY) // 2
        look[margin:-margin, SIZE // 2 - half : SIZE // 2 + half] = cv2.resize(
            fine[top : top + height, left : left + width],
            (2 * half, _BODY),
            interpolation=cv2.INTER_AREA,
        )
    return np.asarray(cv2.GaussianBlur(look, (0, 0), _SOFTNESS), np.uint8)


@cache
def shipped() -> Glyphs:
    """The looks of each letter, labelled in lower case."""
    data = resources.files(__package__).joinpath(SHEET).read_bytes()
    sheet = np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
    columns = np.hsplit(sheet, len(ascii_lowercase))
    return {
        letter: list(column.reshape(-1, SIZE, SIZE))
        for letter, column in zip(ascii_lowercase, columns, strict=True)
    }


class Alphabet:
    """The shipped looks, and any that were learnt."""

    def __init__(self, learnt: Glyphs | None = None) -> None:
        self._looks = [
            (letter, look)
            for glyphs in (shipped(), learnt or {})
            for letter in ascii_lowercase
            for look in glyphs.get(letter, ())
            if look.shape == (SIZE, SIZE)
        ]
        self._vectors = np.stack([_unit_vector(look) for _, look in self._looks])

    def name(self, look: Pixels) -> Match:
        """Rank the letters most like a look."""
        # Matching every template would take 40 ms a letter; one product finds those worth it.
        closeness = np.einsum("ij,j->i", self._vectors, _unit_vector(look))
        shortlist: dict[str, list[Pixels]] = {}
        for index in np.argsort(-closeness):
            letter, template = self._looks[index]
            shortlist.setdefault(letter, [template])
            if len(shortlist) == _SHORTLIST:
                break
        return match(look, shortlist)


def _unit_vector(look: Pixels) -> NDArray[np.float32]:
    centred = look.ravel().astype(np.float32) - np.float32(look.mean())
    return np.asarray(centred / max(float(np.linalg.norm(centred)), 1.0), np.float32)
