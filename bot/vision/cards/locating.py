"""Finds where a skin's table lies in a picture, at any size."""

from collections.abc import Sequence

import numpy as np

from bot.vision.buttons import shows_button
from bot.vision.cards.deck import is_sure
from bot.vision.cards.piles import Kind, PileCutter
from bot.vision.cards.view import View
from calibration import edges
from calibration.geometry import Box, Placement
from calibration.layout import Layout
from calibration.skin import Skin
from calibration.table import CardTable
from templates.matching import Pixels

WIDTH_PLAY = 0.08
"""The share by which a rough box's width may differ from the card's: an edge has two sides."""
LEAST_OUTLINED = 3
SAME_PITCH = 0.015
"""A row pitch can be measured to about this share."""


def fit(
    row: Sequence[Box], image: Pixels, grey: Pixels, table: CardTable, skin: Skin
) -> Placement | None:
    """The table on which a row of boxes is some of the columns or slots, if there is one."""
    layout = Layout(skin.places)
    if not (run := _evenly_spaced(row, layout)):
        return None
    (first, _), (last, steps) = run[0], run[-1]
    scale = (last.centre.x - first.centre.x) / (steps * layout.column_pitch)
    tops = [edges.head(grey, box, 2 + box.width / 12) for box, _ in run]
    top = float(np.median([y for y in tops if y is not None] or [first.top]))
    slots = [layout.places[name] for name in _pile_names(table, layout)]
    guesses = [
        Placement(first.centre.x - slot.centre.x * scale, top - slot.top * scale, scale, scale)
        for slot in slots
        if slot.left + steps * layout.column_pitch <= max(each.left for each in slots) + 1
    ]
    scored = [(_outline_count(View(image, guess, skin, grey), table), guess) for guess in guesses]
    most = max((count for count, _ in scored), default=0)
    if most < LEAST_OUTLINED:
        return None
    best = [guess for count, guess in scored if count == most]
    # Where empty slots have no outline, only the button tells which columns these are.
    best.sort(key=lambda guess: not shows_button(skin, image, guess))
    return _fitted(grey, best[0], slots, layout)


def is_there(view: View, cutter: PileCutter, table: CardTable, skin: Skin) -> bool:
    """Whether the table is surely here, readable or not, rather than a card to one side."""
    if _has_column_beside(view) or cutter.has_cards_above(view):
        return False
    piles = cutter.cut(view)
    if sum(bool(pile.cards) and is_sure(pile.cards[0].match) for pile in piles.values()) >= 2:
        return True
    if _outline_count(view, table) < LEAST_OUTLINED:
        return False
    if sum(pile.kind is Kind.FACE_DOWN for pile in piles.values()) >= LEAST_OUTLINED:
        return True
    buttons = [view.holds_button(view.layout.slot(name)) for name in table.buttons]
    return all(buttons) if buttons else shows_button(skin, view.image, view.placement)


def row_stretch(grey: Pixels, placement: Placement, layout: Layout) -> float:
    """The picture's row pitch over the skin's; exactly 1 unless they plainly differ."""
    columns = [placement.box(layout.card(n, 0)) for n in range(layout.columns)]
    measured = edges.row_pitch(grey, columns)
    stretch = measured / placement.y_scale / layout.row_pitch if measured else 1
    return stretch if SAME_PITCH < abs(stretch - 1) < 0.5 else 1


def _outline_count(view: View, table: CardTable) -> int:
    """How many slots and buttons are where they should be, less any column too many."""
    layout = view.layout
    slots = (layout.places[name] for name in _pile_names(table, layout))
    buttons = (layout.places[name] for name in table.buttons)
    count = sum(map(view.is_outlined, slots)) + sum(map(view.holds_button, buttons))
    return count - LEAST_OUTLINED * _has_column_beside(view)


def _has_column_beside(view: View) -> bool:
    first, pitch = view.layout.card(0, 0), view.layout.column_pitch
    return any(view.is_outlined(first.moved(n * pitch, 0)) for n in (-1, view.layout.columns))


def _pile_names(table: CardTable, layout: Layout) -> list[str]:
    return [*layout.column_names, *(name for name in table.slots if name in layout.places)]


def _evenly_spaced(row: Sequence[Box], layout: Layout) -> list[tuple[Box, int]]:
    """The most boxes that lie whole columns apart, each with its distance from the first."""
    width = float(np.median([box.width for box in row]))
    if max(box.height for box in row) < 0.7 * width * layout.card_size[1] / layout.card_size[0]:
        return []
    pitch = width * layout.column_pitch / layout.card_size[0]
    runs = []
    for index, first in enumerate(row):
        run, exact, play = [(first, 0)], pitch, WIDTH_PLAY + 2 / width
        for box in row[index + 1 :]:
            distance = box.centre.x - first.centre.x
            steps = round(distance / exact)
            if run[-1][1] < steps < layout.columns and abs(distance / steps / exact - 1) <= play:
                run.append((box, steps))
                exact, play = distance / steps, 4 / distance
        runs.append(run)
    longest = max(runs, key=len)
    return longest if len(longest) > 1 else []


def _fitted(grey: Pixels, rough: Placement, slots: Sequence[Box], layout: Layout) -> Placement:
    """To a fraction of a pixel, by the middles of the piles: blur and shadow leave those alone."""
    gap = layout.column_pitch - layout.card_size[0]
    play = max(3.0, min(gap / 2, layout.card_size[0] / 14) * rough.x_scale)
    seen = []
    for slot in slots:
        at = rough.box(slot)
        if (sides := edges.sides(grey, at, play)) and abs(sides[1] - sides[0] - at.width) < play:
            seen.append((slot, sum(sides) / 2, edges.head(grey, at, play)))
    in_columns = [entry for entry in seen if entry[0].top == layout.card(0, 0).top]
    if len({slot.left for slot, _, _ in seen}) < 2:
        return rough
    places, middles = np.array([(slot.centre.x, middle) for slot, middle, _ in seen]).T
    # The median slope, since a cheated card or a frame may shift one pile's sides.
    slopes = [
        (middles[j] - middles[i]) / (places[j] - places[i])
        for i, j in zip(*np.nonzero(places[:, None] + np.ptp(places) / 2 <= places), strict=True)
    ]
    scale = float(np.median(slopes))
    x = float(np.median(middles - scale * places))
    tops = [top - slot.top * scale for slot, _, top in in_columns or seen if top is not None]
    return Placement(x, float(np.median(tops)) if tops else rough.y, scale, scale)
