"""Our own glyphs for the corners of cards, made by scripts/make_card_templates.py."""

from collections.abc import Iterable, Mapping

import numpy as np

from templates.cards import pixel_font
from templates.cards.corners import TEMPLATE_SIZE
from templates.matching import Glyphs
from templates.pixels import Pixels, shipped_sheet

CHARACTERS = (
    *(*"123456789", "10", *"ABDJKQRTV", *"Д中發白花", "frame", "posy", *"♣♦♥♠"),
    *(f"heavy {number}" for number in range(6, 11)),
)
"""The rows of glyphs.png. A row holds one character's templates side by side."""


def glyphs_for(spellings: Mapping[str, Iterable[str]]) -> Glyphs:
    """For each label, the templates of every character that an edition may print for it.

    >>> sorted(glyphs_for({"jack": "JV", "ten": ["10"]}))
    ['jack', 'ten']
    """
    return {
        label: [template for character in characters for template in _templates(character)]
        for label, characters in spellings.items()
    }


def _templates(character: str) -> list[Pixels]:
    top = CHARACTERS.index(character) * TEMPLATE_SIZE
    row = shipped_sheet("cards/glyphs.png")[top : top + TEMPLATE_SIZE]
    rendered = [
        template.copy()
        for template in np.hsplit(row, row.shape[1] // TEMPLATE_SIZE)
        if template.any()
    ]
    return [*rendered, *pixel_font.glyphs().get(character, ())]
