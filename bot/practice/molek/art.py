"""The table's own art, in white and greys on black."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import pygame

from bot.practice.drawing import Pixel, blank, stamp

# The table's pixel lettering and pips, drawn as text: `#` is ink, `o` is black, `.` is clear.


Bitmap = tuple[str, ...]


def _sheet(names: str, drawing: str) -> dict[str, Bitmap]:
    """Cut a row of bitmaps apart at the spaces between them."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


RANKS = _sheet(
    "67890VDKT",
    """
    .#####. ####### .#####. .#####. .##...#####. ##....## ######.. ##....## ########
    ##...## ##...## ##...## ##...## ###..##...## ##....## ##...##. ##...##. ########
    ##..... .....## ##...## ##...## .##..##...## ##....## ##....## ##..##.. ...##...
    ######. ....##. .#####. ##...## .##..##...## ##....## ##....## #####... ...##...
    ####### ...##.. .#####. ####### .##..##...## ##....## ##....## #####... ...##...
    ##...## ..##... ##...## .###### .##..##...## ##....## ##....## ##..##.. ...##...
    ##...## ..##... ##...## .....## .##..##...## .##..##. ##....## ##...##. ...##...
    ##...## ..##... ##...## ##...## .##..##...## ..####.. ##...##. ##....## ...##...
    .#####. ..##... .#####. .#####. .##...#####. ...##... ######.. ##....## ...##...
    """,
)

PIPS = _sheet(
    "0123",
    """
    .....#..... ..##...##.. .....#..... ....###....
    ....#.#.... .#..#.#..#. ....#.#.... ...#...#...
    ...#...#... #....#....# ...#...#... ...#...#...
    ..#.....#.. #.#.......# ..#..#..#.. ...#...#...
    .#..#....#. #.#.......# .#..#.#..#. .###...###.
    #..#......# #.........# #..#...#..# #.........#
    #.........# .#.......#. .#..#.#..#. #....#....#
    #....#....# ..#.....#.. ..#..#..#.. #...###...#
    .####.####. ...#...#... ...#...#... .###.#.###.
    .....#..... ....#.#.... ....#.#.... .....#.....
    ...#####... .....#..... .....#..... ...#####...
    """,
)

POINTER = _sheet(
    ">",
    """
    #.........
    ##........
    #o#.......
    #oo#......
    #ooo#.....
    #oooo#....
    #ooooo#...
    #oooooo#..
    #ooooooo#.
    #oooo#####
    #ooo#.....
    #oo#......
    #o#.......
    ##........
    """,
)[">"]

LETTERS = {
    **_sheet(
        "ABCDEFGHIJKLMN",
        """
        .###. ####. .###. ####. ##### ##### .###. #...# ### ....# #...# #.... #...# #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. ....# #..#. #.... ##.## ##..#
        #...# #...# #.... #...# #.... #.... #.... #...# .#. ....# #.#.. #.... #.#.# #.#.#
        ##### ####. #.... #...# ####. ####. #..## ##### .#. ....# ##... #.... #.#.# #..##
        #...# #...# #.... #...# #.... #.... #...# #...# .#. ....# #.#.. #.... #...# #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. #...# #..#. #.... #...# #...#
        #...# ####. .###. ####. ##### #.... .###. #...# ### .###. #...# ##### #...# #...#
        """,
    ),
    **_sheet(
        "OPQRSTUVWXYZ",
        """
        .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
        #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. #...# ...#.
        #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. .#.#. ..#..
        #...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
        #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
        .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
        """,
    ),
    **_sheet(
        "0123456789:., ",
        """
        .###. .#. .###. ####. #...# ##### .###. ##### .###. .###. . . .. ...
        #...# ##. #...# ....# #...# #.... #.... ....# #...# #...# . . .. ...
        #..## .#. ....# ....# #...# ####. #.... ...#. #...# #...# # . .. ...
        #.#.# .#. ...#. .###. ##### ....# ####. ..#.. .###. .#### . . .. ...
        ##..# .#. ..#.. ....# ....# ....# #...# ..#.. #...# ....# . . .. ...
        #...# .#. .#... ....# ....# #...# #...# ..#.. #...# ....# # . .# ...
        .###. ### ##### ####. ....# .###. .###. ..#.. .###. .###. . # #. ...
        """,
    ),
}


def render(bitmap: Bitmap, ink: str) -> pygame.Surface:
    image = blank((len(bitmap[0]), len(bitmap)))
    for y, row in enumerate(bitmap):
        for x, dot in enumerate(row):
            if dot != ".":
                image.set_at((x, y), ink if dot == "#" else "black")
    return image


