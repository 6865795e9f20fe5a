"""Tells whether a window shows the screen on which the player once pressed a button.

The words of the two pictures are compared by their looks. Numbers may differ, since they are scores
and times, and so may the length of a bar in a chart. Any other difference is another question.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np

from bot.vision import buttons
from bot.vision.counter import cut_apart, marks_in
from bot.vision.resample import rectify
from calibration.lettering import LEAST_CONTRAST, Line, ink_in, lines_in
from calibration.skin import TaughtStep
from templates import captions
from templates.geometry import Box, Placement, Point, bounds, crop
from templates.letters import Alphabet, to_template
from templates.pixels import Pixels, stretched, to_grey

FLAT = 8
"""Grey levels between neighbouring pixels of one face. A panel's edge is a larger step."""
SEAM = 5
"""Pixels between a dialog's heading, body and footer, and by which their sides may differ."""
LETTERS_IN_A_WORD = 4
"""Outside the dialog, a shorter line is taken for a card or a tile, which change with each game."""
VEILED = 0.7
"""What lies under a dialog's veil has less than this share of the dialog's contrast."""
MARGIN = 0.1, 0.4
"""Of a line's height. Between these distances from writing there is only plain ground."""
SLICE, SAME_SLICE = 0.7, 0.83
"""Words are compared in slices of this share of their height, each of which must be so alike."""
SPACE = 0.37
"""Of a line's height. A wider gap parts two words."""
DIGIT_HEIGHT, PUNCTUATION_HEIGHT = 0.6, 0.45
"""Of a line's height, which may span from the top of a d to the tail of a p."""
LEAST_DIGIT_SCORE, DIGIT_OR_LETTER, SURE_DIGIT_LEAD = 0.72, 0.08, 0.05
"""A mark may be a digit if it scores so well as one, and at most so much better as a letter."""
LONGEST_UNIT = 3
"""Letters straight after a number, as in 12sec."""
STEM, ENDING = 3, 2
"""After a number, a word of at least so many letters may gain so many more, as a plural."""
INVERTED = 110
"""Grey levels. A caption whose ground changes by more has changed its own colour too."""
STRAIGHT = 12
"""Pixels. A change that runs so far along or across is a bar or a highlight, and no letter."""
MOST_STRAY_PIXELS = 60
"""That may change beside words and bars. Rounded corners leave a few, and a word leaves more."""
POINTER_SIZE = 1 / 24
"""Of a window's height, where a game draws its own pointer."""


def step_at(
    image: Pixels, at: Point, pointer: Point, game: Box, panel: Box | None, page: str, answer: str
) -> TaughtStep:
    """Keep the screen of a click: the part of a window with the game, the button and its panel."""
    button = buttons.button_at(image, at)
    kept = Box.around([game, button, panel or button]).within(bounds(image))
    corner = Point(kept.left, kept.top)
    to_kept = Placement(-corner.x, -corner.y, 1, 1)
    return TaughtStep(
        page,
        to_grey(crop(image, kept)),
        corner,
        to_kept.point(at),
        to_kept.box(button),
        panel and to_kept.box(panel),
        to_kept.box(pointer_box(image, pointer)),
        answer,
    )


def place_to_press(step: TaughtStep, image: Pixels, pointer: Point, answer: str) -> Point | None:
    """The pixel to press, if this picture of a window shows the step's screen."""
    grey = to_grey(image)
    look = [crop(step.picture, step.button)]
    button = buttons.find(look, grey, step.button.moved(*step.corner), zooms=(1.0,))
    if button is None:
        return None
    shift = Placement(button.left - step.button.left, button.top - step.button.top, 1, 1)
    to_step = shift.inverse().box
    panel = step.panel and to_step(panel_round(grey, button))
    both = Box.around([bounds(step.picture), panel or step.button])
    old, new = rectify(step.picture, Placement(0, 0, 1, 1), both), rectify(grey, shift, both)
    to_both = Placement(-both.left, -both.top, 1, 1).box
    panels = [to_both(each) for each in (step.panel, panel) if each]
    pointers = [to_both(each) for each in (step.pointer, to_step(pointer_box(image, pointer)))]
    is_same = say_the_same(old, new, panels, pointers, {step.answer, answer})
    return shift.point(step.at) if is_same else None


def pointer_box(image: Pixels, pointer: Point) -> Box:
    side = POINTER_SIZE * len(image)
    return Box(pointer.x - side / 6, pointer.y - side / 6, side, side).within(bounds(image))


