"""A picture made of sprites, repainted only where it changes."""

from typing import NamedTuple

import pygame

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
