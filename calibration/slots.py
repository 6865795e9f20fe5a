"""Measures the row above the columns. The buttons always show, so they are found first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration import edges, inks, outlines
from calibration.geometry import Box, bounds, crop
from calibration.layout import Layout
from calibration.skin import CalibrationFailed, Skin
from calibration.table import TABLE, CardTable
from templates.cards.corners import Floats
from templates.pixels import Pixels, to_grey

BUTTON_SIZES = (0.2, 1.0)
"""The least and most width and height of a button, in widths of a card."""


def with_slots(skin: Skin, image: Pixels, table: CardTable) -> Skin:
    """A draft skin, whose board units are this picture's pixels, with its slots and buttons."""
    if not table.buttons:
        return skin
    layout = Layout(skin.places)
    buttons = _buttons(image, layout, skin, len(table.buttons))
    by_suit = inks.share_out([_sign_colour(image, button) for button in buttons], table.suits)
    order = [by_suit[suit][0] for suit in table.buttons.values()]
    if len(set(order)) < len(order):  # the signs have no colours to go by
        order = list(range(len(buttons)))
    places = {name: buttons[index] for name, index in zip(table.buttons, order, strict=True)}
    first, stack = layout.card(0, 0), Box.around(buttons)
    for name, column in table.slots.items():
        slot = first.moved(column * layout.column_pitch, stack.centre.y - first.centre.y)
        places[name] = slot if column == int(column) else _beside(image, slot, stack, layout)
    return replace(skin, places={**skin.places, **places})


def _buttons(image: Pixels, layout: Layout, skin: Skin, count: int) -> Sequence[Box]:
    first, last = layout.card(0, 0), layout.card(layout.columns - 1, 0)
    above = Box.around([first, last]).part(0, -1.6, 1, 0).within(bounds(image))
    least, most = np.multiply(BUTTON_SIZES, first.width)
    for stack in outlines.button_stacks(
        crop(image, above), skin.colours[TABLE][0], count, least, most
    ):
        return [button.moved(above.left, above.top) for button in stack]
    raise CalibrationFailed(
        "the buttons above the columns are not in sight; take the picture with the whole table"
    )


def _sign_colour(image: Pixels, button: Box) -> Floats:
    pixels = crop(image, button.part(0.22, 0.22, 0.78, 0.78)).reshape(-1, 3).astype(np.float32)
    unlike = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    return np.asarray(pixels[unlike >= np.percentile(unlike, 90)].mean(axis=0), np.float32)


def _beside(image: Pixels, slot: Box, buttons: Box, layout: Layout) -> Box:
    """A slot that is over no one column lies wherever two sides show, next to the buttons."""
    grey = to_grey(image)
    play = slot.width / 25

    def strength(left: float) -> float:
        lines = (Box(x - play, slot.top, 2 * play, slot.height) for x in (left, left + slot.width))
        return min(edges.line_strength(*edges.turned(grey, x.part(0, 0.1, 1, 0.9))) for x in lines)

    lefts = np.arange(buttons.right + play, buttons.right + 0.6 * layout.column_pitch)
    strengths = np.array([*map(strength, lefts.tolist())])
    return slot._replace(left=float(np.median(lefts[strengths >= 0.8 * strengths.max()])))
