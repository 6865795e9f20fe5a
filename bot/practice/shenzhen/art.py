"""The table's own art, in the real game's places and roughly its colours."""

from functools import cache, lru_cache
from itertools import product
from typing import Literal

import numpy as np
import pygame

from bot.practice.drawing import Pen, Pixel, Point, lettering, stamp
from bot.practice.shenzhen.rules import COLUMNS, FLOWER, FLOWER_SLOT, PLACES, Card, Place

# Where things lie: the real game's 1920 x 1080 screen, cut down to the table at (340, 100).


SIZE = (1310, 870)
FELT = pygame.Rect(16, 8, 1279, 802)

# A card is 120 x 230 inside a rim of one pixel, which these sizes and corners include.
CARD = (122, 232)
FIRST_SLOTS = {"column": (62, 289), "cell": (62, 25), "flower": (630, 25), "foundation": (822, 25)}
SLOT_PITCH = 152
ROW_PITCH = 31

BUTTON_WIDTH = 57
DRAGON_BUTTONS = {"r": (548, 59), "g": (548, 142), "b": (548, 225)}
WIN_COUNT = pygame.Rect(16, 827, 228, 32)
INSTRUCTIONS = pygame.Rect(812, 814, 238, 42)
NEW_GAME = pygame.Rect(1056, 814, 238, 42)
NOTICE = (655, 690)


def slot(place: Place) -> pygame.Rect:
    x, y = FIRST_SLOTS[place.kind]
    return pygame.Rect((x + SLOT_PITCH * place.slot, y), CARD)


def home(place: Place, depth: int) -> Pixel:
    x, y = slot(place).topleft
    return x, y + depth * {"column": ROW_PITCH, "foundation": -1}.get(place.kind, 0)


def drop_zone(place: Place) -> pygame.Rect:
    zone = slot(place)
    if place.kind == "column":
        zone.height = SIZE[1] - zone.top
    return zone


def dragon_button_at(point: Pixel) -> str | None:
    for suit, centre in DRAGON_BUTTONS.items():
        if pygame.Vector2(centre).distance_to(point) <= BUTTON_WIDTH / 2:
            return suit
    return None


# The digits and characters on the cards, as paths for `Pen.stroke`.


# On a grid of 12 x 15, for a pen about 3 wide.
DIGITS = {
    1: "M3.2 1.4 L5.6 1.4 L5.6 13.7",
    2: "M1.8 4.4 Q2.2 1.4 5.5 1.4 Q9 1.4 9 4.7 Q9 6.4 7 8.6 L2.2 13.6 L9.6 13.6",
    3: "M2.2 3.4 Q3 1.4 5.5 1.4 Q8.6 1.4 8.6 4.1 Q8.6 6.8 5.5 7 Q9.3 7.2 9.3 10.3"
    " Q9.3 13.6 5.5 13.6 Q2.4 13.6 1.7 11.2",
    4: "M9 13.7 L9 1.4 L8.2 1.4 L1.6 10.3 L11.4 10.3",
    5: "M9.3 1.4 L4 1.4 L3 6.8 Q9.6 4.6 9.6 9.8 Q9.4 13.6 5.4 13.6 Q2.6 13.6 1.5 11.6",
    6: "M7.2 1.2 L2.9 7.8 O6.1 10 3.7",
    7: "M1.5 1.4 L10.2 1.4 L3.8 13.7",
    8: "O6 4.2 2.9 O6 10.3 3.5",
    9: "M5.2 13.8 L9.6 7.2 O6.4 5 3.7",
}

# The rest are on a grid of 18 x 20.
DRAGONS = {
    "r": "M8.7 0.8 L8.8 19.3 M2.9 5.4 L4.2 10.8 M3.2 5.8 L15.6 4.6 L13.8 9.8 L4.2 10.4",
    "g": "M3 3 L7 2 Q5.5 7 0.7 10.7 M3 4.5 L4.8 6"
    " M8.5 1.5 Q11 7 17.5 9 M11.5 1 L10 3 M13.7 3 L11.7 5"
    " M4.5 9 L7.3 8.7 L7 11 L4.7 11.5 L4.5 13.5 L7.2 13.5 Q7.2 17 6 18 L4.3 17"
    " M9.7 8.3 Q9.7 10.5 8.7 11.5 M9.7 8.3 L12 8 L12 10.7 L14 10.7"
    " M9 13 L12.5 12.7 Q11.5 16.5 8.3 17.8 M9.3 14.3 L14 18.2",
    "b": "M3.6 0.7 L14.4 0.7 L14.4 19.3 L3.6 19.3 L3.6 0.7"
    " M3.6 3 L5.9 0.7 M12.1 0.7 L14.4 3 M14.4 17 L12.1 19.3 M5.9 19.3 L3.6 17",
}

