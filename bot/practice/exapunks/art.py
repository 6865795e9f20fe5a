"""The table's own art, in the real game's places and roughly its colours."""

from functools import cache, lru_cache

import pygame

from bot.practice.drawing import Pen, Point, blank, lettering, stamp

SIZE, CARD = (1260, 760), (120, 182)
SLOTS = [pygame.Rect(at, CARD) for at in (*((35 + 134 * n, 283) for n in range(9)), (1038, 39))]
"""The nine columns, and the cell."""
CLOTH = pygame.Rect(0, 0, 1260, 700)
NEW_GAME, WIN_COUNT = pygame.Rect(926, 704, 240, 40), pygame.Rect(169, 713, 110, 22)
BANNER = pygame.Rect(0, 339, 1260, 192)
CREAM, BRONZE, NIGHT, RED, EDGE = "#ede6e0", "#8a7a55", "#14182b", "#d8402f", "#6b625a"
HELP = (
    "Drag a number onto the next higher one of the other colour, and a sign onto its like.",
    "Win with four runs from 10 to 6, and each sign's four cards alone in a column.",
)

# Each sign is discs (x, y, radius) and polygons, in a square from -10 to 10.
_STALK: list[Point] = [(0, 0), (4, 10), (-4, 10)]
_SIGNS: dict[str, tuple[list[tuple[float, float, float]], list[list[Point]]]] = {
    "C": ([(0, -5.5, 4.5), (-5.5, 2, 4.5), (5.5, 2, 4.5), (0, 0, 2)], [_STALK]),
    "D": ([], [[(0, -10), (9, 0), (0, 10), (-9, 0)]]),
    "H": ([(-5, -4, 5), (5, -4, 5)], [[(-9, -1), (0, -3), (9, -1), (0, 10)]]),
    "S": ([(-4.7, 2, 4.3), (4.7, 2, 4.3)], [[(-8, -1), (0, -10), (8, -1), (0, 3)], _STALK]),
}


@cache
def _sign(suit: str, side: int) -> pygame.Surface:
    pen, ink, zoom = Pen((side, side)), RED if suit in "DH" else NIGHT, side / 20
    discs, polygons = _SIGNS[suit]
    for x, y, radius in discs:
        pen.disc(((x + 10) * zoom, (y + 10) * zoom), radius * zoom, ink)
    for corners in polygons:
        pen.polygon((((x + 10) * zoom, (y + 10) * zoom) for x, y in corners), ink)
    return pen.image()


def _panel(size: tuple[int, int], fill: str, rim: str, width: float = 1.5) -> pygame.Surface:
    pen = Pen(size)
    pen.box((0, 0, *size), fill, radius=8)
    pen.box((0, 0, *size), rim, radius=8, width=width)
    return pen.image()


@cache
def card(name: str) -> pygame.Surface:
    """Face up, or for "#" face down."""
    image = _panel(CARD, BRONZE if name == "#" else CREAM, EDGE)
    if name == "#":
        stamp(image, _panel((84, 110), BRONZE, CREAM), (60, 91))
    elif name in _SIGNS:
        stamp(image, _sign(name, 18), (16, 15))
        stamp(image, _sign(name, 72), (60, 106))
    else:
        ink = RED if name[0] == "r" else NIGHT
        stamp(image, lettering(name[1:], 28, ink), (17, 16))
        stamp(image, lettering(name[1:], 110, ink), (60, 110))
    return image


@lru_cache(maxsize=1)
def background(wins: int) -> pygame.Surface:
    image = pygame.Surface(SIZE, 0, 32)
    image.fill(CREAM)
    image.fill(NIGHT, (0, 0, SIZE[0], 180))
    image.blit(lettering("EXAPUNKS solitaire: practice table", 54, RED), (35, 35))
    for row, line in enumerate(HELP):
        image.blit(lettering(line, 26, CREAM), (35, 100 + 28 * row))
    stamp(image, _panel((163, 224), CREAM, BRONZE, width=10), SLOTS[-1].center)
    for slot in SLOTS:
        image.blit(_panel(CARD, "#e0d8cd", "#c4b9a3"), slot)
    for bar in (pygame.Rect(0, NEW_GAME.top, 660, 40), NEW_GAME):
        image.fill(BRONZE, bar)
    image.fill(CREAM, WIN_COUNT)
    stamp(image, lettering("WIN COUNT", 26, CREAM), (95, WIN_COUNT.centery))
    stamp(image, lettering(str(wins), 24, NIGHT), WIN_COUNT.center)
    stamp(image, lettering("NEW GAME", 26, CREAM), NEW_GAME.center)
    return image


@cache
def victory() -> pygame.Surface:
    """A veil that fades the columns, with a banner across it."""
    image = blank(CLOTH.size)
    image.fill(CREAM + "80", (0, 270, CLOTH.width, CLOTH.height))
    image.fill(NIGHT, BANNER)
    stamp(image, lettering("You win", 90, CREAM), BANNER.center)
    return image
