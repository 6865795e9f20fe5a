"""Comparing and naming colours as the eye does, with allowance for a shifted screen."""

import colorsys
import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

Colour = tuple[int, int, int]
"""Red, green, blue."""

SAME_COLOUR = 7
"""The distance within which two patches of one picture are one colour."""
GREY_CHROMA = 17

# Display profiles change lightness and saturation far more than they change hue.
_LIGHTNESS_WEIGHT = 0.5
_CHROMA_WEIGHT = 0.65
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_HUE_NAMES = (
    (15, "red"),
    (44, "orange"),
    (70, "yellow"),
    (155, "green"),
    (190, "teal"),
    (255, "blue"),
    (295, "purple"),
    (345, "pink"),
    (360, "red"),
)


@lru_cache(maxsize=1024)
def _lab(colour: Colour) -> tuple[float, float, float]:
    """CIELAB. OpenCV takes longer to build its tables for this than a board takes to read."""
    levels = np.divide(colour, 255)
    light = np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)
    shares = _TO_XYZ @ light / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116).tolist()
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def typical(pixels: ArrayLike) -> Colour:
    """The median of some BGR pixels.

    >>> typical(np.array([[0, 0, 250], [0, 0, 252], [9, 9, 9]]))
    (250, 0, 0)
    """
    median = np.median(np.reshape(pixels, (-1, 3)), axis=0)
    blue, green, red = median.clip(0, 255).round().astype(int).tolist()
    return red, green, blue


def brightness(colour: Colour) -> float:
    """The colour's level in a grey picture, from 0 to 255."""
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue


def lightness(colour: Colour) -> float:
    """From 0 for black to 100 for white."""
    return _lab(colour)[0]


def chroma(colour: Colour) -> float:
    """From 0 for a grey to about 100 for the most vivid colours."""
    return math.hypot(*_lab(colour)[1:])


def is_grey(colour: Colour) -> bool:
    """Whether a colour is black, white or grey, allowing a tint such as slate."""
    return chroma(colour) < GREY_CHROMA


@lru_cache(maxsize=1024)
def distance(one: Colour, other: Colour) -> float:
    """About 2 for colours that can just be told apart, and over 25 for plainly different ones."""
    chroma_gap = chroma(one) - chroma(other)
    hue_gap_squared = max(colour_gap(one, other) ** 2 - chroma_gap**2, 0)
    return math.hypot(
        _LIGHTNESS_WEIGHT * (lightness(one) - lightness(other)),
        _CHROMA_WEIGHT * chroma_gap,
        math.sqrt(hue_gap_squared),
    )


def colour_gap(one: Colour, other: Colour) -> float:
    """How far apart two colours are in hue and chroma, whatever their lightness."""
    return math.dist(_lab(one)[1:], _lab(other)[1:])


def hue_gap(one: Colour, other: Colour) -> float:
    """Degrees apart on the colour wheel. A grey is opposite every colour but another grey."""
    if is_grey(one) or is_grey(other):
        return 0 if is_grey(one) and is_grey(other) else 180
    return abs((hue(one) - hue(other) + 180) % 360 - 180)


def group(colours: Iterable[Colour], within: float) -> dict[Colour, Colour]:
    """Map each colour to the commonest one that is `within` that distance of it."""
    leaders: dict[Colour, Colour] = {}
    for colour, _ in Counter(colours).most_common():
        near = (leader for leader in leaders.values() if distance(colour, leader) <= within)
        leaders[colour] = next(near, colour)
    return leaders


def describe(colour: Colour) -> str:
    """A name and a hex code, such as `orange (#f5793a)`."""
    name = next(name for limit, name in _HUE_NAMES if hue(colour) <= limit)
    return f"{'grey' if is_grey(colour) else name} (#{bytes(colour).hex()})"


def hue(colour: Colour) -> float:
    """Degrees round the colour wheel from red."""
    return 360 * colorsys.rgb_to_hsv(*colour)[0]
