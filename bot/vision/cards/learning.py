"""Lets calibration cut and read cards with a skin that is still being learnt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.vision.buttons import shows_button
from bot.vision.cards.faces import MARK_CONTRAST, Faces
from bot.vision.cards.piles import CHEATED, Names, Pile, PileCutter, PileKind, first_sight
from bot.vision.cards.view import View
from bot.vision.reading import (
    Mark,
    Unreadable,
)
from calibration import cards as calibration
from calibration.hints import RANKS
from calibration.inks import bgr
from calibration.skin import CalibrationFailed, Skin
from calibration.table import EMPTY, PAPER, Layout
from templates.pixels import Pixels, to_grey

if TYPE_CHECKING:
    from bot.vision.cards.reader import CardReader


class DraftReader:
    """The `TableReader` of calibration/cards.py, which says what each method is for."""

    def __init__(self, reader: CardReader[Any]) -> None:
        self._reader, self.table = reader, reader.table

    def shipped_skins_in(self, image: Pixels) -> Iterator[tuple[Skin, bool]]:
        for known, placement in type(self._reader)().locate(image):
            assert isinstance(known, type(self._reader))
            with suppress(Unreadable):
                known.read_at(image, placement)
                view, piles = known.cut(image, placement)
                fits = (
                    all(pile.whole for pile in piles.values())
                    and all(view.holds_button(known.layout.slot(n)) for n in self.table.buttons)
                    and view.is_cloth(known.layout.card(0, 0).part(1.05, 0, 1.1, 1))
                )
                yield replace(known.skin, placement=placement), fits

    def with_empty_slots(self, skin: Skin, image: Pixels) -> Skin:
        view, piles = self._cut_with(skin, image)
        paper, empties = bgr(skin.colours[PAPER][0]), list[Pixels]()
        faces, slots = Faces(self.table, skin), [piles[n] for n in self.table.slots if n in piles]
        cards = [(p.cards or [faces.card(image, view.placement, p.slot)])[0] for p in slots]
        are_cards = [
            bool(card.corner and np.abs(card.corner.paper - paper).max() <= MARK_CONTRAST)
            for card in cards
        ]
        # Cards that are missing from the columns and not in sight may have been dimmed on going up.
        dealt = sum(len(piles[name].cards) for name in view.layout.column_names)
        if dealt == (deck := sum(face.copies for face in self.table.deck.values())):
            are_cards = [False] * len(cards)
        elif dealt < deck and not any(are_cards):
            are_cards = [bool(card.corner) for card in cards]
        for pile, is_card in zip(slots, are_cards, strict=True):
            picture = None if is_card or pile.kind is PileKind.EMPTY else view.thumbnail(pile.slot)
            if picture is not None and not any(view.alike(each, picture) for each in empties):
                empties.append(picture)
        return replace(skin, pictures={**skin.pictures, EMPTY: empties}) if empties else skin

    def cards_in(self, skin: Skin, image: Pixels) -> list[calibration.CutCard]:
        return [
            calibration.CutCard(name, row, card.box, card.corner, card.is_blank)
            for name, pile in self._cut_with(skin, image)[1].items()
            for row, card in enumerate(pile.cards)
        ]

    def names_due(self, skin: Skin, image: Pixels) -> Counter[str]:
        try:
            return self._reader.deck_in_sight(first_sight(self._cut_with(skin, image)[1]))
        except Unreadable as refusal:
            raise CalibrationFailed(str(refusal), RANKS) from None

    def piles_in_words(self, board: str) -> dict[str, Names]:
        piles = self._reader.piles_of(self._reader.parse(board)).items()
        return {name: tuple(card.rstrip(CHEATED) for card in pile) for name, pile in piles}

    def shows_button(self, skin: Skin, image: Pixels) -> bool:
        return bool(skin.placement and shows_button(skin, image, skin.placement))

    def read_alone(self, skin: Skin, image: Pixels) -> str:
        reader, cause = type(self._reader)(skin), "the table is not found again"
        for edition, placement in reader.locate(image):
            try:
                if edition is reader:
                    return str(reader.read_at(image, placement).position)
            except Unreadable as refusal:
                cause = refusal.problem.cause
        raise CalibrationFailed(f"with what was learnt, {cause}", RANKS, found=skin)

    def places_marked(self, draft: Skin, image: Pixels) -> list[Mark]:
        """What a draft has found so far: its slots, its buttons and each card's rank."""
        layout, inks = Layout(draft.places), dict.fromkeys(self.table.suits, ((0, 0, 0),))
        piles = self._cut_with(replace(draft, colours={**inks, **draft.colours}), image)[1]
        cards = (card for name in layout.column_names for card in piles[name].cards)
        names = (name for name in (*self.table.slots, *self.table.buttons) if layout.get(name))
        ranks = [Mark(layout.glyph(card.box), "", float(bool(card.corner))) for card in cards]
        return ranks + [Mark(layout.slot(name), name, 1) for name in names]

    def _cut_with(self, skin: Skin, image: Pixels) -> tuple[View, dict[str, Pile]]:
        """A draft lacks places yet, so it must not be completed from a shipped edition."""
        assert skin.placement
        view = View(image, skin.placement, skin, to_grey(image))
        return view, PileCutter(self.table, skin).cut(view)
