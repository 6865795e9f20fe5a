"""A stretch of a run: its pictures, what was read in them, and what was sent. docs/notation.md has
the stored form.

A picture is kept as the parts in which it differs from the next one of its size, so the last is
whole, the oldest can be dropped at no cost, and a clip is unpacked from its end backwards.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta, Struct

from bot.engine.events import ScreenBox, Seconds
from templates.pixels import MOST_PIXELS, Pixels, from_png

VERSION = 1
PARTS_APART = 24
"""Pixels. Changes that lie closer together are kept as one part."""

Whole = Annotated[int, Meta(ge=0, le=MOST_PIXELS)]
Part = tuple[Whole, Whole, Whole, Whole]
"""Left, top, width and height, in a picture's pixels."""
Number = Annotated[float, Meta(gt=-1e6, lt=1e6)]
Scale = Annotated[float, Meta(gt=0.1, lt=1e4)]
FileName = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,40}\.(png|json)\Z")]


class Entry(Struct, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    time: Seconds


class Picture(Entry):
    file: FileName
    size: tuple[Whole, Whole]
    region: tuple[Number, Number, Scale, Scale]
    """From the pointer's coordinates to its pixels: x, y, x scale and y scale."""
    parts: list[Part] = []
    """Its file holds these, one under another. With none, the file is the whole picture."""
    board: str | None = None
    problem: str = ""
    marks: list[tuple[str, float, ScreenBox]] = []
    """If it was refused: the name, the score and the box of each card or tile that was seen."""
    placement: tuple[Number, Number, Scale, Scale] | None = None
    profile: FileName | None = None
    context: dict[str, str] = {}
    """What else the reader knew, by its own names."""


class Input(Entry):
    what: str
    """`press`, `release`, or `key` and its name."""
    at: tuple[Number, Number] | None = None


class Choice(Entry):
    """A step is about to be taken."""

    words: str
    board: str | None = None
    expected: str = ""
    basis: str | None = None
    """What `Player.move_at` needs to choose it again, if it can."""


class Remark(Entry):
    text: str


AnyEntry = Picture | Input | Choice | Remark


class Index(Struct):
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    game: str
    options: dict[str, bool | str] | None
    """Those that decide a move. None where the player's own word lists did."""
    entries: list[AnyEntry]


@dataclass(frozen=True)
class Clip:
    index: Index
    read: Callable[[str], bytes]
    """Gives each file that the index names."""

    @property
    def pictures(self) -> list[Picture]:
        return [entry for entry in self.index.entries if isinstance(entry, Picture)]

    @property
    def files(self) -> set[str]:
        return {name for each in self.pictures for name in (each.file, each.profile) if name}

    def backwards(self) -> Iterator[tuple[Picture, Pixels]]:
        """Each picture, whole, the latest first. Raises `ValueError` at one that is damaged."""
        later: dict[tuple[int, int], Pixels] = {}
        for picture in reversed(self.pictures):
            image = from_png(self.read(picture.file))
            if picture.parts:
                image = _with_parts(later, picture, image)
            if image.shape[1::-1] != picture.size:
                raise ValueError(f"{picture.file} is not of its size")
            later[picture.size] = image
            if sum(each.size for each in later.values()) > 3 * MOST_PIXELS:
                del later[next(iter(later))]
            yield picture, image


def changed_parts(one: Pixels, other: Pixels) -> list[Part]:
    """Boxes round every pixel that differs. They are cut into columns first, as cards lie."""
    change = np.asarray(cv2.absdiff(one, other)).reshape(len(one), -1)
    return [
        (left, top, right - left, bottom - top)
        for left, right in _runs(change.max(axis=0).reshape(-1, 3).max(axis=1))
        for top, bottom in _runs(change[:, 3 * left : 3 * right].max(axis=1))
    ]


def sheet_of(image: Pixels, parts: Sequence[Part]) -> Pixels:
    """These parts of a picture, one under another."""
    sheet, row = np.zeros((sum(p[3] for p in parts), max(p[2] for p in parts), 3), np.uint8), 0
    for left, top, width, height in parts:
        sheet[row : row + height, :width] = image[top : top + height, left : left + width]
        row += height
    return sheet


def packed(image: Pixels) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()  # OpenCV's default is by far its quickest


def _runs(levels: Pixels) -> list[tuple[int, int]]:
    at = np.flatnonzero(levels)
    runs = np.split(at, np.flatnonzero(np.diff(at) > PARTS_APART) + 1) if at.size else []
    return [(int(run[0]), int(run[-1]) + 1) for run in runs]


def _with_parts(later: Mapping[tuple[int, int], Pixels], picture: Picture, sheet: Pixels) -> Pixels:
    if picture.size not in later:
        raise ValueError(f"no picture follows {picture.file}")
    image, row = later[picture.size].copy(), 0
    for left, top, width, height in picture.parts:
        image[top : top + height, left : left + width] = sheet[row : row + height, :width]
        row += height
    return image