def panel_round(grey: Pixels, button: Box) -> Box:
    """The dialog that holds a button: the least plain face round it with any other words on it."""
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    stats = cv2.connectedComponentsWithStats((steps < FLAT).astype(np.uint8), connectivity=4)[2]
    faces = [Box(*each[:4]) for each in stats[1:].tolist() if each[2] > button.width]
    for panel in sorted(faces, key=lambda face: face.width * face.height):
        if not panel.contains(button.centre):
            continue
        lines = (Box.around(line).moved(*panel[:2]) for line in lines_in(crop(grey, panel)))
        if any(not button.grown(button.height).contains(line.centre) for line in lines):
            # A heading or a footer in another colour has the same two sides.
            for face in sorted(faces, key=lambda face: abs(face.centre.y - panel.centre.y)):
                gaps = abs(face.left - panel.left), abs(face.right - panel.right)
                if max(*gaps, face.top - panel.bottom, panel.top - face.bottom) <= SEAM:
                    panel = Box.around([panel, face])
            return panel
    return bounds(grey)


def say_the_same(
    one: Pixels,
    other: Pixels,
    panels: Sequence[Box],
    ignored: Sequence[Box],
    answers: Collection[str] = (),
) -> bool:
    """Whether two grey pictures differ only in numbers, bars, and the `answers`.

    `panels` is the dialog of each picture, or is empty. Elsewhere only words are compared.
    """
    one, other = one.copy(), other.copy()
    for box in ignored:
        crop(other, box)[:] = crop(one, box)
    changed = np.asarray(cv2.absdiff(one, other) > LEAST_CONTRAST, np.uint8)
    if not changed.any():
        return True
    stray = changed.copy()
    for run in ((1, STRAIGHT), (STRAIGHT, 1)):
        stray[cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones(run, np.uint8)) > 0] = 0
    for side, (grey, twin) in enumerate(((one, other), (other, one))):
        for line in lines_in(grey):
            box = Box.around(line)
            if not crop(changed, box).any():
                continue
            glyphs = list(_glyphs(grey, line))
            is_in_panel = bool(panels) and panels[side].contains(box.centre)
            is_art = bool(panels) and not is_in_panel and _is_veiled_art(grey, box, panels[side])
            if glyphs and (is_in_panel or (_is_writing(glyphs) and not is_art)):
                if not _has_words(twin, grey, glyphs, answers):
                    return False
                crop(stray, box.grown(box.height / 2))[:] = 0
    return not panels or int(crop(stray, panels[0].within(panels[1])).sum()) <= MOST_STRAY_PIXELS


class _Glyph(NamedTuple):
    box: Box
    ink: Pixels


def _glyphs(grey: Pixels, line: Line) -> Iterator[_Glyph]:
    for letters in line:
        if any(other != letters and other.within(letters) == letters for other in line):
            continue  # the inner edge of a bold letter
        around = letters.grown(1).within(bounds(grey))
        ink = stretched(ink_in(grey, around))
        for mark in marks_in(ink):
            yield _Glyph(mark.moved(around.left, around.top), crop(ink, mark))


def _is_writing(glyphs: Sequence[_Glyph]) -> bool:
    """Letters stand on one line, and differ from one another, unlike a row of pips."""
    box = Box.around([glyph.box for glyph in glyphs])
    feet = np.array([glyph.box.bottom for glyph in glyphs])
    standing = [
        glyph for glyph, foot in zip(glyphs, feet, strict=True) if abs(foot - np.median(feet)) <= 1
    ]
    shapes = {(glyph.ink > 127).tobytes() for glyph in standing}
    return len(shapes) >= LETTERS_IN_A_WORD - 1 and box.width >= LETTERS_IN_A_WORD / 2 * box.height


def _is_veiled_art(grey: Pixels, line: Box, panel: Box) -> bool:
    """Part of a card's picture may pass for letters, but is dimmed, and has no plain margin."""
    inner, outer = (line.grown(1 + share * line.height).within(bounds(grey)) for share in MARGIN)
    around, dialog = crop(grey, outer).copy(), crop(grey, panel)
    if not dialog.size or np.ptp(around) > VEILED * np.ptp(dialog):
        return False
    crop(around, inner.moved(-outer.left, -outer.top))[:] = around[0, 0]
    return bool(np.ptp(around) > LEAST_CONTRAST)


