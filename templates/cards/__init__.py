"""Our own glyphs for the corners of cards, made by scripts/make_card_templates.py."""

from collections.abc import Iterable, Mapping

import numpy as np

from templates.cards import pixel_font
from templates.cards.corners import LOOK_SIZE
from templates.matching import Glyphs
from templates.pixels import Pixels, shipped_sheet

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
    row = shipped_sheet("cards/glyphs.png")[top : top + LOOK_SIZE]
    rendered = [look.copy() for look in np.hsplit(row, row.shape[1] // LOOK_SIZE) if look.any()]
    return [*rendered, *pixel_font.glyphs().get(character, ())]
