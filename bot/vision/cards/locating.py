"""Finds where a skin's table lies in a picture, at any size."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from bot.vision.buttons import shows_button
from bot.vision.cards.faces import is_sure
from bot.vision.cards.piles import Pile, PileCutter, PileKind, backs_in_part
from bot.vision.cards.view import View
from calibration import edges, outlines
from calibration.skin import NEW_GAME, Skin
from calibration.table import LANDMARKS, TABLE, CardTable, Layout
from templates.geometry import Box, Placement
from templates.pixels import Pixels

WIDTH_PLAY = 0.08
"""The share by which a rough box's width may differ from the card's: an edge has two sides."""
LEAST_OUTLINED = 3
LANDMARK_PLAY = 3
"""Board units by which blur may move the rim of a landmark."""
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
    # Most rows belong to some other game or window, and the colour beside them says so soonest.
    as_first = layout.card(0, 0)
    x, y = first.centre.x - as_first.centre.x * scale, first.top - as_first.top * scale
    view = View(image, Placement(x, y, scale, scale), skin, grey)
    cards = (layout.card(n, 0).part(0, 0.1, 1, 0.5) for _, n in run)
    if not any(view.is_cloth(gap) for card in cards for gap in view.gaps_beside(card)):
        return None
    tops = [edges.head(grey, box, 2 + box.width / 12) for box, _ in run]
    # A frame or a slot may be taken for the top, but only ever from above.
    top = float(np.percentile([y for y in tops if y is not None] or [first.top], 75))
    anchor = view.placement.moved(0, top - first.top)
    view = View(image, anchor, skin, grey)
    if sum(view.is_outlined(layout.card(n, 0)) for _, n in run) < 2:
        return None
    slots = [layout.places[name] for name in _pile_names(table, layout)]
    guesses = [
        anchor.moved((as_first.left - slot.left) * scale, (as_first.top - slot.top) * scale)
        for slot in slots
        if slot.left + steps * layout.column_pitch <= max(each.left for each in slots) + 1
    ]
    views = filter(_has_cloth_between, (View(image, guess, skin, grey) for guess in guesses))
    scored = [(outline_count(view, table), view.placement) for view in views]
    most = max((count for count, _ in scored), default=0)
    if most <= LEAST_OUTLINED - 1:
        return None
    best = [guess for count, guess in scored if count == most]
    # Where empty slots have no outline, only the button tells which columns these are.
    # Failing that, a column may be out of the picture, and it is safer to take it so.
    columns = Box.around(slots)._replace(height=1)
    best.sort(
        key=lambda guess: (
            not shows_button(skin, image, guess),
            View(image, guess, skin, grey).shows(columns),
        )
    )
    view = View(image, best[0], skin, grey)
    # An empty slot is drawn larger than a card, so a bare table is better placed by its buttons.
    if table.buttons and all(map(view.is_bare, slots)):
        return None
    return _fitted(grey, best[0], slots, layout)


def by_buttons(image: Pixels, table: CardTable, skin: Skin) -> Iterator[Placement]:
    """Where a table with no card on it may lie, to a few pixels."""
    known = sorted((skin.places[name] for name in table.buttons), key=lambda box: box.top)
    if not known or known[-1].top < known[0].bottom:
        return
    sizes = outlines.LEAST_SIDE / 2, len(image) / 4
    stacks = outlines.button_stacks(image, skin.colours[TABLE][0], len(known), *sizes)
    for stack in stacks:
        seen, due = Box.around(stack).centre, Box.around(known).centre
        scale = (stack[-1].centre.y - stack[0].centre.y) / (known[-1].centre.y - known[0].centre.y)
        yield Placement(seen.x - due.x * scale, seen.y - due.y * scale, scale, scale)


def has_landmarks(skin: Skin) -> bool:
    return skin.places.keys() >= set(LANDMARKS)


def by_landmarks(image: Pixels, skin: Skin) -> Iterator[Placement]:
    """Where a table may lie, however faint or covered its columns are."""
    if not has_landmarks(skin):
        return
    one, other = (skin.places[name] for name in LANDMARKS)
    if one.centre.x == other.centre.x:  # as only a damaged profile has them
        return
    patches = outlines.patches(image, skin.colours[TABLE][0])
    least = outlines.LEAST_SIDE / Layout(skin.places).card_size[1]

    def fits(seen: Box, due: Box, scale: float) -> bool:
        return all(abs(a - b) <= 2 + LANDMARK_PLAY * scale for a, b in zip(seen, due, strict=True))

    for first in patches:
        rough = first.height / one.height
        if rough < least or not fits(first, first._replace(width=one.width * rough), rough):
            continue
        for second in patches:
            scale = (second.centre.x - first.centre.x) / (other.centre.x - one.centre.x)
            x, y = first.centre.x - one.centre.x * scale, first.centre.y - one.centre.y * scale
            guess = Placement(x, y, scale, scale)
            if fits(first, guess.box(one), scale) and fits(second, guess.box(other), scale):
                yield guess


def is_there(view: View, cutter: PileCutter, table: CardTable, skin: Skin) -> bool:
    """Whether the table is surely here, readable or not, rather than a card to one side."""
    if not _has_cloth_between(view) or _has_column_beside(view):
        return False
    piles = cutter.cut(view)
    sure = sum(_begins_with_a_card(view, pile) for pile in piles.values())
    backs = sum(pile.kind is PileKind.FACE_DOWN for pile in piles.values())
    if sure >= 2 or (sure and backs >= 2):
        return not cutter.has_cards_above(view)
    buttons = [view.holds_button(view.layout.slot(name)) for name in table.buttons]
    if buttons and all(buttons):
        return True
    outlined = sum(view.is_outlined(pile.slot) for pile in piles.values())
    if outlined < LEAST_OUTLINED:
        return False
    # This test is slow, and a skin with landmarks is found under a banner without it.
    if not has_landmarks(skin) and len(backs_in_part(view, piles) or ()) >= LEAST_OUTLINED:
        return True
    if buttons:
        return buttons.count(False) <= 1
    # Any dark caption passes for a button that was never seen, so then every slot must show.
    known = NEW_GAME in skin.pictures or outlined == len(piles)
    return known and shows_button(skin, view.image, view.placement)


def row_stretch(grey: Pixels, placement: Placement, layout: Layout) -> float:
    """The picture's row pitch over the skin's; exactly 1 unless they plainly differ."""
    columns = [placement.box(layout.card(n, 0)) for n in range(layout.columns)]
    measured = edges.row_pitch(grey, columns)
    stretch = measured / placement.y_scale / layout.row_pitch if measured else 1
    return stretch if SAME_PITCH < abs(stretch - 1) < 0.5 else 1


def outline_count(view: View, table: CardTable) -> float:
    """How many slots and buttons are where they should be, less any column too many.

    A slot counts for a little if only its lower sides show, since a banner may hide its top.
    """
    layout = view.layout
    slots = [layout.places[name] for name in _pile_names(table, layout)]
    count = sum(
        view.is_outlined(slot) or view.has_sides(slot.part(0, 0.75, 1, 0.95)) / 4 for slot in slots
    )
    count += sum(view.holds_button(layout.places[name]) for name in table.buttons)
    return count - LEAST_OUTLINED * _has_column_beside(view)


def _begins_with_a_card(view: View, pile: Pile) -> bool:
    """One glyph alone may be any letter on a page, unless its card ends where it should."""
    glyphs = [is_sure(card.match) and card.on_paper for card in pile.cards]
    if not (any(glyphs[:1]) and view.is_outlined(pile.slot)):
        return False
    if not _stands_on_cloth(view, pile.slot):
        return False
    return sum(glyphs) > 1 or view.holds_one_card(pile.slot)


def _stands_on_cloth(view: View, slot: Box) -> bool:
    """A box from one pile's side to the next pile's has a card's outline too, but no cloth beside.

    A banner may leave only the top of the gaps in sight.
    """
    gaps = map(view.gaps_beside, (slot, slot.part(0, 0, 1, 0.3)))
    return any(all(map(view.is_cloth, filter(view.shows, pair))) for pair in gaps)


def _has_cloth_between(view: View) -> bool:
    """In two of the gaps between the columns at least, since a window may cover the others.

    If cards and cloth share a colour, another game's card can pass for a gap. A true gap also has
    cloth above it.
    """

    def is_open(card: Box) -> bool:
        gap = view.gaps_beside(card)[0]
        above = gap.part(0, -0.08, 1, -0.03)
        ends = view.paper_is_like_cloth and view.shows(above) and not view.is_cloth(above)
        return not ends and view.is_cloth(gap.part(0, 0.1, 1, 0.5))

    cards = (view.layout.card(n, 0) for n in range(1, view.layout.columns))
    return len(list(islice(filter(is_open, cards), 2))) == 2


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
    # A stack rises above its slot, so of those the lowest is the truest.
    y = float(np.median(tops) if in_columns else max(tops)) if tops else rough.y
    return Placement(x, y, scale, scale)
