"""Draws a later position of a solitaire into its screenshot, with that screenshot's own cards."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from bot.vision.cards.marks import CHEATED
from bot.vision.cards.piles import BACK
from templates.geometry import Box, crop
from templates.pixels import Pixels

Cards = Sequence[tuple[str, Box]]
"""Each in notation, and where it lies, from back to front."""
EDGE_GREY = (150, 150, 150)
MARGIN = 0.05
"""Of a card's width. Its shadow, or the cards under it in a pile, reach so far beyond it."""


def redraw(image: Pixels, start: Cards, cards: Cards) -> Pixels:
    """`start` is what the image shows. A card is drawn as its top strip on plain paper."""
    width, height = start[0][1][2:]
    steps = [b.top - a.top for (_, a), (_, b) in combinations(start, 2) if a.left == b.left]
    pitch = min((step for step in steps if 0 < step < height), default=height / 6)
    strips = {name: crop(image, box._replace(height=pitch)) for name, box in reversed(start)}
    picture, moved = image.copy(), {box.left for _, box in set(start) ^ set(cards)}
    for _, box in (card for card in start if card[1].left in moved):
        beside = box._replace(left=box.left - MARGIN * width - 1, width=1)
        crop(picture, box.grown(MARGIN * width))[:] = _usual_colour(crop(image, beside))
    for name, box in (card for card in cards if card[1].left in moved):
        plain = name.removesuffix(CHEATED)
        strip = next(
            (strips[each] for each in (name, plain, plain + CHEATED) if each in strips), None
        )
        _draw_card(crop(picture, box), None if (name,) == BACK else strip, name.endswith(CHEATED))
    return picture


def _draw_card(card: Pixels, strip: Pixels | None, is_cheat: bool) -> None:
    height, width = card.shape[:2]
    if strip is None:
        card[:] = 70
        cv2.line(card, (0, 0), (width, height), EDGE_GREY, 1, cv2.LINE_AA)
        cv2.line(card, (width, 0), (0, height), EDGE_GREY, 1, cv2.LINE_AA)
    else:
        card[:] = _usual_colour(strip)
        part = strip[:height, :width]
        card[: part.shape[0], : part.shape[1]] = part
    if is_cheat:
        place, size = (round(width * 0.1), round(height * 0.6)), width / 120
        cv2.putText(card, "CHEAT", place, cv2.FONT_HERSHEY_SIMPLEX, size, EDGE_GREY, 1, cv2.LINE_AA)
    cv2.rectangle(card, (0, 0), (width - 1, height - 1), EDGE_GREY, max(round(width / 80), 1))


def _usual_colour(pixels: Pixels) -> Pixels:
    return np.median(pixels, axis=(0, 1)).astype(np.uint8) if pixels.size else np.zeros(3, np.uint8)
