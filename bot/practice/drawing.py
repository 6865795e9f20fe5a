"""Sprites, smooth shapes and lettering, the same on every machine."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image, ImageDraw

# A picture made of sprites, repainted only where it changes.


Pixel = tuple[int, int]


class Sprite(NamedTuple):
    """An image at a place. Images compare by identity, so the art modules cache theirs."""

    image: pygame.Surface
    at: Pixel

    @classmethod
    def centred(cls, image: pygame.Surface, centre: Pixel) -> "Sprite":
        return cls(image, image.get_rect(center=centre).topleft)

    @property
    def area(self) -> pygame.Rect:
        return self.image.get_rect(topleft=self.at)


def blank(size: Pixel) -> pygame.Surface:
    """A transparent image."""
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def stamp(image: pygame.Surface, mark: pygame.Surface, centre: tuple[float, float]) -> None:
    image.blit(mark, mark.get_rect(center=centre))


class Canvas:
    def __init__(self, size: Pixel) -> None:
        self.surface = pygame.Surface(size, 0, 32)
        self.revision = 0
        self.repainted = self.surface.get_rect()
        self._scene: list[Sprite] = []

    def show(self, scene: list[Sprite]) -> None:
        """Paint `scene`, back to front."""
        if scene == self._scene:
            return
        self.repainted = self._difference(scene)
        self.surface.set_clip(self.repainted)
        self.surface.fill("black")
        self.surface.fblits(scene)
        self.surface.set_clip(None)
        self._scene = scene
        self.revision += 1

    def _difference(self, scene: list[Sprite]) -> pygame.Rect:
        whole = self.surface.get_rect()
        changed = set(scene) ^ set(self._scene)
        stacking_before = [sprite for sprite in self._scene if sprite not in changed]
        stacking_after = [sprite for sprite in scene if sprite not in changed]
        if not self._scene or stacking_before != stacking_after:
            return whole
        first, *others = (sprite.area for sprite in changed)
        return first.unionall(others).clip(whole)


# Smooth shapes and lettering, the same on every machine.


Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, width and height."""

OVERSAMPLING = 4


class Pen:
    """Draws large, and shrinks the result to smooth its edges. Later ink replaces earlier."""

    def __init__(self, size: Pixel) -> None:
        self._image = Image.new("RGBA", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, area: Area, ink: str, radius: float = 0, width: float | None = None) -> None:
        """A rounded rectangle: filled, or its outline if given a `width`."""
        left, top, across, down = (round(length * OVERSAMPLING) for length in area)
        corners = (left, top, left + across - 1, top + down - 1)
        rounding = round(radius * OVERSAMPLING)
        if width is None:
            self._draw.rounded_rectangle(corners, rounding, fill=ink)
        else:
            line = round(width * OVERSAMPLING)
            self._draw.rounded_rectangle(corners, rounding, outline=ink, width=line)

    def disc(self, centre: Point, radius: float, ink: str) -> None:
        x, y, r = (length * OVERSAMPLING for length in (*centre, radius))
        self._draw.ellipse((round(x - r), round(y - r), round(x + r) - 1, round(y + r) - 1), ink)

    def polygon(self, corners: Iterable[Point], ink: str) -> None:
        self._draw.polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in corners], ink)

    def stroke(
        self, path: str, ink: str, width: float, at: Point = (0, 0), zoom: float = 1
    ) -> None:
        """Follow a path in SVG's `M x y`, `L x y` and `Q cx cy x y`, or a circle `O x y r`."""
        for x, y in _trace(path, step=0.25 / zoom):
            self.disc((at[0] + x * zoom, at[1] + y * zoom), width / 2, ink)

    def image(self) -> pygame.Surface:
        small = self._image.reduce(OVERSAMPLING)
        return pygame.image.frombytes(small.tobytes("raw", "BGRA"), small.size, "BGRA")


def _trace(path: str, step: float) -> Iterator[Point]:
    """Points along `path`, about `step` apart."""
    here = 0j
    for command, arguments in re.findall(r"([MLQO])([^MLQO]+)", path):
        numbers = [float(number) for number in arguments.split()]
        if command == "O":
            x, y, radius = numbers
            points = complex(x, y) + radius * np.exp(1j * np.arange(0, 2 * np.pi, step / radius))
        else:
            # A line is a curve that bends towards its own end.
            bend, end = complex(*numbers[:2]), complex(*numbers[-2:])
            start, here = end if command == "M" else here, end
            t = np.linspace(0, 1, 2 + int(2 * (abs(bend - start) + abs(end - bend)) / step))
            points = (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end
        yield from zip(points.real.tolist(), points.imag.tolist(), strict=True)


@lru_cache(maxsize=256)
def lettering(words: str, size: int, ink: str) -> pygame.Surface:
    """One line in FreeSans Bold, which comes with pygame."""
    pygame.font.init()
    # Set at its final size, small text is unevenly spaced.
    large = pygame.Font(None, size * OVERSAMPLING).render(words, True, ink)
    return pygame.transform.smoothscale_by(large, 1 / OVERSAMPLING)
