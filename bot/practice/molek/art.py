"""The table's sprites, in white and greys on black."""

from functools import cache, lru_cache

import pygame

from bot.practice.canvas import Pixel, blank, stamp
from bot.practice.molek import bitmaps, portraits
from bot.practice.molek.portraits import DARK, FAINT, GREY, LIGHT, WHITE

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
    glyph = bitmaps.render(bitmaps.RANKS[rank], WHITE)
    pygame.draw.lines(image, FAINT, False, [(glyph.width + 7, 4), (66, 4), (66, 78)])
    pygame.draw.lines(image, FAINT, False, [(4, 16), (4, 90), (63 - glyph.width, 90)])
    if rank in PIP_CENTRES:
        pip = bitmaps.render(bitmaps.PIPS[str(suit)], WHITE)
        for centre in PIP_CENTRES[rank]:
            stamp(image, pip, centre)
        image.blit(pygame.transform.rotate(glyph, 180), (67 - glyph.width, 82))
    else:
        image.blit(portraits.portrait(rank))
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
    image.blit(portraits.back())
    return image


@lru_cache(maxsize=16)
def button(caption: str, size: Pixel, edge: str = WHITE) -> pygame.Surface:
    image = _panel(size, edge)
    stamp(image, bitmaps.text(caption, WHITE), image.get_rect().center)
    return image


@cache
def frame(size: Pixel) -> pygame.Surface:
    image = blank(size)
    pygame.draw.rect(image, WHITE, image.get_rect(), 1)
    return image


@cache
def victory_banner() -> pygame.Surface:
    image = _panel((199, 68))
    stamp(image, pygame.transform.scale_by(bitmaps.text("Victory", WHITE), 2), (99, 34))
    for y in (14, 53):
        pygame.draw.line(image, GREY, (59, y), (139, y))
        pygame.draw.polygon(image, WHITE, [(96, y), (99, y - 3), (102, y), (99, y + 3)])
    return image


@cache
def instructions() -> pygame.Surface:
    image = _panel((360, 100))
    for row, line in enumerate(INSTRUCTIONS):
        stamp(image, bitmaps.text(line, LIGHT), (180, 18 + 16 * row))
    return image


@cache
def heading() -> pygame.Surface:
    return pygame.transform.scale_by(bitmaps.text("C h a r l a t a n", GREY), 2)


@cache
def pointer() -> pygame.Surface:
    return bitmaps.render(bitmaps.POINTER, WHITE)
