"""The cards: cream, shaded towards the top, with an index in two corners."""

from functools import cache
from itertools import product

import numpy as np
import pygame

from bot.practice.canvas import stamp
from bot.practice.pen import Pen, Point
from bot.practice.shenzhen import strokes
from bot.practice.shenzhen.layout import CARD
from bot.practice.shenzhen.rules import FLOWER, Card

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
        pen.stroke(strokes.STEM, ink or INKS["g"], width * 1.3, (2, 2), zoom)
        pen.stroke(strokes.PETALS, ink or INKS["r"], width, (2, 2), zoom)
    else:
        pen.stroke(strokes.DRAGONS[name[0]], ink or INKS[name[0]], width, (2, 2), zoom)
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
        pen.stroke(strokes.MYRIAD, ink, 0.6 + size / 22, (size / 20, 0), size / 20)
    return pen.image()


def _index(card: Card) -> pygame.Surface:
    """The top left corner, which is all that shows of a buried card."""
    pen = Pen((32, 44))
    if card.number:
        pen.stroke(strokes.DIGITS[card.number], INKS[card.suit], 3.1, at=(12, 10))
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
        pen.stroke(strokes.NUMERALS[card.number], INKS["b"], 3, zoom=2)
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
