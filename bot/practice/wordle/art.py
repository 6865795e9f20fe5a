"""The page's own art, at the original game's sizes and in its colours."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from bot.practice.drawing import Pen, Pixel, blank, lettering, stamp

# Where things lie on the page, at the original's sizes.


HEADER_HEIGHT = 50
TILE = 62
TILE_PITCH = 67

KEY_ROWS = (list("qwertyuiop"), list("asdfghjkl"), ["enter", *"zxcvbnm", "backspace"])
KEY_WIDTH, WIDE_KEY_WIDTH, KEY_HEIGHT, KEY_GAP = 43, 67, 58, 6


class Layout(NamedTuple):
    """The page grows with the board."""

    length: int
    rows: int

    @property
    def size(self) -> Pixel:
        return max(500, TILE_PITCH * self.length + 66), TILE_PITCH * max(self.rows, 6) + 298

    @property
    def toast(self) -> Pixel:
        return self.size[0] // 2, 68

    @property
    def dialog(self) -> pygame.Rect:
        return pygame.Rect(self.size[0] // 2 - 210, 150, 420, 206 + 29 * max(self.rows, 6))

    def tile_centre(self, row: int, column: int) -> Pixel:
        left = (self.size[0] - TILE_PITCH * (self.length - 1)) // 2
        return left + TILE_PITCH * column, 107 + TILE_PITCH * row

    def keys(self) -> dict[str, pygame.Rect]:
        keys, (page_width, page_height) = {}, self.size
        for row, names in enumerate(KEY_ROWS):
            widths = [KEY_WIDTH if len(name) == 1 else WIDE_KEY_WIDTH for name in names]
            left = (page_width - sum(widths) - KEY_GAP * (len(names) - 1)) // 2
            for name, width in zip(names, widths, strict=True):
                keys[name] = pygame.Rect(left, page_height - 200 + 66 * row, width, KEY_HEIGHT)
                left += width + KEY_GAP
        return keys


# How tiles move, each as a function of the seconds since it began. All rest outside their span.


POP_SECONDS = 0.08
FLIP_SECONDS, FLIP_STAGGER = 0.25, 0.15
SHAKE_SECONDS = 0.5
BOUNCE_SECONDS, BOUNCE_STAGGER = 0.4, 0.06


def _swell(elapsed: float, seconds: float) -> float:
    """From 0 up to 1 and back."""
    return math.sin(math.pi * elapsed / seconds) if 0 < elapsed < seconds else 0


def pop(elapsed: float) -> float:
    """The size of a tile that has just been typed."""
    return 1 + 0.1 * _swell(elapsed, POP_SECONDS)


def flip(elapsed: float, column: int) -> tuple[float, bool]:
    """The height of a turning tile, and whether its mark shows yet."""
    turned = min(max((elapsed - FLIP_STAGGER * column) / FLIP_SECONDS, 0), 1)
    return abs(math.cos(math.pi * turned)), turned >= 0.5


def shake(elapsed: float) -> int:
    """How far to the right a refused row is."""
    reach = 6 * _swell(elapsed, SHAKE_SECONDS)
    return round(reach * math.sin(60 * elapsed)) if reach else 0


def bounce(elapsed: float, column: int) -> int:
    """How high a tile of the winning row is."""
    return round(26 * _swell(elapsed - BOUNCE_STAGGER * column, BOUNCE_SECONDS))


# The page's sprites, in the original game's colours.


class Theme(NamedTuple):
    right: str
    elsewhere: str
    absent: str
    page: str
    ink: str
    empty_edge: str
    typed_edge: str
    key: str

    def colour(self, mark: str) -> str:
        return {"G": self.right, "Y": self.elsewhere, "B": self.absent}[mark]


LIGHT = Theme(
    "#6aaa64", "#c9b458", "#787c7e", "#ffffff", "#1a1a1b", "#d3d6da", "#878a8c", "#d3d6da"
)
DARK = Theme("#538d4e", "#b59f3b", "#3a3a3c", "#121213", "#d7dadc", "#3a3a3c", "#565758", "#818384")
THEMES = {
    "light": LIGHT,
    "dark": DARK,
    "light-contrast": LIGHT._replace(right="#f5793a", elsewhere="#85c0f9"),
    "dark-contrast": DARK._replace(right="#f5793a", elsewhere="#85c0f9"),
}

BACKSPACE = "M0 8 L6 0 L20 0 L20 16 L6 16 L0 8 M9 5 L15 11 M15 5 L9 11"


def _print(image: pygame.Surface, words: str, size: int, ink: str, y: float | None = None) -> None:
    """Centre the ink itself, which the font would set a little high."""
    line = lettering(words, size, ink)
    centre = (image.width / 2, image.height / 2 if y is None else y)
    stamp(image, line.subsurface(line.get_bounding_rect()), centre)


@cache
def background(theme: Theme, page: Layout) -> pygame.Surface:
    image = pygame.Surface(page.size, 0, 32)
    image.fill(theme.page)
    image.fill(theme.empty_edge, (0, HEADER_HEIGHT, image.width, 1))
    _print(image, "P R A C T I C E", 42, theme.ink, HEADER_HEIGHT / 2)
    return image


@cache
def tile(theme: Theme, letter: str, mark: str | None) -> pygame.Surface:
    image = blank((TILE, TILE))
    image.fill(theme.colour(mark) if mark else theme.page)
    if not mark:
        edge = theme.typed_edge if letter else theme.empty_edge
        pygame.draw.rect(image, edge, image.get_rect(), width=2)
    if letter:
        _print(image, letter.upper(), 47, "white" if mark else theme.ink)
    return image


@cache
def key(theme: Theme, name: str, size: tuple[int, int], mark: str | None) -> pygame.Surface:
    ink = "white" if mark else theme.ink
    pen = Pen(size)
    pen.box((0, 0, *size), theme.colour(mark) if mark else theme.key, radius=4)
    if name == "backspace":
        pen.stroke(BACKSPACE, ink, 1.8, at=(23, 21))
        return pen.image()
    image = pen.image()
    _print(image, name.upper(), 20, ink)
    return image


@lru_cache(maxsize=16)
def toast(theme: Theme, message: str) -> pygame.Surface:
    size = (lettering(message, 22, theme.page).width + 32, 46)
    pen = Pen(size)
    pen.box((0, 0, *size), theme.ink, radius=4)
    image = pen.image()
    _print(image, message, 22, theme.page)
    return image


@lru_cache(maxsize=1)
def dialog(
    theme: Theme, page: Layout, secret: str, rounds: int, wins_by_tries: tuple[int, ...]
) -> pygame.Surface:
    """The statistics, over a veil that dims the whole page."""
    pen = Pen(page.dialog.size)
    pen.box((0, 0, *page.dialog.size), theme.page, radius=8)
    pen.box((0, 0, *page.dialog.size), theme.empty_edge, radius=8, width=1)
    panel = pen.image()
    _print(panel, f"The word was {secret.upper()}", 34, theme.ink, 48)
    _print(panel, f"{sum(wins_by_tries)} won of {rounds} played", 24, theme.ink, 90)
    for row, wins in enumerate(wins_by_tries):
        bar = pygame.Rect(70, 128 + 29 * row, 28 + 262 * wins / max(1, *wins_by_tries), 22)
        panel.fill(theme.right if wins else theme.absent, bar)
        stamp(panel, lettering(str(row + 1), 20, theme.ink), (56, bar.centery))
        stamp(panel, lettering(str(wins), 20, "white"), (bar.right - 14, bar.centery))
    _print(panel, "Press Enter for the next word", 24, theme.ink, page.dialog.height - 42)

    image = blank(page.size)
    image.fill(theme.page + "90")
    image.blit(panel, page.dialog)
    return image
