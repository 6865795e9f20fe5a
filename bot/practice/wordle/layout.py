"""Where things lie on the page, at the original's sizes."""

import pygame

from bot.practice.canvas import Pixel

SIZE = (500, 700)
HEADER_HEIGHT = 50
TILE = 62
TILE_PITCH = 67
FIRST_TILE_CENTRE = (116, 107)
TOAST = (250, 68)
DIALOG = pygame.Rect(40, 150, 420, 380)

KEY_ROWS = (list("qwertyuiop"), list("asdfghjkl"), ["enter", *"zxcvbnm", "backspace"])
KEY_WIDTH, WIDE_KEY_WIDTH, KEY_HEIGHT, KEY_GAP = 43, 67, 58, 6


def tile_centre(row: int, column: int) -> Pixel:
    return FIRST_TILE_CENTRE[0] + TILE_PITCH * column, FIRST_TILE_CENTRE[1] + TILE_PITCH * row


def _keyboard() -> dict[str, pygame.Rect]:
    keys = {}
    for row, names in enumerate(KEY_ROWS):
        widths = [KEY_WIDTH if len(name) == 1 else WIDE_KEY_WIDTH for name in names]
        left = (SIZE[0] - sum(widths) - KEY_GAP * (len(names) - 1)) // 2
        for name, width in zip(names, widths, strict=True):
            keys[name] = pygame.Rect(left, 500 + 66 * row, width, KEY_HEIGHT)
            left += width + KEY_GAP
    return keys


KEYS = _keyboard()
