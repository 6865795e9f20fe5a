"""Finds the buttons that lead to a new game, and learns where they are and how they look."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from calibration.geometry import Box, Placement, Point, bounds, crop
from calibration.hints import WIN_COUNT
from calibration.skin import NEW_GAME, Button, CalibrationFailed, Skin
from templates import captions
from templates.matching import likeness
from templates.pixels import Pixels, changed, to_grey

REACH = 320
"""Pixels to either side of a point in which to look for its button."""
FACE_SAMPLES = (12, 4)
"""Within so many pixels of a point of a button, or of a tiny one, most pixels are its face."""
LEAST_INK = 12
"""Pixels. Fewer are a speck, and no caption."""
FACE_SPREAD = 28
"""Levels by which a shaded face may differ from its middle colour."""
LEAST_CAPTION_SCORE = 0.6
TEXT_CONTRAST, TALLEST_TEXT = 45, 48
LETTER_GAP = 6
"""Pixels. Enough letters lie so close together to show how high their type is."""
WORD_GAP = 0.9
"""Of that height. The words of one caption are no further apart, and the items of a menu are."""
PATCHES = (20, 40, 80, 160, 320)
"""Pixels round a click on no caption. The least of these that holds any marking is its look."""
LEAST_MARKING = 6
"""How far the grey levels of such a patch must deviate."""
SAME_CAPTION = 0.8
"""A caption that is so like what was there before is not new, though it may have been dimmed."""


def with_button(skin: Skin, image: Pixels, placement: Placement, pixel: Point) -> Skin:
    """The skin, knowing that the button at this pixel starts a game."""
    caption = caption_at(image, pixel)
    return replace(
        skin,
        places={**skin.places, NEW_GAME: placement.inverse().box(caption)},
        pictures={**skin.pictures, NEW_GAME: [crop(image, caption).copy()]},
    )


def button_at(images: Sequence[Pixels], placement: Placement, pixel: Point) -> Button:
    """Whatever lies at a pixel of these pictures, of which the first shows it best."""
    image = images[0]
    boxes = [Box(*pixel, 0, 0).grown(reach).within(bounds(image)) for reach in PATCHES]
    with suppress(CalibrationFailed):
        boxes.insert(0, caption_at(image, pixel))
    marked = (box for box in boxes if to_grey(crop(image, box)).std() > LEAST_MARKING)
    box, units = next(marked, bounds(image)), placement.inverse()
    return Button(units.point(pixel), units.box(box), [crop(each, box).copy() for each in images])


def caption_at(image: Pixels, pixel: Point, name: str = NEW_GAME) -> Box:
    """The words or the icon at a point of this name, without their neighbours."""
    near = Box(*pixel, 0, 0).grown(REACH).within(bounds(image))
    at = Box(pixel.x - near.left, pixel.y - near.top, 1, 1)
    for reach in FACE_SAMPLES:
        if (ink := _ink_on_face(crop(image, near), at.grown(reach))).sum() >= LEAST_INK:
            caption = Box(*cv2.boundingRect(ink)).moved(near.left, near.top)
            return caption.grown(2).within(bounds(image))
    what = "button" if name == NEW_GAME else "number"
    raise CalibrationFailed(f"there is no {what} at {pixel.x:.0f},{pixel.y:.0f}", [name])


def counter_at(image: Pixels, pixel: Point) -> Box:
    """The count at a point, with any caption, and room for it to grow by two digits."""
    words = caption_at(image, pixel, WIN_COUNT)
    return Box.around([words.moved(side * words.height, 0) for side in (-0.7, 1.3)]).grown(1)


def _ink_on_face(picture: Pixels, sample: Box) -> Pixels:
    """A mask of the nearest words among the holes in the plain face round a sample."""
    colour = np.median(crop(picture, sample), axis=(0, 1))
    plain = (np.abs(picture - colour).max(axis=2) <= FACE_SPREAD).astype(np.uint8)
    face = _commonest_region(plain, sample)
    outlines, _ = cv2.findContours(face, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    ink = np.asarray(cv2.drawContours(face.copy(), outlines, -1, 1, cv2.FILLED) - face, np.uint8)
    if not ink.any():
        return ink
    away = np.hypot(*(np.indices(ink.shape) - np.reshape(sample.centre[::-1], (2, 1, 1))))
    y, x = np.unravel_index(np.where(ink, away, np.inf).argmin(), ink.shape)
    nearest = Box(int(x), int(y), 1, 1)
    # A page is a face too, but its words are no button unless the click was on them.
    if cv2.boundingRect(face)[3] >= REACH / 2 and away[y, x] > sample.width:
        return np.zeros_like(ink)
    words = _joined(ink, nearest, LETTER_GAP)
    return _joined(ink, nearest, round(WORD_GAP * cv2.boundingRect(words)[3]))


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
    grey = to_grey(crop(image, near))
    found = []
    for line in _lines_of_text(grey, narrowest=3.5):
        verdict = captions.read(_ink(crop(grey, line)))
        if verdict.label in captions.STARTS and verdict.score >= LEAST_CAPTION_SCORE:
            found.append((verdict.score, line.moved(near.left, near.top).centre))
    return max(found)[1] if found else None


def plain_answers(image: Pixels, earlier: Pixels) -> list[tuple[str, Point]]:
    """The captions that surely say to go on and were not there earlier, the plainest first."""
    new = Box(*cv2.boundingRect(changed(image, earlier).astype(np.uint8))).grown(4)
    new, grey, found = new.within(bounds(image)), to_grey(image), {}
    for line in _lines_of_text(crop(grey, new), narrowest=1.1):
        line = line.moved(new.left, new.top)
        if not captions.surely_read(_ink(crop(grey, line))):
            continue
        # A word may be part of a longer caption, such as "Yes, quit".
        with suppress(CalibrationFailed):
            whole = caption_at(image, line.centre)
            is_new = likeness(to_grey(crop(earlier, whole)), crop(grey, whole)) < SAME_CAPTION
            if is_new and (caption := captions.surely_read(_ink(crop(grey, whole)))):
                found[whole.centre] = caption
    ranked = sorted(found, key=lambda pixel: (captions.ANSWERS.index(found[pixel]), -pixel.y))
    return [(found[pixel], pixel) for pixel in ranked]


def _ink(words: Pixels) -> Pixels:
    rim = np.concatenate([words[0], words[-1]])
    return np.asarray(np.abs(words - np.median(rim)), np.uint8)


def _lines_of_text(grey: Pixels, narrowest: float) -> list[Box]:
    """Letters are joined across gaps of several sizes, since the size of the type is not known."""
    strokes = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > TEXT_CONTRAST
    _, labels, stats, _ = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))
    _, _, across, down, area = stats.T
    is_frame = (area < 4.4 * (across + down)) & (across > 2.5 * down)
    is_letter = (down >= 4) & (down <= TALLEST_TEXT) & (across < 8 * down) & ~is_frame
    letters = np.asarray(is_letter[labels] & strokes, np.uint8)
    lines = set()
    for gap in (7, 13, 25):
        joined = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, gap), np.uint8))
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
            if height >= 6 and narrowest * height <= width <= 14 * height:
                lines.add(Box(left, top, width, height).grown(1))
    return sorted(lines)
