"""Points, boxes, and the mapping from a game's own units to pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from templates.pixels import Pixels

BLANK_GREY = 128


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return Point(self.left + self.width / 2, self.top + self.height / 2)

    @staticmethod
    def around(boxes: Sequence["Box"]) -> "Box":
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        return Box(left, top, right - left, bottom - top)

    def contains(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return all(self.within(other)[2:])

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.top + dy, self.width, self.height)

    def part(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """The part between these shares of the width and the height."""
        x, y = self.left + left * self.width, self.top + top * self.height
        return Box(x, y, (right - left) * self.width, (bottom - top) * self.height)

    def grown(self, margin: float) -> "Box":
        return Box(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def within(self, bounds: "Box") -> "Box":
        """The whole pixels of this box that lie inside `bounds`; possibly none."""
        left = math.floor(max(self.left, bounds.left))
        top = math.floor(max(self.top, bounds.top))
        right = math.ceil(min(self.right, bounds.right))
        bottom = math.ceil(min(self.bottom, bounds.bottom))
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))


class Placement(NamedTuple):
    """Where a board lies in a picture: the pixel of its origin, and pixels to a board unit.

    Coordinates name pixel edges, so the first pixel spans 0 to 1.
    """

    x: float
    y: float
    x_scale: float
    y_scale: float

    def point(self, at: Point) -> Point:
        return Point(self.x + at.x * self.x_scale, self.y + at.y * self.y_scale)

    def box(self, box: Box) -> Box:
        left, top = self.point(Point(box.left, box.top))
        return Box(left, top, box.width * self.x_scale, box.height * self.y_scale)

    def inverse(self) -> "Placement":
        """From pixels to board units."""
        x, y, x_scale, y_scale = self
        return Placement(-x / x_scale, -y / y_scale, 1 / x_scale, 1 / y_scale)

    def moved(self, dx: float, dy: float) -> "Placement":
        return self._replace(x=self.x + dx, y=self.y + dy)

    def in_picture(self, region: Box, width: int) -> "Placement":
        """From the screen to a picture of this region of it, `width` pixels wide."""
        zoom = width / region.width
        return Placement(*(zoom * value for value in self.moved(-region.left, -region.top)))

    def on_screen(self, region: Box, width: int) -> "Placement":
        """The inverse of `in_picture`."""
        zoom = width / region.width
        return Placement(*(value / zoom for value in self)).moved(region.left, region.top)


def bounds(image: Pixels) -> Box:
    return Box(0, 0, image.shape[1], image.shape[0])


def crop(image: Pixels, box: Box) -> Pixels:
    """The pixels that a box touches, as they are; possibly none."""
    left, top, width, height = map(int, box.within(bounds(image)))
    return image[top : top + height, left : left + width]


def blank_out(image: Pixels, box: Box) -> None:
    """Hide a box from the readers, under a grey that no table or page has."""
    crop(image, box)[:] = BLANK_GREY


def has_blanked_part(image: Pixels) -> bool:
    return bool((image == BLANK_GREY).all(axis=2).mean() > 0.005)