def text(words: str, ink: str) -> pygame.Surface:
    rows = zip(*(LETTERS[letter] for letter in words.upper()), strict=True)
    return render(tuple(".".join(row) for row in rows), ink)


# The pictures on the face cards and the back. Each is half drawn, and then mirrored.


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


# The table's sprites, in white and greys on black.


CARD = (71, 95)
GLYPH_INSET = 4

_SIX = [(x, y) for x in (24, 46) for y in (24, 47, 70)]
_EIGHT = [(x, y) for x in (24, 46) for y in (20, 38, 56, 74)]
PIP_CENTRES = {
    "6": _SIX,
    "7": [*_SIX, (35, 35)],
    "8": _EIGHT,
    "9": [*_EIGHT, (35, 47)],
    "0": [*_EIGHT, (35, 29), (35, 65)],
}

INSTRUCTIONS = (
    "Click to pick cards up, and again to put them down.",
    "Stack them downwards: T, K, D, V, 10, 9, 8, 7, 6.",
    "A column of all nine collapses. Collapse four to win.",
    "One card may cheat by going where it does not fit.",
    "Nothing goes on it until it moves to a legal place.",
)


def _panel(size: Pixel, edge: str = WHITE, fill: str = "black") -> pygame.Surface:
    """A one-pixel outline with its corners cut."""
    image = blank(size)
    right, bottom = size[0] - 1, size[1] - 1
    corners = [(2, 0), (right - 2, 0), (right, 2), (right, bottom - 2)]
    corners += [(right - x, bottom - y) for x, y in corners]
    pygame.draw.polygon(image, fill, corners)
    pygame.draw.polygon(image, edge, corners, width=1)
    return image


@cache
def card(rank: str, suit: int, cheated: bool) -> pygame.Surface:
    """Drawn in white on black, and turned negative for a cheated card."""
    image = _panel(CARD, edge="black" if cheated else WHITE)
    glyph = render(RANKS[rank], WHITE)
    pygame.draw.lines(image, FAINT, False, [(glyph.width + 7, 4), (66, 4), (66, 78)])
    pygame.draw.lines(image, FAINT, False, [(4, 16), (4, 90), (63 - glyph.width, 90)])
    if rank in PIP_CENTRES:
        pip = render(PIPS[str(suit)], WHITE)
        for centre in PIP_CENTRES[rank]:
            stamp(image, pip, centre)
        image.blit(pygame.transform.rotate(glyph, 180), (67 - glyph.width, 82))
    else:
        image.blit(portrait(rank))
        if cheated:
            # Whichever way shows: V and T are their own mirror images.
            glyph = pygame.transform.flip(glyph, rank in "DK", rank in "VT")
    image.blit(glyph, (GLYPH_INSET, GLYPH_INSET))
    return pygame.transform.invert(image) if cheated else image


@cache
def empty_slot() -> pygame.Surface:
    """Like the real one: a pixel smaller than a card all round, and broken along the top."""
    image = blank(CARD)
    image.blit(_panel((CARD[0] - 2, CARD[1] - 2), edge="#585858"), (1, 1))
    for x in range(5, CARD[0] - 5, 4):
        image.fill("black", (x, 1, 2, 1))
    return image


@cache
def collapsed_pile() -> pygame.Surface:
    image = blank((CARD[0], CARD[1] + 6))
    for drop, edge in ((6, DARK), (4, GREY), (2, LIGHT), (0, WHITE)):
        image.blit(_panel(CARD, edge), (0, drop))
    image.blit(back())
    return image


@lru_cache(maxsize=16)
def button(caption: str, size: Pixel, edge: str = WHITE) -> pygame.Surface:
    image = _panel(size, edge)
    stamp(image, text(caption, WHITE), image.get_rect().center)
    return image


@cache
def frame(size: Pixel) -> pygame.Surface:
    image = blank(size)
    pygame.draw.rect(image, WHITE, image.get_rect(), 1)
    return image


@cache
def victory_banner() -> pygame.Surface:
    image = _panel((199, 68))
    stamp(image, pygame.transform.scale_by(text("Victory", WHITE), 2), (99, 34))
    for y in (14, 53):
        pygame.draw.line(image, GREY, (59, y), (139, y))
        pygame.draw.polygon(image, WHITE, [(96, y), (99, y - 3), (102, y), (99, y + 3)])
    return image


@cache
def instructions() -> pygame.Surface:
    image = _panel((360, 100))
    for row, line in enumerate(INSTRUCTIONS):
        stamp(image, text(line, LIGHT), (180, 18 + 16 * row))
    return image


@cache
def heading() -> pygame.Surface:
    return pygame.transform.scale_by(text("C h a r l a t a n", GREY), 2)


@cache
def pointer() -> pygame.Surface:
    return render(POINTER, WHITE)
