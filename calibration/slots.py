"""Places the slots and the buttons: where they are pointed at, or else where they are found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

import numpy as np

from calibration import edges, outlines
from calibration.hints import spoken
from calibration.inks import bgr
from calibration.skin import CalibrationFailed, Skin
from calibration.table import TABLE, CardTable, Layout
from templates.cards.corners import Floats
from templates.geometry import Box, Point, bounds, crop
from templates.pixels import Pixels, to_grey

BUTTON_SIZES = (0.2, 1.0)
"""The least and most width and height of a button, in widths of a card."""
POINTED_BUTTON = 0.3
"""The same for a button that was only pointed at. Little but its middle is ever used."""
LEAST_HUE_LEAD = 6
"""Levels by which one order of the buttons must suit their colours better than any other."""
GREY_INK = 25
"""An ink whose channels lie within so many levels has no hue."""
SLOT_REACH, CLICK_REACH = 0.3, 0.12
"""Of a card's width and height: how far a slot's middle may be from a guess, and from a click."""
NO_BUTTONS = (
    "no buttons that collect the dragons were found, and a table that has none cannot be played"
)
SLOT_HEIGHTS = (1.1, 1.2, 1.3, 1.4, 1.5)
"""Heights of a card by which the slots may lie above the columns."""


def with_slots(skin: Skin, image: Pixels, table: CardTable, points: Mapping[str, Point]) -> Skin:
    """The skin with all its slots and buttons, or a failure that names those it lacks."""
    assert skin.placement
    layout = Layout({name: skin.placement.box(box) for name, box in skin.places.items()})
    found = _buttons(image, layout, skin, table, points)
    found |= _slots(to_grey(image), layout, table, points, [*found.values()])
    to_board, guesses = skin.placement.inverse(), skin.guesses - points.keys()
    if not (lookalikes := {*table.lookalikes, *table.lookalikes.values()}) - found.keys():
        guesses |= lookalikes
    if lookalikes & points.keys():
        guesses -= lookalikes
    places = {name: to_board.box(box) for name, box in found.items()}
    skin = replace(skin, places={**skin.places, **places}, guesses=guesses)
    if lacking := [name for name in table.buttons if name not in skin.places]:
        raise CalibrationFailed(NO_BUTTONS, lacking, found=skin)
    if lacking := [n for n in table.slots if n not in skin.places and n not in table.optional]:
        cause = f"no outline was found for {', '.join(map(spoken, lacking))}"
        raise CalibrationFailed(cause, lacking, found=skin)
    for one, other in combinations([*table.slots, *table.buttons], 2):
        if {one, other} <= found.keys() and found[one].contains(found[other].centre):
            raise CalibrationFailed(f"{one} and {other} are in one place", [one, other], found=skin)
    return skin


def with_buttons_named(
    skin: Skin, image: Pixels, table: CardTable, points: Mapping[str, Point]
) -> Skin:
    """Buttons that were not pointed at go by the inks of the cards, or else stay as a guess."""
    assert skin.placement
    if len(names := [name for name in table.buttons if name not in points]) < 2:
        return skin
    hues = {skin.places[n]: _sign_hue(image, skin.placement.box(skin.places[n])) for n in names}
    wanted = [_direction(bgr(skin.colours[table.buttons[name]][0])) for name in names]
    fits = sorted(
        (sum(float(hues[box] @ hue) for box, hue in zip(order, wanted, strict=True)), order)
        for order in permutations(hues)
    )
    if fits[-1][0] - fits[-2][0] < LEAST_HUE_LEAD:
        return replace(skin, guesses=skin.guesses | set(names))
    return replace(skin, places={**skin.places, **dict(zip(names, fits[-1][1], strict=True))})


def _buttons(
    image: Pixels, layout: Layout, skin: Skin, table: CardTable, points: Mapping[str, Point]
) -> dict[str, Box]:
    """Those that are pointed at. The rest keep their places, or share out those left over."""
    if not table.buttons:
        return {}
    known = {name: layout.places[name] for name in table.buttons if name in layout.places}
    seen, named = [*known.values()] or _stack(image, layout, skin, len(table.buttons)), {}
    side = POINTED_BUTTON * layout.card_size[0]
    for name in table.buttons.keys() & points.keys():
        under = (box for box in seen if box.contains(points[name]))
        named[name] = next(under, Box(*points[name], 0, 0).grown(side / 2))
    named = {name: box for name, box in known.items() if box not in named.values()} | named
    names = [name for name in table.buttons if name not in named]
    boxes = [box for box in seen if box not in named.values()]
    return named | dict(zip(names, boxes, strict=True)) if len(boxes) == len(names) else named


def _stack(image: Pixels, layout: Layout, skin: Skin, count: int) -> Sequence[Box]:
    first, last = layout.card(0, 0), layout.card(layout.columns - 1, 0)
    above = Box.around([first, last]).part(0, -1.6, 1, 0).within(bounds(image))
    least, most = np.multiply(BUTTON_SIZES, first.width)
    stacks = outlines.button_stacks(crop(image, above), skin.colours[TABLE][0], count, least, most)
    return [button.moved(above.left, above.top) for button in next(stacks, [])]


def _sign_hue(image: Pixels, button: Box) -> Floats:
    """Of what stands out from a button's face, or of the face where nothing does."""
    pixels = crop(image, button.part(0.22, 0.22, 0.78, 0.78)).reshape(-1, 3).astype(np.float32)
    unlike = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    colour = pixels[unlike >= np.percentile(unlike, 90)].mean(axis=0)
    return np.asarray(colour - colour.mean(), np.float32)


def _direction(colour: Floats) -> Floats:
    hue = (colour - colour.mean()) * (np.ptp(colour) > GREY_INK)
    return np.asarray(hue / max(float(np.linalg.norm(hue)), 1), np.float32)


def _slots(
    grey: Pixels,
    layout: Layout,
    table: CardTable,
    points: Mapping[str, Point],
    buttons: Sequence[Box],
) -> dict[str, Box]:
    """A slot that is not pointed at must show its outline near where most editions have it."""
    first = layout.card(0, 0)
    framed = partial(edges.framed, grey, reach=SLOT_REACH, alone=len(table.slots) == 1)

    def card_at(x: float, y: float) -> Box:
        return first.moved(x - first.centre.x, y - first.centre.y)

    pointed = {name: card_at(*points[name]) for name in table.slots if name in points}
    found = {name: framed(box, reach=CLICK_REACH) or box for name, box in pointed.items()}
    taken = [*found.values(), *buttons]
    # The slots are level with each other and the buttons. With neither known, any level may do.
    usual = first.centre.y - first.height * np.array(() if table.buttons else SLOT_HEIGHTS)
    levels = [Box.around([*found.values()] or buttons).centre.y] if taken else usual.tolist()
    for name, column in table.slots.items():
        if name not in found and name not in layout.places:
            guesses = (card_at(first.centre.x + column * layout.column_pitch, y) for y in levels)
            boxes = [box for box in map(framed, guesses) if box]
            # Stripes may pass for a frame's top and foot at one level, but not at most of them.
            box = sorted(boxes, key=lambda box: box.top)[len(boxes) // 2] if boxes else None
            if box and not any(box.contains(other.centre) for other in taken):
                found[name] = box
    return found
