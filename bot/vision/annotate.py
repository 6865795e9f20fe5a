"""Draws what a reader saw on the picture it saw it in."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.vision.reading import Mark, Reading, Unreadable
from templates.geometry import Box
from templates.pixels import Pixels

SURE, DOUBTFUL, REFUSED = "#3ddc68", "#ffc933", "#ff5c5c"
SURE_CONFIDENCE = 0.75
LEGIBLE_MARK_HEIGHT = 15
ROOMY_MARK_WIDTH = 50
MOST_ENLARGED_PIXELS = 12_000_000
CAPTION_HEIGHT = 30


def annotated(
    image: Pixels, result: Reading[object] | Unreadable, also: Sequence[Mark] = ()
) -> Pixels:
    """Each mark boxed, with its label and confidence, above a caption with the verdict.

    `also` are further marks, such as the buttons of a skin that was just learnt.
    """
    marks = [*result.marks, *also]
    boxes = [result.placement.box(mark.box) for mark in marks] if result.placement else []
    zoom = _zoom(image, boxes)
    image = np.asarray(cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST))
    captioned = cv2.copyMakeBorder(image, 0, CAPTION_HEIGHT, 0, 0, cv2.BORDER_CONSTANT)
    canvas = Image.fromarray(cv2.cvtColor(captioned, cv2.COLOR_BGR2RGB))
    pen = ImageDraw.Draw(canvas)
    font, small_font = ImageFont.load_default(14), ImageFont.load_default(11)

    for mark, box in zip(marks, boxes, strict=False):
        left, top, width, height = (zoom * value for value in box)
        colour = SURE if mark.confidence >= SURE_CONFIDENCE else DOUBTFUL
        pen.rectangle((left, top, left + width, top + height), outline=colour)
        if not mark.label:
            continue
        # Beside a small mark, so as not to hide it; inside a large one, or it would hide the next.
        at = (left + 2, top) if width > ROOMY_MARK_WIDTH else (left + width + 4, top)
        text = f"{mark.text}: {mark.confidence:.0%}"
        fitting = small_font if ROOMY_MARK_WIDTH < width < font.getlength(text) + 4 else font
        pen.rectangle(pen.textbbox(at, text, fitting, stroke_width=2), fill="black")
        pen.text(at, text, colour, fitting)

    refused = isinstance(result, Unreadable)
    verdict = f"refused: {result}" if isinstance(result, Unreadable) else str(result.position)
    pen.text((8, image.shape[0] + 7), verdict, REFUSED if refused else SURE, font)
    return np.asarray(cv2.cvtColor(np.asarray(canvas), cv2.COLOR_RGB2BGR), np.uint8)


def _zoom(image: Pixels, boxes: list[Box]) -> int:
    """Enlarge a picture whose marks lie too close together to be labelled."""
    small = bool(boxes) and min(box.height for box in boxes) < LEGIBLE_MARK_HEIGHT
    return 2 if small and 4 * image.shape[0] * image.shape[1] <= MOST_ENLARGED_PIXELS else 1
