"""Everything on the table but the cards: frame, felt, buttons and notices."""

from functools import cache, lru_cache
from itertools import product
from typing import Literal

import numpy as np
import pygame

from bot.practice.canvas import stamp
from bot.practice.pen import Pen, lettering
from bot.practice.shenzhen import faces, layout
from bot.practice.shenzhen.rules import COLUMNS, FLOWER, FLOWER_SLOT, PLACES

ButtonState = Literal["waiting", "ready", "used"]

STEEL, DARK_STEEL, PALE_STEEL = "#3c4c55", "#222b33", "#76858e"
LIT_FELT, DIM_FELT = (0, 88, 58), (1, 42, 25)
CHALK, GOLD = "#7fe0b030", "#e6cf8b"
BUTTON_FACES = {"waiting": "#ac986a", "ready": "#fdfbae", "used": "#685e47"}

INSTRUCTIONS = (
    "Build the three suits from 1 to 9, at the top right.",
    "Drag a number onto the next higher one of another suit. Such runs move as one.",
    "Each cell, at the top left, holds one card.",
    "Expose four dragons of a kind, and hold their button to collect them in a cell.",
)


def _felt() -> pygame.Surface:
    """Green cloth under a lamp that hangs above the top row."""
    x, y = np.ogrid[: layout.FELT.width, : layout.FELT.height]
    light = np.exp(-(((x - 640) / 560) ** 2) - ((y - 60) / 430) ** 2)
    colours = DIM_FELT + light[..., None] * np.subtract(LIT_FELT, DIM_FELT)
    return pygame.surfarray.make_surface(colours.round().astype(np.uint8))


@cache
def _slot_mark(checked: bool) -> pygame.Surface:
    pen = Pen((132, 242))
    if checked:
        for column, row in product(range(21), range(39)):
            if (column + row) % 2:
                pen.box((3 + 6 * column, 4 + 6 * row, 6, 6), "#7fe0b010")
    else:
        pen.box((0, 0, 132, 242), CHALK, radius=13, width=2)
    return pen.image()


@cache
def background() -> pygame.Surface:
    image = pygame.Surface(layout.SIZE, 0, 32)
    image.fill(STEEL)
    image.fill(PALE_STEEL, layout.FELT.inflate(6, 6))
    image.fill(DARK_STEEL, layout.FELT.inflate(4, 4))
    image.blit(_felt(), layout.FELT)
    for place in PLACES:
        stamp(image, _slot_mark(checked=place in COLUMNS), layout.slot(place).center)
    stamp(image, faces.emblem(FLOWER, 4.5, 2, CHALK), layout.slot(FLOWER_SLOT).center)
    for area, caption in ((layout.INSTRUCTIONS, "INSTRUCTIONS"), (layout.NEW_GAME, "NEW GAME")):
        image.blit(_tab(caption), area)
    stamp(image, lettering("C H A R L A T A N", 22, PALE_STEEL), (528, 839))
    return image


def _tab(caption: str) -> pygame.Surface:
    width, height = layout.NEW_GAME.size
    pen = Pen((width, height))
    pen.box((0, -8, width, height + 8), DARK_STEEL, radius=7)
    pen.box((2, -8, width - 4, height + 6), "#41525c", radius=5)
    pen.box((2, 0, width - 4, 7), "#9b2716")
    image = pen.image()
    stamp(image, lettering(caption, 20, "#e8ecee"), (width / 2, 25))
    return image


@lru_cache(maxsize=4)
def win_count(wins: int) -> pygame.Surface:
    pen = Pen(layout.WIN_COUNT.size)
    pen.box((0, 0, *layout.WIN_COUNT.size), "#303d46", radius=6)
    pen.box((124, 4, 100, 24), DARK_STEEL, radius=4)
    image = pen.image()
    stamp(image, lettering("WIN COUNT", 19, "#9eabb3"), (62, 17))
    stamp(image, lettering(str(wins), 22, GOLD), (174, 17))
    return image


@cache
def dragon_button(suit: str, state: ButtonState) -> pygame.Surface:
    pen, centre, radius = Pen((72, 72)), (36, 36), layout.BUTTON_WIDTH / 2
    colour = pygame.Color(BUTTON_FACES[state])
    pen.disc(centre, radius + 6, "#fdfbae40" if state == "ready" else CHALK)
    pen.disc(centre, radius + 4, "#042725")
    pen.disc(centre, radius, colour.lerp("black", 0.25).hex)
    pen.disc((36, 35), radius - 2, colour.hex)
    image = pen.image()
    stamp(image, faces.emblem(suit + "D", 1.9, 2), centre)
    return image


@cache
def instructions() -> pygame.Surface:
    pen = Pen((760, 150))
    pen.box((0, 0, 760, 150), DARK_STEEL + "f0", radius=10)
    image = pen.image()
    for row, line in enumerate(INSTRUCTIONS):
        stamp(image, lettering(line, 24, "#e8ecee"), (380, 30 + 30 * row))
    return image
