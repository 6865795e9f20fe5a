"""Pictures as arrays."""

import struct
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from importlib import resources
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Grey, or blue, green and red on the last axis."""
LEAST_CHANGE = 16
"""In levels of a colour. Less is dithering, or the noise of a remote desktop."""
MOST_PIXELS = 100_000_000
"""Four times a desktop of three 4K monitors."""
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def differ(one: Pixels, other: Pixels) -> bool:
    if one.shape != other.shape:
        return True
    return bool(one.size) and cv2.norm(one, other, cv2.NORM_INF) >= LEAST_CHANGE


def changed(one: Pixels, other: Pixels) -> NDArray[np.bool_]:
    """Where two colour pictures of one size differ."""
    return np.asarray(to_grey(np.asarray(cv2.absdiff(one, other), np.uint8)) >= LEAST_CHANGE / 2)


def share_changed(one: Pixels, other: Pixels) -> float:
    return float(changed(one, other).mean()) if one.shape == other.shape else 1.0


def contrast(picture: Pixels) -> float:
    """Between its darkest and its lightest grey, leaving out a few stray pixels."""
    return float(np.ptp(np.percentile(to_grey(picture), (2, 98)))) if picture.size else 0.0


def stretched(grey: Pixels) -> Pixels:
    """With its darkest level made black, and its lightest white."""
    return np.asarray(cv2.normalize(grey, grey.copy(), 0, 255, cv2.NORM_MINMAX), np.uint8)


def side_by_side(pictures: Sequence[Pixels]) -> Pixels:
    height = max(map(len, pictures))
    return np.hstack([np.pad(each, ((0, height - len(each)), (0, 0), (0, 0))) for each in pictures])


def to_grey(picture: Pixels) -> Pixels:
    if picture.ndim == 2:
        return picture
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)


def png_size(png: bytes) -> tuple[int, int]:
    """The width and height in its header. Raises `ValueError` if they are not to be trusted."""
    if png[:16] != PNG_START or len(png) < 24:
        raise ValueError("a picture is damaged")
    width, height = struct.unpack(">II", png[16:24])
    if width * height > MOST_PIXELS:
        raise ValueError("a picture is larger than any screen")
    return width, height


def from_png(png: bytes) -> Pixels:
    """One of our own stored pictures, in colour. Raises `ValueError`."""
    png_size(png)  # a few kilobytes can unpack to gigabytes
    if (picture := cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)) is None:
        raise ValueError("a picture is damaged")
    return np.asarray(picture, np.uint8)


@cache
def shipped_sheet(name: str) -> Pixels:
    """One of this package's grey PNGs, which hold many templates side by side."""
    png = np.frombuffer(resources.files(__package__).joinpath(name).read_bytes(), np.uint8)
    return np.asarray(cv2.imdecode(png, cv2.IMREAD_GRAYSCALE), np.uint8)


# From one frame to the next, nearly every card and tile keeps its very pixels.


ResultT = TypeVar("ResultT")


class PatchCache(Generic[ResultT]):
    """Remembers what the patches seen most lately were read as."""

    def __init__(self, size: int) -> None:
        self._slot_for: Callable[..., list[ResultT]] = lru_cache(size)(lambda *key: [])

    def get(self, patch: Pixels, read: Callable[[], ResultT], *context: Hashable) -> ResultT:
        """`context` is whatever else decides the result, such as where the patch was cut."""
        slot = self._slot_for(hash(patch.tobytes()), patch.shape, *context)
        if not slot:
            slot.append(read())
        return slot[0]
