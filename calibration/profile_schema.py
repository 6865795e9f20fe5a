"""What a profile's file may hold, in any version so far, and how that makes a skin."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self, cast

import cv2
import numpy as np
from msgspec import Meta, Struct

from calibration.skin import NEW_GAME, Skin, TaughtPicture, TaughtStep, Trait
from templates.geometry import Box, Placement, Point, bounds
from templates.pixels import Pixels, from_png, png_size, to_grey

VERSION = 4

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


Rectangle = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class StoredStep(Struct):
    page: str
    png: bytes
    corner: tuple[Coordinate, Coordinate]
    at: tuple[Coordinate, Coordinate]
    button: tuple[Coordinate, Coordinate, Side, Side]
    panel: Rectangle | None
    pointer: Rectangle
    answer: str = ""

    @classmethod
    def of(cls, step: TaughtStep) -> Self:
        png = cv2.imencode(".png", step.picture)[1].tobytes()
        places = step.corner, step.at, step.button, step.panel, step.pointer
        return cls(step.page, png, *places, step.answer)

    def step(self) -> TaughtStep:
        """Raises `ValueError` for a damaged picture."""
        grey = to_grey(from_png(self.png))
        button, panel = Box(*self.button), self.panel and Box(*self.panel)
        if button.within(bounds(grey)) != button:
            raise ValueError("the picture of a taught step is damaged")
        points = Point(*self.corner), Point(*self.at)
        return TaughtStep(self.page, grey, *points, button, panel, Box(*self.pointer), self.answer)


class StoredPicture(Struct):
    png: bytes
    placement: tuple[Coordinate, Coordinate, Scale, Scale]
    board: str
    digest: str

    def __post_init__(self) -> None:
        png_size(self.png)  # which raises ValueError for what is no picture, or a huge one


class Profile(Struct):
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    game: str
    placement: tuple[Coordinate, Coordinate, Scale, Scale] | None
    colours: dict[str, list[tuple[Level, Level, Level]]]
    glyphs: dict[str, list[GreyOrColour]]
    # Version 1 lacks the rest, version 2 the last four, and version 3 the last three.
    places: dict[str, tuple[Coordinate, Coordinate, Side, Side]] = {}
    pictures: dict[str, list[InColour]] = {}
    manner: dict[str, Trait] = {}
    next_game: list[StoredButton] = []
    taught_steps: list[StoredStep] = []
    taught_pictures: list[StoredPicture] = []
    guesses: list[str] = []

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
            cast(list[StoredButton], list(skin.screenless_buttons)),
            list(map(StoredStep.of, skin.taught_steps)),
            [StoredPicture(p.png, p.placement, p.board, p.digest) for p in skin.taught_pictures],
            sorted(skin.guesses),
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
            taught_steps=[each.step() for each in self.taught_steps],
            screenless_buttons=self.next_game,
            taught_pictures=[
                TaughtPicture(each.png, Placement(*each.placement), each.board, each.digest)
                for each in self.taught_pictures
            ],
            guesses=frozenset(self.guesses),
        )


def _pixels(stored: Mapping[str, Sequence[GreyOrColour]]) -> dict[str, list[Pixels]]:
    return {label: [each.pixels() for each in pictures] for label, pictures in stored.items()}
