"""Reads a game's own count of wins: right, or not at all."""

from functools import cache
from itertools import pairwise
from string import digits

import cv2
import numpy as np

from bot.vision.resample import rectify
from templates.geometry import Box, Placement, bounds, crop
from templates.letters import Alphabet, to_template
from templates.matching import Certainty
from templates.pixels import PatchCache, Pixels, to_grey

WORKING_HEIGHT = 66
"""Pixels. Enlarged to this, small digits can be cut apart between their own pixels."""
LEAST_CONTRAST = 30
LEAST_DIGIT_PIXELS = 6.6
"""A digit any shorter may lose a bar between two pixels, and an 8 then reads as 0."""
INK = 128
USUAL_WIDTH = 0.75
"""Of a digit with its spacing, as a share of its height."""
GROUND_STEP = 8
"""Levels. The box's shading makes no such step, and a window that lies over part of it does."""
OFF_CENTRE = 0.25
"""Of a digit's height. Hiding one digit moves the middle of the line by half as much again."""
SURE_DIGIT = Certainty(least_score=0.8, least_lead=0.03, lead_per_flaw=0.55)

_counts: PatchCache[int | None] = PatchCache(8)


def read_count(
    image: Pixels, placement: Placement, box: Box, *, centred: bool = False
) -> int | None:
    """The number in a plain box, alone or after a caption that ends in a colon.

    Where the line is known to be `centred`, even a cover in the box's own colour shows.

    >>> image = np.zeros((40, 200, 3), np.uint8)
    >>> _ = cv2.putText(image, "Siege: 37", (20, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255,) * 3)
    >>> read_count(image, Placement(0, 0, 1, 1), Box(2, 2, 190, 36))
    37
    """
    pixels = placement.box(box)
    if pixels.within(bounds(image)) != pixels.within(pixels):
        return None
    return _counts.get(crop(image, pixels), lambda: _read(image, placement, box, centred), centred)


def _read(image: Pixels, placement: Placement, box: Box, centred: bool) -> int | None:
    zoom = max(1, round(WORKING_HEIGHT / box.height))
    picture = rectify(image, placement, box, zoom)
    grey = to_grey(picture)
    contrast = np.abs(grey - np.median(grey))
    if contrast.max() < LEAST_CONTRAST or not _is_plain(picture):
        return None
    pixel = zoom / placement.y_scale
    # A stroke that falls between two pixels is half as bright. Evening such strokes out mends
    # them but clogs bold type, so the count is read both ways.
    nearby = cv2.dilate(contrast, np.ones((2 * round(pixel / 2) + 1,) * 2, np.uint8))
    inks = (contrast / contrast.max(), contrast / nearby.clip(contrast.max() / 2))
    readings = {_digits(np.asarray(255 * ink, np.uint8), pixel, centred) for ink in inks} - {""}
    counts = [int(text) for text in readings if text.isdigit() and text == str(int(text))]
    # A faint digit can pass for the colon, so even a doubtful reading must agree on how many.
    return counts[0] if len(counts) == len(set(map(len, readings))) == 1 else None


def _is_plain(picture: Pixels) -> bool:
    """Whether the ground keeps one colour from end to end, above the digits and below them."""
    rim = len(picture) // 10
    for band in (picture[:rim], picture[-rim:]):
        parts = [np.median(part, axis=(0, 1)) for part in np.array_split(band, 8, axis=1)]
        if np.abs(np.subtract(parts[2:], parts[:-2])).max() > GROUND_STEP:
            return False
    return True


def _digits(ink: Pixels, pixel: float, centred: bool) -> str:
    """With "?" for each in doubt. `pixel` is the size that one of the screen's pixels has here."""
    marks = marks_in(ink)
    # Ink at the edge is something that lies over the box, and perhaps over a digit.
    inside = Box(0, 0, *ink.shape[::-1]).grown(-1)
    if Box.around([inside, *marks]) != inside:
        return ""
    tallest = max(mark.height for mark in marks)
    # With no caption before it, a colon is what a cover has left of a digit.
    colons = [n for n, mark in enumerate(marks) if n and _is_colon(crop(ink, mark), tallest)]
    number = marks[colons[-1] + 1 :] if colons else marks
    if not number or not _in_one_line(number):
        return ""
    height, astray = Box.around(number).height, Box.around(marks).centre.x - inside.centre.x
    if height / pixel < LEAST_DIGIT_PIXELS or (centred and abs(astray) > OFF_CENTRE * height):
        return ""
    return "".join(_name(part) for mark in number for part in cut_apart(crop(ink, mark)))


def marks_in(ink: Pixels) -> list[Box]:
    """What stands between blank columns, from left to right."""
    solid = (ink >= INK).astype(np.uint8)
    edges = np.flatnonzero(np.diff(solid.any(axis=0), prepend=False, append=False)).tolist()
    return [
        Box(*cv2.boundingRect(solid[:, left:right])).moved(left, 0)
        for left, right in zip(edges[::2], edges[1::2], strict=True)
    ]


def _is_colon(mark: Pixels, line: float) -> bool:
    height, width = mark.shape
    return height < 0.9 * line and width < 0.4 * line and len(marks_in(mark.T)) == 2


def _in_one_line(marks: list[Box]) -> bool:
    """Whether the marks are equally tall, and too close for a hidden one to fit between."""
    height = Box.around(marks).height
    close = all(b.left - a.right < USUAL_WIDTH * height for a, b in pairwise(marks))
    # Hinting can make a small 6 or 9 a fifth taller than a 1.
    return close and all(mark.height > 0.78 * height for mark in marks)


def cut_apart(mark: Pixels) -> list[Pixels]:
    """Bold or blurred digits touch. They part where the ink is faintest."""
    height, width = mark.shape
    if width <= 1.03 * height:
        return [mark]
    margin = round(USUAL_WIDTH * height / 2)
    strongest = mark.max(axis=0)[margin:-margin]
    cut = margin + int(strongest.argmin())
    return cut_apart(mark[:, :cut]) + cut_apart(mark[:, cut + 1 :])


def _name(digit: Pixels) -> str:
    found = _alphabet().name(to_template(np.pad(digit, 2)))
    return found.label if SURE_DIGIT.is_met_by(found) else "?"


@cache
def _alphabet() -> Alphabet:
    return Alphabet(labels=digits)
