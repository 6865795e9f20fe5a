"""What the card games' readers share: a picture in board units, and the deck as a check."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.reading import Unreadable
from bot.geometry import Box, Placement
from templates.matching import Match, Pixels, assign

ON_THE_GRID = 0.02
"""An edge this near to a pixel's edge, in pixels, is taken to lie on it."""


def in_view(image: Pixels, placement: Placement) -> Box:
    """The whole picture, in board units."""
    height, width = image.shape[:2]
    x, y, x_scale, y_scale = placement
    return Box(-x / x_scale, -y / y_scale, width / x_scale, height / y_scale)


def crop(image: Pixels, box: Box) -> Pixels:
    """The pixels that a box touches, as they are; possibly none."""
    left, top, width, height = map(int, box.within(Box(0, 0, image.shape[1], image.shape[0])))
    return image[top : top + height, left : left + width]


def rectify(image: Pixels, placement: Placement, area: Box, zoom: int = 1) -> Pixels:
    """An area of the board, grey or BGR as given, redrawn at `zoom` pixels to a board unit.

    Each new pixel is the mean of what it covers, and black beyond the picture's edge.
    `warpAffine` would skip pixels when shrinking, and differs between OpenCV 4 and 5.
    """
    width, height = round(area.width * zoom), round(area.height * zoom)
    box = placement.box(area)
    edges = (box.left, box.top, box.right, box.bottom)
    left, top = (math.floor(edge + ON_THE_GRID) for edge in edges[:2])
    right, bottom = (math.ceil(edge - ON_THE_GRID) for edge in edges[2:])
    source = _padded_crop(image, left, top, right, bottom)
    aligned = all(abs(edge - round(edge)) <= ON_THE_GRID for edge in edges)
    if aligned and right - left >= width and bottom - top >= height:
        return np.asarray(cv2.resize(source, (width, height), interpolation=cv2.INTER_AREA))
    rows = _resample_rows(source, box.top - top, box.height, height)
    columns = _resample_rows(cv2.transpose(rows), box.left - left, box.width, width)
    return np.asarray(cv2.transpose(columns) + 0.5, np.uint8)


def _padded_crop(image: Pixels, left: int, top: int, right: int, bottom: int) -> Pixels:
    inside = image[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if inside.shape[:2] == (bottom - top, right - left):
        return inside
    padded = np.zeros((bottom - top, right - left, *image.shape[2:]), np.uint8)
    y, x = max(-top, 0), max(-left, 0)
    padded[y : y + inside.shape[0], x : x + inside.shape[1]] = inside
    return padded


def _resample_rows(
    source: NDArray[np.generic], start: float, length: float, count: int
) -> NDArray[np.float32]:
    """Average the rows from `start` to `start + length` into `count` rows."""
    step = length / count
    window = max(step, 1.0)  # When enlarging, a window of one pixel interpolates linearly.
    begins = start + step * (np.arange(count) + 0.5) - window / 2
    total = np.zeros((count, *source.shape[1:]), np.float32)
    for tap in range(math.ceil(window) + 1):
        row = np.floor(begins) + tap
        overlap = np.minimum(row + 1, begins + window) - np.maximum(row, begins)
        weight = (overlap.clip(0) / window).astype(np.float32)
        taken = source.take(row.astype(np.intp), axis=0, mode="clip").astype(np.float32)
        taken *= weight.reshape(-1, *[1] * (source.ndim - 1))
        total += taken
    return total


@dataclass(frozen=True)
class Standard:
    """How good a match must be, which depends on a game's glyphs."""

    sure_score: float
    sure_lead: float
    """A glyph with this score and this lead stands by itself; the deck cannot overrule it."""
    least_score: float
    """Below this a glyph is hidden rather than doubtful, and the deck may not name it."""
    most_regret: float
    """The deck may choose only a label that scores within this of the glyph's best."""

    def is_sure(self, found: Match) -> bool:
        return found.score >= self.sure_score and found.lead >= self.sure_lead

    def allows(self, found: Match, label: str) -> bool:
        return found.score_of(label) >= max(self.least_score, found.score - self.most_regret)


def settle(matches: Sequence[Match], deck: Mapping[str, int], standard: Standard) -> list[str]:
    """Label each glyph so that together they make up `deck`, or raise `Unreadable`.

    Doubtful glyphs share the cards that the sure ones leave over. Each must look like the card
    it gets, and no other way of sharing them may come near. The refusal has no placement.
    """
    expected = sum(deck.values())
    if len(matches) != expected:
        raise Unreadable(
            f"{len(matches)} cards are in sight where there should be {expected}; "
            "wait until no card is held, moving or covered"
        )
    labels = [found.label for found in matches]
    doubtful = [index for index, found in enumerate(matches) if not standard.is_sure(found)]
    left_over = Counter(deck)
    left_over.subtract(found.label for found in matches if standard.is_sure(found))
    if surplus := sorted(label for label, count in left_over.items() if count < 0):
        raise Unreadable(
            f"the cards do not make a deck (too many of {', '.join(surplus)}); "
            "if the board is at rest, calibrate"
        )
    shared = assign([matches[index] for index in doubtful], left_over)
    for index, label in zip(doubtful, shared.labels, strict=True):
        if shared.lead < standard.sure_lead or not standard.allows(matches[index], label):
            raise Unreadable(
                "a card's corner cannot be made out; move the pointer off the cards, or calibrate"
            )
        labels[index] = label
    return labels
