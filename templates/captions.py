"""What buttons say, made by scripts/make_card_templates.py, and how like one a caption is."""

from functools import cache

import cv2
import numpy as np

from templates.matching import Glyphs, Match, match
from templates.pixels import Pixels, shipped_sheet

STARTS = ("NEW GAME", "New Game", "New game", "new game", "New Deal", "Deal again", "Play again")
OTHERS = ("Retry Game", "RETRY GAME", "Save Game", "SAVE GAME", "Load Game", "Quit Game")
"""These look like the first, and must not be pressed."""
TEXTS = STARTS + OTHERS
"""The rows of captions.png."""
WIDTH, HEIGHT = 96, 16
SLACK = 2


def template_of(ink: Pixels) -> Pixels:
    """A line of text, bright on black, stretched to the standard size."""
    left, top, width, height = cv2.boundingRect((ink > ink.max() // 2).astype(np.uint8))
    line = ink[top : top + height, left : left + width]
    stretched = cv2.resize(line, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(stretched, (0, 0), 1), np.uint8)


def read(ink: Pixels) -> Match:
    """Rank `TEXTS` against a line of text."""
    padded = cv2.copyMakeBorder(template_of(ink), 0, 0, SLACK, SLACK, cv2.BORDER_REPLICATE)
    return match(np.asarray(padded, np.uint8), _templates())


@cache
def _templates() -> Glyphs:
    rows = np.vsplit(shipped_sheet("captions.png"), len(TEXTS))
    return {
        text: np.hsplit(row, row.shape[1] // WIDTH) for text, row in zip(TEXTS, rows, strict=True)
    }
