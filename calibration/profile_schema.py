"""What a profile's file may hold, in any version so far, and how that makes a skin."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from calibration.geometry import Box, Placement, Point
from calibration.skin import NEW_GAME, Button, Skin, Trait
from templates.pixels import Pixels

VERSION = 3

# The bounds are what tells a damaged number from a true one.
Level = Annotated[int, Meta(ge=0, le=255)]
Coordinate = Annotated[float, Meta(gt=-1e5, lt=1e5)]
Length = Annotated[float, Meta(gt=0, lt=1e4)]
Side = Annotated[float, Meta(ge=1, lt=1e4)]
Scale = Annotated[float, Meta(gt=0.1, lt=1e4)]
PixelCount = Annotated[int, Meta(ge=1, lt=10_000)]


class GreyOrColour(Struct, omit_defaults=True):
    shape: tuple[PixelCount, PixelCount]
    grey: bytes = b""
    bgr: bytes = b""

    def __post_init__(self) -> None:
        self.pixels()  # which raises ValueError if the bytes do not fill the shape

    @classmethod
    def of(cls, picture: Pixels) -> Self:
        kind = "grey" if picture.ndim == 2 else "bgr"
        return cls((picture.shape[0], picture.shape[1]), **{kind: picture.tobytes()})

    def pixels(self) -> Pixels:
        shape = self.shape if self.grey else (*self.shape, 3)
        return np.frombuffer(self.grey or self.bgr, np.uint8).reshape(shape)


class InColour(GreyOrColour):
    grey: Annotated[bytes, Meta(max_length=0)] = b""


class StoredButton(Struct):
    at: tuple[Coordinate, Coordinate]
    box: tuple[Coordinate, Coordinate, Length, Length]
    pictures: Annotated[list[InColour], Meta(min_length=1)]


class Profile(Struct):
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    game: str
    placement: tuple[Coordinate, Coordinate, Scale, Scale] | None
    colours: dict[str, list[tuple[Level, Level, Level]]]
    glyphs: dict[str, list[GreyOrColour]]
    # Version 1 lacks the rest, and version 2 the last.
    places: dict[str, tuple[Coordinate, Coordinate, Side, Side]] = {}
    pictures: dict[str, list[InColour]] = {}
    manner: dict[str, Trait] = {}
    next_game: list[StoredButton] = []

    def __post_init__(self) -> None:
        if any(1 in picture.shape for picture in self.pictures.get(NEW_GAME, ())):
            raise ValueError("the picture of NEW GAME is only a line")

    @classmethod
    def of(cls, skin: Skin) -> Self:
        return cls(
            VERSION,
            skin.game,
            skin.placement,
            {label: list(each) for label, each in skin.colours.items()},
            {label: list(map(GreyOrColour.of, each)) for label, each in skin.glyphs.items()},
            dict(skin.places),
            {label: list(map(InColour.of, each)) for label, each in skin.pictures.items()},
            dict(skin.habits),
            [StoredButton(b.at, b.box, list(map(InColour.of, b.pictures))) for b in skin.next_game],
        )

    def skin(self) -> Skin:
        return Skin(
            game=self.game,
            glyphs=_pixels(self.glyphs),
            colours=self.colours,
            placement=Placement(*self.placement) if self.placement else None,
            places={name: Box(*box) for name, box in self.places.items()},
            pictures=_pixels(self.pictures),
            habits=self.manner,
            next_game=[
                Button(Point(*b.at), Box(*b.box), [each.pixels() for each in b.pictures])
                for b in self.next_game
            ],
        )


def _pixels(stored: Mapping[str, Sequence[GreyOrColour]]) -> dict[str, list[Pixels]]:
    return {label: [each.pixels() for each in pictures] for label, pictures in stored.items()}