def _has_words(
    twin: Pixels, grey: Pixels, glyphs: Sequence[_Glyph], answers: Collection[str]
) -> bool:
    """Whether the words of a line stand in another picture too, in order and at the same height."""
    line = Box.around([glyph.box for glyph in glyphs])
    height, rows = (
        max(glyph.box.height for glyph in glyphs),
        line._replace(left=0, width=grey.shape[1]),
    )
    source, band = _soft(crop(grey, rows.grown(1))), _soft(crop(twin, rows.grown(3)))
    # A button under the pointer may turn its caption from dark to light.
    old, new = (float(np.median(crop(each, line.grown(2)))) for each in (grey, twin))
    if abs(old - new) > INVERTED:
        band = ~band
    left, follows_number = 0, False
    for word in _words(glyphs, height):
        leads = list(
            takewhile(lambda lead: lead > -DIGIT_OR_LETTER, (_digit_lead(g, height) for g in word))
        )
        # A word may begin with a letter that looks like a digit, but then no digit is sure.
        is_sure, rest = max(leads, default=0) > SURE_DIGIT_LEAD, word[len(leads) :]
        is_number = not rest or (is_sure and len(rest) <= LONGEST_UNIT)
        letters = [] if is_number else rest if is_sure or len(rest) <= LONGEST_UNIT else word
        if follows_number or is_sure:
            letters = letters[: max(STEM, len(letters) - ENDING)]
        follows_number = is_number
        if letters:
            end = _end_of_word(band, source, [glyph.box for glyph in letters], left)
            if end is None and not any(_spells(word, answer) for answer in answers):
                return False
            left = left if end is None else end
    return True


def _words(glyphs: Sequence[_Glyph], height: float) -> list[list[_Glyph]]:
    """Punctuation parts them as a space does, and is left out."""
    words: list[list[_Glyph]] = [[]]
    for glyph in glyphs:
        is_punctuation = (glyph.ink > 127).any(axis=1).sum() < PUNCTUATION_HEIGHT * height
        if is_punctuation or (
            words[-1] and glyph.box.left - words[-1][-1].box.right > SPACE * height
        ):
            words.append([])
        if not is_punctuation:
            words[-1].append(glyph)
    return [word for word in words if word]


def _digit_lead(glyph: _Glyph, line_height: float) -> float:
    """How much better a mark scores as digits than as letters. It is -1 for what is no digit."""
    if glyph.box.height < DIGIT_HEIGHT * line_height:
        return -1
    leads = []
    for part in cut_apart(glyph.ink):
        template = to_template(np.pad(part, 2))
        digit, letter = (_alphabet(labels).name(template) for labels in (digits, ascii_letters))
        if letter.label in "lI":  # as a 1 with serifs is
            leads.append(0.0)
        else:
            leads.append(digit.score - letter.score if digit.score >= LEAST_DIGIT_SCORE else -1)
    return min(leads)


def _spells(word: Sequence[_Glyph], answer: str) -> bool:
    if not answer:
        return False
    box = Box.around([glyph.box for glyph in word])
    line = np.zeros((int(box.height), int(box.width)), np.uint8)
    for glyph in word:
        crop(line, glyph.box.moved(-box.left, -box.top))[:] = glyph.ink
    return captions.read(np.pad(line, 1), [answer]) is not None


def _end_of_word(band: Pixels, source: Pixels, letters: Sequence[Box], after: int) -> int | None:
    """Where some letters of a line first end in another line, beyond a given column.

    They are matched a slice at a time, as each letter may be set a pixel further left or right.
    """
    columns, start = np.arange(band.shape[1]), None
    found = columns[:0]
    reached = columns >= after
    for letter in letters:
        count = math.ceil(letter.width / (SLICE * len(source)))
        cuts = np.linspace(letter.left, letter.right, count + 1).round().astype(int)
        for left, right in pairwise(cuts.tolist()):
            left, right = max(left - 1, 0), right + 1
            if start is not None:
                reached = np.isin(columns, np.add.outer(found + left - start, (-1, 0, 1)))
            scores = cv2.matchTemplate(band, source[:, left:right], cv2.TM_CCOEFF_NORMED)
            is_alike = scores.max(axis=0) >= SAME_SLICE
            found, start = np.flatnonzero(is_alike & reached[: len(is_alike)]), left
            if not found.size:
                return None
    return int(found[0])


def _soft(grey: Pixels) -> Pixels:
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.7), np.uint8) if grey.size else grey


@cache
def _alphabet(labels: str) -> Alphabet:
    return Alphabet(labels=labels)
