"""Our own glyphs for the corners of cards. Most are made by scripts/make_card_templates.py."""

from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from templates.cards.corners import TEMPLATE_SIZE, template_of
from templates.matching import Glyphs
from templates.pixels import Pixels, shipped_sheet

# Our own drawing of the ranks in a pixel font, in three hands, so that none is assumed.


PIXEL_RANKS = ("6", "7", "8", "9", "10", "V", "D", "K", "T")

SQUARE = """
.#####. ####### .#####. .#####. ##..#####.. ##....## ######.. ##...##. ########
##...## .....## ##...## ##...## ##.##...##. ##....## ##...##. ##...##. ########
##..... .....## ##...## ##...## ##.##...##. ##....## ##....## ##..##.. ...##...
##..... ....##. ##...## ##...## ##.##...##. ##....## ##....## ##.##... ...##...
######. ...##.. .#####. .###### ##.##...##. ##....## ##....## #####... ...##...
##...## ...##.. ##...## .....## ##.##...##. .##..##. ##....## ##..##.. ...##...
##...## ..##... ##...## .....## ##.##...##. .##..##. ##....## ##...##. ...##...
##...## ..##... ##...## ##...## ##.##...##. ..####.. ##...##. ##...##. ...##...
.#####. ..##... .#####. .#####. ##..#####.. ...##... ######.. ##....## ...##...
"""

ROUND = """
..####. ####### ..###.. ..###.. .##...####.. ##...## #####.. ##...## ########
.##.... ####### .##.##. .##.##. ###..##..##. ##...## ######. ##..##. ...##...
##..... ....##. ##...## ##...## .##..##..##. ##...## ##..### ##.##.. ...##...
######. ....##. .##.##. ##...## .##..##..##. ##...## ##...## ####... ...##...
###.### ...##.. .#####. ###.### .##..##..##. .##.##. ##...## ####... ...##...
##...## ...##.. ##...## .###### .##..##..##. .##.##. ##...## ####... ...##...
##...## ..##... ##...## .....## .##..##..##. .##.##. ##..### ##.##.. ...##...
.##.##. ..##... ###.### ....##. .##..##..##. ..###.. ######. ##..##. ...##...
..###.. .##.... .#####. .####.. .##...####.. ..###.. #####.. ##...## ...##...
"""

HEAVY = """
.#####. ####### .#####. .#####. .##...#####. ##....## ######.. ##....## ########
##...## ####### ##...## ##...## .##..##...## ##....## ##..###. ##...##. ########
##..... .....## ##...## ##...## .##..##...## ##....## ##...### ##...##. ...##...
######. ....##. ####### ##...## .##..##...## ##....## ##....## ##..##.. ...##...
####### ....##. .#####. ####### .##..##...## ###..### ##....## #####... ...##...
##...## ...##.. ##...## .###### .##..##...## .##..##. ##....## ##..##.. ...##...
##...## ...##.. ##...## .....## .##..##...## .######. ##....## ##...##. ...##...
###.### ...##.. ##...## ####### .##..##...## ..####.. ##...### ##...##. ...##...
.#####. ...##.. .#####. .#####. .##...#####. ...##... #######. ##....## ..####..
"""


@cache
def pixel_glyphs() -> Glyphs:
    hands = [_drawings(sheet) for sheet in (SQUARE, ROUND, HEAVY)]
    return {name: [template_of(hand[n]) for hand in hands] for n, name in enumerate(PIXEL_RANKS)}


def _drawings(sheet: str) -> list[Pixels]:
    glyph_rows = zip(*(line.split() for line in sheet.strip().splitlines()), strict=True)
    dots = (np.array([[dot == "#" for dot in row] for row in rows]) for rows in glyph_rows)
    return [np.kron(np.pad(glyph, 1), np.full((4, 4), 255)).astype(np.uint8) for glyph in dots]


# Our own glyphs for the corners of cards, made by scripts/make_card_templates.py.


CHARACTERS = (
    *(*"123456789", "10", *"ABDJKQRTV", *"Д中發白花", "frame", "posy", *"♣♦♥♠"),
    *(f"heavy {number}" for number in range(6, 11)),
)
"""The rows of glyphs.png. A row holds one character's templates side by side."""
FAMILIAR = 0.62
"""A glyph that scores this against our own is that character; less, and it may be anything."""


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
    return [*rendered, *pixel_glyphs().get(character, ())]
