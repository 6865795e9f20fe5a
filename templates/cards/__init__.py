"""Our own glyphs for the corners of cards, made by scripts/make_card_templates.py."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources

import cv2
import numpy as np

from templates.cards import pixel_font
from templates.cards.corners import LOOK_SIZE
from templates.matching import Glyphs, Pixels

CHARACTERS = (*"123456789", "10", *"ABDJKQRTV", *"Д中發白花", "frame", "posy")
"""The rows of glyphs.png. A row holds one character's looks side by side."""


def glyphs_for(spellings: Mapping[str, Iterable[str]]) -> Glyphs:
    """For each label, the looks of every character that an edition may print for it.

    >>> sorted(glyphs_for({"jack": "JV", "ten": ["10"]}))
    ['jack', 'ten']
    """
    return {
        label: [look for character in characters for look in _looks(character)]
        for label, characters in spellings.items()
    }


def _looks(character: str) -> list[Pixels]:
    top = CHARACTERS.index(character) * LOOK_SIZE
    row = _sheet()[top : top + LOOK_SIZE]
    rendered = [look.copy() for look in np.hsplit(row, row.shape[1] // LOOK_SIZE) if look.any()]
    return [*rendered, *pixel_font.glyphs().get(character, ())]


@cache
def _sheet() -> Pixels:
    png = resources.files(__name__).joinpath("glyphs.png").read_bytes()
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
