"""The pictures on the face cards and the back. Each is half drawn, and then mirrored."""

import math
from collections.abc import Sequence

import pygame

from bot.practice.canvas import blank

WHITE, LIGHT, GREY, DARK, FAINT = "#ffffff", "#d0d0d0", "#808080", "#484848", "#2c2c2c"
MIDDLE = 35


class Mirror:
    """A card-sized drawing. `x` counts outwards from the middle, to both sides."""

    def __init__(self) -> None:
        self._half = blank((MIDDLE + 1, 95))

    def shape(self, fill: str, edge: str, *corners: tuple[float, float]) -> None:
        pygame.draw.polygon(self._half, fill, corners)
        self.line(edge, *corners)

    def line(self, ink: str, *points: tuple[float, float]) -> None:
        pygame.draw.lines(self._half, ink, False, points)

    def disc(self, fill: str, edge: str, centre: tuple[float, float], radius: int) -> None:
        pygame.draw.circle(self._half, fill, centre, radius)
        pygame.draw.circle(self._half, edge, centre, radius, width=1)

    def dots(self, ink: str, places: Sequence[tuple[float, float]]) -> None:
        for place in places:
            self._half.set_at(place, ink)

    def rays(self, ink: str, height: int, inner: int, outer: int, degrees: range) -> None:
        for angle in degrees:
            self.line(ink, _polar(height, inner, angle), _polar(height, outer, angle))

    def image(self) -> pygame.Surface:
        image = blank((2 * MIDDLE + 1, 95))
        image.blit(pygame.transform.flip(self._half, True, False), (0, 0))
        image.blit(self._half, (MIDDLE, 0))
        return image


def _polar(height: int, radius: float, degrees: float) -> tuple[int, int]:
    """A point around (0, height), clockwise from straight up."""
    angle = math.radians(degrees)
    return round(radius * math.sin(angle)), round(height - radius * math.cos(angle))


def _bust(art: Mirror, robe: str) -> None:
    art.shape(robe, LIGHT, (0, 60), (8, 60), (23, 67), (28, 77), (28, 88), (0, 88))
    art.dots("black", [(x, y) for y in range(72, 87, 4) for x in range(8 + y % 8 // 2, 25, 4)])
    art.shape(LIGHT, "black", (0, 52), (5, 52), (5, 62), (0, 68))
    art.shape(WHITE, "black", (0, 28), (11, 28), (11, 47), (8, 53), (3, 57), (0, 57))
    art.line("black", (3, 37), (5, 36), (8, 37))
    art.line("black", (4, 40), (7, 40), (6, 41), (5, 41))
    art.line(GREY, (1, 41), (2, 46), (0, 47))
    art.line("black", (0, 51), (2, 51), (3, 50))


def _jack(art: Mirror) -> None:
    """A laboratory hand, in cap and goggles."""
    art.rays(FAINT, 42, 20, 28, range(50, 130, 10))
    _bust(art, DARK)
    art.shape(WHITE, "black", (0, 70), (6, 59), (13, 63), (8, 76))
    art.dots(WHITE, [(0, y) for y in range(76, 87, 3)])
    art.shape(DARK, LIGHT, (0, 8), (8, 9), (14, 17), (15, 23), (12, 28), (0, 28))
    art.shape(GREY, WHITE, (0, 27), (13, 27), (13, 30), (7, 33), (0, 33))
    art.shape(WHITE, WHITE, (0, 15), (3, 19), (0, 23))
    art.line("black", (0, 40), (11, 40))
    art.disc(GREY, "black", (6, 41), 4)
    art.dots(WHITE, [(5, 39), (4, 40)])


def _queen(art: Mirror) -> None:
    art.shape(DARK, LIGHT, (0, 7), (7, 12), (17, 21), (22, 32), (20, 43), (0, 46))
    art.rays(GREY, 33, 10, 18, range(0, 110, 15))
    art.dots(WHITE, [_polar(33, 20, angle) for angle in range(0, 110, 15)])
    art.shape(FAINT, GREY, (0, 36), (14, 36), (18, 66), (0, 66))
    _bust(art, GREY)
    art.shape(DARK, WHITE, (0, 26), (9, 28), (12, 38), (6, 32), (0, 30))
    art.disc(WHITE, WHITE, (14, 50), 2)
    for radius in (12, 17):
        art.dots(WHITE, [_polar(60, radius, angle) for angle in range(110, 181, 10)])


def _king(art: Mirror) -> None:
    art.rays(DARK, 42, 19, 28, range(50, 130, 13))
    _bust(art, DARK)
    art.shape(LIGHT, "black", (0, 49), (5, 47), (12, 44), (13, 60), (7, 73), (0, 81))
    for x in (2, 6, 9):
        art.line(GREY, (x, 55), (x, 78 - 2 * x))
    art.line("black", (0, 52), (4, 51), (8, 54))
    art.shape(GREY, WHITE, (0, 9), (4, 21), (8, 13), (10, 22), (15, 18), (12, 32), (0, 32))
    art.line(WHITE, (0, 26), (13, 26))
    art.dots(WHITE, [(0, 7), (8, 11), (0, 29), (4, 29), (8, 29)])


def _ring(art: Mirror, height: int, radius: int) -> None:
    """Benzene."""
    corners = [_polar(height, radius, angle) for angle in range(0, 181, 60)]
    art.shape("black", WHITE, *corners)
    art.line(GREY, *(_polar(height, radius - 4, angle) for angle in range(0, 181, 60)))
    for x, y in corners:
        art.shape(WHITE, WHITE, (x, y - 2), (x + 2, y), (x, y + 2), (x - 2, y))


def _ace(art: Mirror) -> None:
    """A flask, giving off its product."""
    art.rays(DARK, 25, 18, 25, range(75, 150, 15))
    _ring(art, 22, 14)
    art.shape("black", WHITE, (0, 44), (7, 44), (5, 47), (5, 58), (20, 83), (18, 87), (0, 87))
    art.shape(GREY, GREY, (0, 70), (10, 70), (17, 83), (16, 85), (0, 85))
    art.line(WHITE, (0, 70), (10, 70))
    art.dots(WHITE, [(0, 41), (2, 50), (0, 55), (2, 61), (5, 66), (0, 75), (6, 78), (11, 82)])


def portrait(rank: str) -> pygame.Surface:
    art = Mirror()
    {"V": _jack, "D": _queen, "K": _king, "T": _ace}[rank](art)
    return art.image()


def back() -> pygame.Surface:
    art = Mirror()
    art.line(GREY, (0, 4), (31, 4), (31, 90), (0, 90))
    art.dots(LIGHT, [(x, y) for x in range(0, 33, 2) for y in (2, 92)])
    art.dots(LIGHT, [(33, y) for y in range(4, 92, 2)])
    art.dots(DARK, [(x, y) for y in range(8, 88, 3) for x in range(y % 2 * 2, 30, 4)])
    art.shape("black", LIGHT, (0, 9), (28, 47), (0, 85))
    art.line(DARK, (0, 14), (24, 47), (0, 80))
    for y, inwards in ((8, 1), (86, -1)):
        art.shape(GREY, WHITE, (27, y), (17, y), (27, y + 12 * inwards), (27, y))
        art.line(WHITE, (0, y + 12 * inwards), (0, 47))
    _ring(art, 47, 15)
    art.shape(LIGHT, WHITE, (0, 42), (4, 47), (0, 52))
    return art.image()