PETALS = (
    "M8.4 4 Q8.4 0.6 11.4 0.7 Q15.4 1.4 15.2 6 Q15 8 14 8.5 Q16 10 15 13 Q13.6 15.8 10.4 14.8"
    " Q7.6 13.6 8 10.4 Q3.6 12 3.7 8 Q3 3.6 6 4 Q8 4 8.6 6.6 Q9.4 9 14 8.5 M8 10.4 L9.6 8"
    " O11.6 4.8 1 O11.6 11.4 1 O6 7.4 0.6"
)
STEM = "M5.4 19.3 Q5.6 15 7.2 12 M5.4 19 Q3.6 16.4 3.7 13.4 M5.6 18.6 Q7.6 17 8.2 14.8"

MYRIAD = (
    "M2 3.2 L16 2.6 M6 0.8 L6.6 5 M12 0.6 L11.2 5 M4.6 6.4 L13.4 6 L12.8 11 L5.4 11.3 L4.6 6.4"
    " M5.2 8.8 L13 8.5 M9 6.4 L9 16.4 M2.6 19 L2.6 13.6 L15.6 13.2 Q15.8 17 14.8 19.2 L13 18.4"
    " M5.4 16.8 L12 16 M11.2 14.8 L12.6 17"
)
NUMERALS = {
    1: "M1 11 Q9 9.8 17 10.4",
    2: "M4.5 6.4 L13.5 5.8 M1 15 Q9 13.8 17 14.4",
    3: "M4 4.4 L14 3.8 M5 10.2 L13 9.7 M1 16.6 Q9 15.4 17 16",
    4: "M1.6 5.4 L2.8 16 M2 5.6 L16.4 5 L15.2 16 M2.8 15 L15.2 14.6"
    " M7 5.6 Q7 10 4.6 12 M10.6 5.4 L10.6 10.8 L13.6 11",
    5: "M3.6 3.6 L14.6 3 M8.6 3.6 L6.2 16.4 M3.6 9.8 L13 9.2 L12.2 16.2 M1 17 L17 16.4",
    6: "M8 2 L10 4.6 M1 7.8 L17 7 M6.6 11 Q5 15 2.4 17.2 M11.2 11 Q14 13.6 15.4 17",
    7: "M1.4 10.4 L16 7.4 M7.4 2.4 L7.4 14 Q7.4 17 10.4 17 L15.4 16.6",
    8: "M6.6 6 Q6 13 1.2 16.6 M9 3.6 L10.6 3.4 Q11.4 12.6 17 16.4",
    9: "M7.4 2 Q7.6 13 1.4 17.4 M2.4 7.6 L12 6.6 Q9.6 17 13 17 L16.6 16.8 L16.8 14",
}


# The cards: cream, shaded towards the top, with an index in two corners.


