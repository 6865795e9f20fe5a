"""Joins calibration to the card reader, which cuts the cards for it and then proves its result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.vision.buttons import shows_button
from bot.vision.cards.faces import Card
from bot.vision.cards.marks import CHEATED
from bot.vision.cards.piles import Kind, Pile, spoken
from bot.vision.reading import Hints, Question, Unreadable
from calibration import buttons, measuring, naming, slots
from calibration.geometry import Box, Placement, Point
from calibration.layout import COUNTER, Layout
from calibration.proof import contradiction, learn_and_prove
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from templates.cards.corners import Corner
from templates.pixels import Pixels

if TYPE_CHECKING:
    from bot.vision.cards.reader import CardReader


def learn(reader: CardReader[Any], image: Pixels, hints: Hints) -> Skin:
    if hints.new_game:  # so that a slip here is named, and not hidden by another draft's failure
        buttons.caption_at(image, hints.new_game)

    def read(skin: Skin) -> str:
        return str(type(reader)(skin).read(image).position)

    return learn_and_prove(
        _drafts(reader, image),
        partial(_taught, reader, image, hints),
        read,
        told=hints.board and str(reader.parse(hints.board)),
        refusal=Unreadable,
        advice="start a new game, and take the picture with the whole table in view",
    )


def _drafts(reader: CardReader[Any], image: Pixels) -> Iterator[Skin]:
    """A shipped edition that fits to the last card's foot, then whatever can be measured."""
    loose = []
    for known, placement in type(reader)().locate(image):
        with suppress(Unreadable):
            known.read_at(image, placement)
            assert isinstance(known, type(reader))
            view, piles = known.cut(image, placement)
            draft = replace(known.skin, placement=placement)
            fits = (
                all(pile.whole for pile in piles.values())
                and all(view.holds_button(known.layout.slot(name)) for name in reader.table.buttons)
                and view.is_cloth(known.layout.card(0, 0).part(1.05, 0, 1.1, 1))
            )
            if fits:
                yield draft
            else:
                loose.append(draft)
    yield from measuring.drafts(image, reader.table)
    yield from loose


def _taught(reader: CardReader[Any], image: Pixels, hints: Hints, draft: Skin) -> Skin:
    table, placement = reader.table, draft.placement
    assert placement
    if not all(name in draft.places for name in table.buttons):
        draft = slots.with_slots(draft, image, table)
    # The inks must be known before a foundation's suit can tell which cards are under it.
    plain = replace(draft, colours={**dict.fromkeys(table.suits, ((0, 0, 0),)), **draft.colours})
    draft = naming.with_inks(draft, _corners(_cut(reader, plain, image)), table)
    piles = _cut(reader, draft, image)
    cards, corners = [card for pile in piles.values() for card in pile.cards], _corners(piles)

    seen = {name: pile.names for name, pile in piles.items()}
    claimed = _claimed(piles, reader.piles_of(reader.parse(hints.board))) if hints.board else {}
    counts = Counter(claimed.values()) if claimed else reader.deck_in_sight(seen)
    told = naming.Told(
        claimed,
        _corrected(cards, placement, hints, table.deck),
        partial(_ask, piles, placement, Layout(draft.places), hints),
    )
    names = naming.name_cards(corners, counts, table, draft, told)
    skin = naming.with_faces(draft, list(zip(corners, names, strict=True)), table)
    return _with_new_game(skin, image, placement, hints.new_game)


def _with_new_game(skin: Skin, image: Pixels, placement: Placement, told: Point | None) -> Skin:
    """As told, or by its caption, or where the shipped edition has it in any language."""
    layout, usual = Layout(skin.places), skin.places.get(NEW_GAME)
    columns = Box.around([layout.card(0, 0), layout.card(layout.columns - 1, 4)])
    pixel = told or buttons.find_new_game(image, placement.box(columns))
    if not pixel and usual and shows_button(skin, image, placement):
        pixel = placement.point(usual.centre)
    if pixel and usual and not placement.box(usual).contains(pixel):
        # The bar of buttons is not the shipped edition's, so neither is its counter.
        skin = replace(skin, places={n: box for n, box in skin.places.items() if n != COUNTER})
    return buttons.with_button(skin, image, placement, pixel) if pixel else skin


def _cut(reader: CardReader[Any], draft: Skin, image: Pixels) -> dict[str, Pile]:
    assert draft.placement
    _, piles = type(reader)(draft).cut(image, draft.placement)
    if any(pile.kind is Kind.DISTURBED for pile in piles.values()):
        raise CalibrationFailed(
            "a card's corner is covered or blank; move the pointer off the cards, "
            "and use a picture of a fresh deal"
        )
    return piles


def _corners(piles: Mapping[str, Pile]) -> list[Corner]:
    corners = [card.corner for pile in piles.values() for card in pile.cards if card.corner]
    if not corners:
        raise CalibrationFailed("no card is in sight; press NEW GAME, and calibrate on the deal")
    return corners


def _claimed(piles: Mapping[str, Pile], told: Mapping[str, Sequence[str]]) -> dict[int, str]:
    names: list[str] = []
    for name, pile in piles.items():
        if pile.cards and len(told[name]) != len(pile.cards):
            raise CalibrationFailed(contradiction("where the piles are of other lengths"))
        names += [card.rstrip(CHEATED) for card in told[name]] if pile.cards else []
    return dict(enumerate(names))


def _corrected(
    cards: Sequence[Card], placement: Placement, hints: Hints, deck: Mapping[str, object]
) -> dict[int, str]:
    corrected = {}
    for pixel, name in hints.cards.items():
        under = [n for n, card in enumerate(cards) if placement.box(card.box).contains(pixel)]
        if not under or name not in deck:
            raise CalibrationFailed(f"there is no {name} to name at {pixel.x:.0f},{pixel.y:.0f}")
        corrected[under[-1]] = name
    return corrected


def _ask(
    piles: Mapping[str, Pile],
    placement: Placement,
    layout: Layout,
    hints: Hints,
    index: int,
    choices: tuple[str, ...],
    so_far: Sequence[str],
) -> str:
    places = [(name, n, card) for name, p in piles.items() for n, card in enumerate(p.cards, 1)]
    name, row, card = places[index]
    where = f"card {row} of {spoken(name)}"
    if hints.ask is None:
        raise CalibrationFailed(
            f"{where} could be {' or '.join(choices)}; give the position with --board"
        )
    names = iter(so_far)
    reading = " ".join(",".join(next(names) for _ in p.cards) or "-" for p in piles.values())
    about = placement.box(layout.glyph(card.box))
    return hints.ask(Question(f"What is {where}?", choices, about, reading))
