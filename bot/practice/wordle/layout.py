"""Where things lie on the page, at the original's sizes."""

from typing import NamedTuple

import pygame

from bot.practice.canvas import Pixel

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
