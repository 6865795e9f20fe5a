"""What buttons say, made by scripts/make_card_templates.py, and how like one a caption is."""

from functools import cache, lru_cache
from itertools import pairwise

import cv2
import numpy as np

from templates.matching import Glyphs, Match, likeness, match
from templates.pixels import Pixels, shipped_sheet

STARTS = ("NEW GAME", "New Game", "New game", "new game", "New Deal", "Deal again", "Play again")
ANSWERS = (
    *("Play again", "Play Again", "PLAY AGAIN", "play again", *STARTS[:4]),
    *("Yes", "YES", "yes", "OK", "Ok", "ok", "Continue", "CONTINUE"),
)
"""What a dialog's button says if it leads on, with the surest first."""
OTHERS = (
    *("Retry Game", "RETRY GAME", "Save Game", "SAVE GAME", "Load Game", "Quit Game", "QUIT GAME"),
    *("Exit Game", "EXIT GAME", "Exit game", "Quit game", "End Game", "Next game", "New Name"),
    *("Buy again", "Pay again", "Try again", "View game", "Lose game", "Save game", "Play online"),
    *("Play audio", "Play a game"),
    *("No", "NO", "no", "On", "ON", "Off", "Quit", "QUIT", "Exit", "EXIT", "Use", "Configure"),
)
"""These may look like the others, and must not be pressed."""
TEXTS = tuple(dict.fromkeys(STARTS + ANSWERS + OTHERS))
"""The rows of captions.png."""
SURE_SCORE, SURE_LETTER_SCORE = 0.75, 0.7
"""For a whole caption, and for the worst part of it that is as wide as a letter."""
LETTER_WIDTHS = (0.38, 1.5)
"""The narrowest and the widest that letters are on average, for their height."""
ICON_HEIGHT = 1.25
"""The least, as a multiple of the height of the words beside it."""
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
    return match(_padded(ink), _templates())


def surely_read(ink: Pixels) -> str | None:
    """Which of `ANSWERS` a line says, if each of its letters bears that out."""
    return _surely_read_once(ink.tobytes(), ink.shape)


@lru_cache(256)
def _surely_read_once(levels: bytes, shape: tuple[int, ...]) -> str | None:
    """While a run waits for the next game, it meets the same lines again and again."""
    ink = np.frombuffer(levels, np.uint8).reshape(shape)
    if (text := _surely_read(ink)) or (words := _after_icon(ink)) is None:
        return text
    return _surely_read(words)


def _surely_read(ink: Pixels) -> str | None:
    _, _, width, height = cv2.boundingRect((ink > ink.max() // 2).astype(np.uint8))
    if not height or (best := read(ink)).label not in ANSWERS or best.score < SURE_SCORE:
        return None
    text, line = best.label, _padded(ink)
    if not LETTER_WIDTHS[0] <= width / height / len(text) <= LETTER_WIDTHS[1]:
        return None
    cuts = list(pairwise(np.linspace(0, WIDTH, len(text) + 1).astype(int)))
    letters = (
        max(likeness(line[:, a : b + 2 * SLACK], each[:, a:b]) for each in _templates()[text])
        for a, b in cuts
    )
    return text if min(letters) >= SURE_LETTER_SCORE else None


def _after_icon(ink: Pixels) -> Pixels | None:
    """Some toolkits put an icon before a button's words. It is squarish, and taller than they."""
    marked = (ink > ink.max() // 3).astype(np.uint8)
    left = int(marked.any(axis=0).argmax())
    gap = left + int(marked[:, left:].any(axis=0).argmin())
    if gap == left:
        return None
    _, _, width, height = cv2.boundingRect(marked[:, :gap])
    words_height = cv2.boundingRect(marked[:, gap:])[3]
    is_icon = 0 < words_height * ICON_HEIGHT <= height and 0.5 <= width / height <= 1.5
    return ink[:, gap:] if is_icon else None


def _padded(ink: Pixels) -> Pixels:
    padded = cv2.copyMakeBorder(template_of(ink), 0, 0, SLACK, SLACK, cv2.BORDER_REPLICATE)
    return np.asarray(padded, np.uint8)


@cache
def _templates() -> Glyphs:
    rows = np.vsplit(shipped_sheet("captions.png"), len(TEXTS))
    return {
        text: np.hsplit(row, row.shape[1] // WIDTH) for text, row in zip(TEXTS, rows, strict=True)
    }