INKS = {"r": "#ae2c14", "g": "#126e4b", "b": "#000000"}
CREAM, SHADE = "#edefe5", "#c0c1b1"
MIDDLE = (CARD[0] // 2, CARD[1] // 2)
WITH_SHADOW = (CARD[0] + 1, CARD[1] + 1)
PIPS_IN_EACH_ROW = {
    1: [1], 2: [1, 1], 3: [1, 2], 4: [2, 2], 5: [2, 1, 2],
    6: [3, 3], 7: [2, 3, 2], 8: [3, 2, 3], 9: [3, 3, 3],
}  # fmt: skip


@cache
def emblem(name: str, zoom: float, width: float, ink: str | None = None) -> pygame.Surface:
    """A dragon or the flower, in its own colours unless given an `ink`."""
    pen = Pen((round(18 * zoom) + 4, round(20 * zoom) + 4))
    if name == FLOWER:
        pen.stroke(STEM, ink or INKS["g"], width * 1.3, (2, 2), zoom)
        pen.stroke(PETALS, ink or INKS["r"], width, (2, 2), zoom)
    else:
        pen.stroke(DRAGONS[name[0]], ink or INKS[name[0]], width, (2, 2), zoom)
    return pen.image()


@cache
def _pip(suit: str, size: int, ink: str) -> pygame.Surface:
    """A coin, a stick of bamboo, or the character for ten thousand."""
    pen, half = Pen((size, size)), size / 2
    if suit == "r":
        pen.stroke("O10 10 9 O10 10 5 O10 10 1", ink, size / 10, zoom=size / 20)
    elif suit == "g":
        pen.box((0.33 * size, 0, 0.34 * size, size), ink, radius=size / 6, width=size / 11)
        pen.box((0.27 * size, half - size / 20, 0.46 * size, size / 10), ink, radius=size / 20)
    else:
        pen.stroke(MYRIAD, ink, 0.6 + size / 22, (size / 20, 0), size / 20)
    return pen.image()


def _index(card: Card) -> pygame.Surface:
    """The top left corner, which is all that shows of a buried card."""
    pen = Pen((32, 44))
    if card.number:
        pen.stroke(DIGITS[card.number], INKS[card.suit], 3.1, at=(12, 10))
    image = pen.image()
    if card.number:
        stamp(image, _pip(card.suit, 12, INKS[card.suit]), (18, 34))
    else:
        stamp(image, emblem(card.name, 1, 1.35), (19, 21))
    return image


def _pip_centres(number: int, across: int, down: int) -> list[Point]:
    rows = PIPS_IN_EACH_ROW[number]
    return [
        (MIDDLE[0] + across * (i - (count - 1) / 2), MIDDLE[1] + down * (j - (len(rows) - 1) / 2))
        for j, count in enumerate(rows)
        for i in range(count)
    ]


def _illustrate(image: pygame.Surface, card: Card) -> None:
    if not card.number:
        stamp(image, emblem(card.name, 3.5, 2.4 if card.name == FLOWER else 3.4), MIDDLE)
    elif card.suit == "b":
        pen = Pen((36, 40))
        pen.stroke(NUMERALS[card.number], INKS["b"], 3, zoom=2)
        stamp(image, pen.image(), (MIDDLE[0], MIDDLE[1] - 22))
        stamp(image, _pip("b", 40, INKS["r"]), (MIDDLE[0], MIDDLE[1] + 22))
    else:
        size, across, down = (22, 25, 26) if card.suit == "r" else (30, 21, 34)
        pip = _pip(card.suit, size * (2 if card.number == 1 else 1), INKS[card.suit])
        for centre in _pip_centres(card.number, across, down):
            stamp(image, pip, centre)


@cache
def _stock() -> pygame.Surface:
    pen = Pen(WITH_SHADOW)
    pen.box((0, 4, 123, 229), "#00140c50", radius=10)
    pen.box((0.4, 2, 121.6, 230), "#8a8987", radius=9)
    pen.box((1.6, 0.2, 118.8, 230.8), "#e7eadf", radius=8)
    image = pen.image()

    pen = Pen(CARD)
    pen.box((1.6, 2, 118.8, 229), "white", radius=8)
    paper = pen.image()
    for y, lit in enumerate(np.interp(range(CARD[1]), (6, 125, 175), (0, 0.85, 1))):
        shade = pygame.Color(SHADE).lerp(CREAM, lit)
        paper.fill(shade, (0, y, CARD[0], 1), special_flags=pygame.BLEND_RGB_MULT)
    image.blit(paper)
    return image


@cache
def face(name: str) -> pygame.Surface:
    card, image = Card(name), _stock().copy()
    index = _index(card)
    image.blit(index)
    image.blit(pygame.transform.rotate(index, 180), index.get_rect(bottomright=CARD))
    _illustrate(image, card)
    return image


@cache
def back() -> pygame.Surface:
    pen = Pen(WITH_SHADOW)
    pen.box((1, 1, 120, 230), "#a5814a", radius=8)
    pen.box((5, 5, 112, 222), "#d9dcc8", radius=5)
    pen.box((7, 7, 108, 218), "#5f9a88", radius=4)
    pen.box((17, 17, 88, 198), "#d9dcc8")
    for column, row in product(range(14), range(32)):
        if (column + row) % 2:
            pen.box((19 + 6 * column, 20 + 6 * row, 6, 6), "#1b7358")
    for radius, ink in ((25, "#d9dcc8"), (23, "#1b7358"), (18, "#a5814a"), (16, "#1b7358")):
        pen.disc(MIDDLE, radius, ink)
    pen.box((MIDDLE[0] - 6, MIDDLE[1] - 6, 12, 12), "#d9dcc8", width=2)
    image = _stock().copy()
    image.blit(pen.image())
    return image


# Everything on the table but the cards: frame, felt, buttons and notices.


ButtonState = Literal["waiting", "ready", "used"]

STEEL, DARK_STEEL, PALE_STEEL = "#3c4c55", "#222b33", "#76858e"
LIT_FELT, DIM_FELT = (0, 88, 58), (1, 42, 25)
CHALK, GOLD = "#7fe0b030", "#e6cf8b"
BUTTON_FACES = {"waiting": "#ac986a", "ready": "#fdfbae", "used": "#685e47"}

HOW_TO_PLAY = (
    "Build the three suits from 1 to 9, at the top right.",
    "Drag a number onto the next higher one of another suit. Such runs move as one.",
    "Each cell, at the top left, holds one card.",
    "Expose four dragons of a kind, and hold their button to collect them in a cell.",
)


def _felt() -> pygame.Surface:
    """Green cloth under a lamp that hangs above the top row."""
    x, y = np.ogrid[: FELT.width, : FELT.height]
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
    image = pygame.Surface(SIZE, 0, 32)
    image.fill(STEEL)
    image.fill(PALE_STEEL, FELT.inflate(6, 6))
    image.fill(DARK_STEEL, FELT.inflate(4, 4))
    image.blit(_felt(), FELT)
    for place in PLACES:
        stamp(image, _slot_mark(checked=place in COLUMNS), slot(place).center)
    stamp(image, emblem(FLOWER, 4.5, 2, CHALK), slot(FLOWER_SLOT).center)
    for area, caption in ((INSTRUCTIONS, "INSTRUCTIONS"), (NEW_GAME, "NEW GAME")):
        image.blit(_tab(caption), area)
    stamp(image, lettering("C H A R L A T A N", 22, PALE_STEEL), (528, 839))
    return image


def _tab(caption: str) -> pygame.Surface:
    width, height = NEW_GAME.size
    pen = Pen((width, height))
    pen.box((0, -8, width, height + 8), DARK_STEEL, radius=7)
    pen.box((2, -8, width - 4, height + 6), "#41525c", radius=5)
    pen.box((2, 0, width - 4, 7), "#9b2716")
    image = pen.image()
    stamp(image, lettering(caption, 20, "#e8ecee"), (width / 2, 25))
    return image


@lru_cache(maxsize=4)
def win_count(wins: int) -> pygame.Surface:
    pen = Pen(WIN_COUNT.size)
    pen.box((0, 0, *WIN_COUNT.size), "#303d46", radius=6)
    pen.box((124, 4, 100, 24), DARK_STEEL, radius=4)
    image = pen.image()
    stamp(image, lettering("WIN COUNT", 19, "#9eabb3"), (62, 17))
    stamp(image, lettering(str(wins), 22, GOLD), (174, 17))
    return image


@cache
def dragon_button(suit: str, state: ButtonState) -> pygame.Surface:
    pen, centre, radius = Pen((72, 72)), (36, 36), BUTTON_WIDTH / 2
    colour = pygame.Color(BUTTON_FACES[state])
    pen.disc(centre, radius + 6, "#fdfbae40" if state == "ready" else CHALK)
    pen.disc(centre, radius + 4, "#042725")
    pen.disc(centre, radius, colour.lerp("black", 0.25).hex)
    pen.disc((36, 35), radius - 2, colour.hex)
    image = pen.image()
    stamp(image, emblem(suit + "D", 1.9, 2), centre)
    return image


@cache
def instructions() -> pygame.Surface:
    pen = Pen((760, 150))
    pen.box((0, 0, 760, 150), DARK_STEEL + "f0", radius=10)
    image = pen.image()
    for row, line in enumerate(HOW_TO_PLAY):
        stamp(image, lettering(line, 24, "#e8ecee"), (380, 30 + 30 * row))
    return image
