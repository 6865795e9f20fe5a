"""Tells whether a caption says that its button starts a game. Each letter must bear that out."""

from collections.abc import Sequence
from functools import cache
from string import ascii_letters

import cv2
import numpy as np

from templates.letters import Alphabet, to_template
from templates.pixels import Pixels, stretched

STARTS = (
    *("new game", "new deal", "new round", "new word", "new puzzle", "start new game"),
    *("next game", "next deal", "next round", "next word", "next puzzle"),
    *("play again", "deal again", "play another", "another game", "another round"),
)
HEIGHT = 48
"""Pixels. Enlarged to this, small letters can be cut apart between their own pixels."""
INK = 110
LEAST_SCORE, MOST_BEHIND = 0.78, 0.025
"""A mark is a letter if it scores so well as that letter, and no other beats it by more."""
WIDEST_LETTER = 1.7
"""As a multiple of the line's height."""
THINNEST_JOIN = 0.3
"""Of the line's height. Two letters that touch have less ink than this between them."""
STROKES = "il"
"""In many typefaces these differ only in a dot, and a capital I not at all."""


def read(ink: Pixels, texts: Sequence[str] = STARTS) -> str | None:
    """Which of these texts a line says, in either case. The line is bright on black."""
    zoom = HEIGHT / len(ink)
    large = np.asarray(
        cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC), np.uint8
    )
    line = np.pad(stretched(large), ((0, 0), (1, 1)))
    cuts = _cuts(line)

    @cache
    def letters_between(start: int, end: int) -> frozenset[str]:
        return _letters_like(line[:, cuts[start] : cuts[end]])

    @cache
    def spells(text: str, start: int) -> bool:
        if not text:
            return start == len(cuts) - 1 or _ends_a_sentence(line[:, cuts[start] :])
        return any(
            text[0] in letters_between(start, end) and spells(text[1:], end)
            for end in range(start + 1, len(cuts))
            if _width(line[:, cuts[start] : cuts[end]]) <= WIDEST_LETTER * HEIGHT
        )

    return next((text for text in texts if spells(text.replace(" ", ""), 0)), None)


def _cuts(line: Pixels) -> list[int]:
    """Where one letter may end and the next begin: in each gap, and where the ink is thinnest."""
    is_blank = line.max(axis=0) < INK
    amount = np.convolve(line.sum(axis=0) / 255, np.ones(3) / 3, "same")
    cuts = [0]
    for x in range(1, len(amount) - 1):
        is_thin = (
            amount[x] < THINNEST_JOIN * HEIGHT and amount[x] == amount[max(x - 3, 0) : x + 4].min()
        )
        if (is_blank[x] or is_thin) and (~is_blank[cuts[-1] : x]).sum() > 2:
            cuts.append(x)
    return cuts if is_blank[cuts[-1] :].all() else [*cuts[:-1], len(amount)]


def _letters_like(mark: Pixels) -> frozenset[str]:
    left, top, width, height = cv2.boundingRect((mark >= INK).astype(np.uint8))
    if height < 0.35 * HEIGHT:
        return frozenset()
    found = _alphabet().name(to_template(np.pad(mark[top : top + height, left : left + width], 3)))
    least = max(LEAST_SCORE, found.score - MOST_BEHIND)
    letters = {label.lower() for label, score in found.ranking if score >= least}
    if letters & set(STROKES):
        # The stem of an n or an a is a stroke too, but a shorter one.
        letters = letters | set(STROKES) if top < 0.2 * HEIGHT else letters - set(STROKES)
    return frozenset(letters)


def _ends_a_sentence(rest: Pixels) -> bool:
    """Whether all that is left of a line is an exclamation mark or a question mark."""
    rows = np.flatnonzero((rest >= INK).any(axis=1))
    gaps = np.flatnonzero(np.diff(rows) > 1)
    return len(gaps) == 1 and gaps[0] > 0.6 * len(rows) and _width(rest) < 0.6 * HEIGHT


def _width(part: Pixels) -> int:
    return cv2.boundingRect((part >= INK).astype(np.uint8))[2]


@cache
def _alphabet() -> Alphabet:
    return Alphabet(labels=ascii_letters)
