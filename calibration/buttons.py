"""Finds the buttons that lead to a new game, and learns where they are and how they look."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from calibration.hints import WIN_COUNT
from calibration.lettering import ink_in, lines_in
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from templates import captions
from templates.geometry import Box, Placement, Point, bounds, crop
from templates.pixels import Pixels, to_grey

REACH = 320
"""Pixels to either side of a point in which to look for its button."""
FACE_SAMPLES = (12, 4)
"""Within so many pixels of a point of a button, or of a tiny one, most pixels are its face."""
LEAST_INK = 12
"""Pixels. Fewer are a speck, and no caption."""
FACE_SPREAD = 28
"""Levels by which a shaded face may differ from its middle colour."""
LETTER_GAP = 6
"""Pixels. Enough letters lie so close together to show how high their type is."""
WORD_GAP = 0.9
"""Of that height. The words of one caption are no further apart, and the items of a menu are."""
ICON_HEIGHT = 1.15
"""The least, as a multiple of the height of the words beside it."""
TALLEST_BUTTON, LARGEST_BUTTON = 6, 3
"""As multiples of its caption's height, and of its width to either side."""


def with_button(skin: Skin, image: Pixels, placement: Placement, pixel: Point) -> Skin:
    """The skin, knowing that the button at this pixel starts a game."""
    caption = caption_at(image, pixel)
    return replace(
        skin,
        places={**skin.places, NEW_GAME: placement.inverse().box(caption)},
        pictures={**skin.pictures, NEW_GAME: [crop(image, caption).copy()]},
    )


def caption_at(image: Pixels, pixel: Point, name: str = NEW_GAME) -> Box:
    """The words or the icon at a point of this name, without their neighbours."""
    near = Box(*pixel, 0, 0).grown(REACH).within(bounds(image))
    at = Box(pixel.x - near.left, pixel.y - near.top, 1, 1)
    for reach in FACE_SAMPLES:
        if (ink := _ink_on_face(crop(image, near), at.grown(reach))).sum() >= LEAST_INK:
            caption = Box(*cv2.boundingRect(ink)).moved(near.left, near.top)
            return caption.grown(2).within(bounds(image))
    # The middle of a ring, or of a button with nothing on it, is a small face with only its rim.
    face = Box(*cv2.boundingRect(_face(crop(image, near), at.grown(1)))).moved(near.left, near.top)
    if name == NEW_GAME and face.width and face.height < REACH / 2 and face.width < REACH:
        return face.grown(2 + face.height / 4).within(bounds(image))
    what = "button" if name == NEW_GAME else "number"
    raise CalibrationFailed(f"there is no {what} at {pixel.x:.0f},{pixel.y:.0f}", [name])


def counter_at(image: Pixels, pixel: Point) -> Box:
    """The count at a point, with any caption, and room for it to grow by two digits."""
    words = caption_at(image, pixel, WIN_COUNT)
    return Box.around([words.moved(side * words.height, 0) for side in (-0.7, 1.3)]).grown(1)


def _ink_on_face(picture: Pixels, sample: Box) -> Pixels:
    """A mask of the nearest words among the holes in the plain face round a sample."""
    face = _face(picture, sample)
    outlines, _ = cv2.findContours(face, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    ink = np.asarray(cv2.drawContours(face.copy(), outlines, -1, 1, cv2.FILLED) - face, np.uint8)
    if not ink.any():
        return ink
    away = np.hypot(*(np.indices(ink.shape) - np.reshape(sample.centre[::-1], (2, 1, 1))))
    y, x = np.unravel_index(np.where(ink, away, np.inf).argmin(), ink.shape)
    nearest = Box(int(x), int(y), 1, 1)
    words = Box(*cv2.boundingRect(_joined(ink, nearest, LETTER_GAP)))
    # A page is a face too, but its words are no button unless the click was on them.
    is_on = away[y, x] <= sample.width or (
        words.contains(sample.centre) and words.height < REACH / 2
    )
    if cv2.boundingRect(face)[3] >= REACH / 2 and not is_on:
        return np.zeros_like(ink)
    return _joined(ink, nearest, round(WORD_GAP * words.height))


def _face(picture: Pixels, sample: Box) -> Pixels:
    """A mask of the plain ground that most of a sample lies on."""
    colour = np.median(crop(picture, sample), axis=(0, 1))
    plain = (np.abs(picture - colour).max(axis=2) <= FACE_SPREAD).astype(np.uint8)
    return _commonest_region(plain, sample)


def _joined(ink: Pixels, start: Box, gap: int) -> Pixels:
    """The ink that can be reached from a place by crossing no wider gap along a line."""
    lines = np.asarray(cv2.dilate(ink, np.ones((3, gap + 1), np.uint8)), np.uint8)
    return ink & _commonest_region(lines, start)


def _commonest_region(mask: Pixels, box: Box) -> Pixels:
    """The connected part of a mask that fills most of a box; nothing if none enters it."""
    labels = cv2.connectedComponents(mask, connectivity=4)[1]
    counts = np.bincount(crop(labels, box).ravel(), minlength=2)  # type: ignore[arg-type]
    chosen = 1 + int(counts[1:].argmax())
    return np.asarray((labels == chosen) & (counts[chosen] > 0), np.uint8)


def find_new_game(image: Pixels, columns: Box) -> Point | None:
    """The caption near the columns that says NEW GAME or the like, if there is one."""
    near = columns.grown(columns.width * 0.9).within(bounds(image))
    found = [box for _, box in _start_captions(to_grey(crop(image, near)))]
    return found[0].moved(near.left, near.top).centre if found else None


def start_buttons(image: Pixels) -> Iterator[tuple[str, Box]]:
    """The buttons whose whole caption says that they start a game."""
    return (each for each in _start_captions(to_grey(image)) if _is_alone(image, each[1]))


def _start_captions(grey: Pixels) -> Iterator[tuple[str, Box]]:
    for line in lines_in(grey):
        has_icon = len(line) > 1 and line[0].height > ICON_HEIGHT * Box.around(line[1:]).height
        for letters in (line, line[1:])[: 1 + has_icon]:
            box = Box.around(letters).grown(1)
            if 2.5 < box.width / box.height < 16 and (text := captions.read(ink_in(grey, box))):
                yield text, box


def _is_alone(image: Pixels, line: Box) -> bool:
    """Whether a line has a button's face to itself. A heading, or half of a caption, has not."""
    near = line.grown(LARGEST_BUTTON * line.width).within(bounds(image))
    picture, line = crop(image, near), line.moved(-near.left, -near.top)
    face = Box(*cv2.boundingRect(_face(picture, line.grown(2))))
    if face.height > TALLEST_BUTTON * line.height or face.width >= near.width:
        return False
    others = (Box.around(each) for each in lines_in(to_grey(crop(picture, face))))
    wide = [box.moved(face.left, face.top) for box in others if box.width > 1.5 * box.height]
    return all(line.contains(box.centre) for box in wide)
