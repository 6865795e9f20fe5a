"""Lets calibration cut and read cards with a skin that is still being learnt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.vision.buttons import shows_button
from bot.vision.cards.appearances import with_appearances_told
from bot.vision.cards.faces import MARK_CONTRAST, Card, Faces, settle
from bot.vision.cards.piles import Names, Pile, PileCutter, PileKind, first_sight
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
from templates.matching import Match, ranked
from templates.pixels import Pixels, from_png, to_grey

if TYPE_CHECKING:
    from bot.vision.cards.reader import CardReader

FURNITURE_HIDDEN = 2
"""Slots and buttons that one picture of a table may show, and another not: a card has an outline
where its empty slot has none."""


class DraftReader:
    """The `TableReader` of calibration/cards.py, which says what each method is for."""

    def __init__(self, reader: CardReader[Any]) -> None:
        self._reader, self.table = reader, reader.table

    def shipped_skins_in(self, image: Pixels) -> Iterator[tuple[Skin, bool]]:
        for known, placement in type(self._reader)().locate(image):
            assert isinstance(known, type(self._reader))
            with suppress(Unreadable):
                known.read_at(image, placement)
                skin = replace(known.skin, placement=placement)
                yield skin, self._fits(skin, image)

    def editions_in(self, image: Pixels) -> list[Skin]:
        skins = (replace(each.skin, placement=at) for each, at in self._reader.locate(image))
        return [skin for skin in skins if self._fits(skin, image)]

    def _fits(self, skin: Skin, image: Pixels) -> bool:
        """Another edition may share the columns, but not their feet, cloth, slots and buttons."""
        view, piles = self._cut_with(skin, image)
        layout, feet = view.layout, [pile.whole for pile in piles.values()]
        if not view.is_cloth(layout.card(0, 0).part(1.05, 0, 1.1, 1)):
            return False
        if not skin.file:
            return all(feet) and all(view.holds_button(layout.slot(n)) for n in self.table.buttons)
        usual = 0.0
        for taught in skin.taught_pictures[:1]:
            with suppress(ValueError):
                first = from_png(taught.png)
                usual = self._furniture(View(first, taught.placement, skin, to_grey(first)))
        return feet.count(False) <= 2 and self._furniture(view) >= usual - FURNITURE_HIDDEN

    def _furniture(self, view: View) -> int:
        slots = filter(None, map(view.layout.get, self.table.slots))
        buttons = map(view.layout.slot, self.table.buttons)
        return sum(map(view.is_outlined, slots)) + sum(map(view.holds_button, buttons))

    def with_blanks(self, skin: Skin, image: Pixels, piles: Mapping[str, Names]) -> Skin:
        return with_appearances_told(skin, *self._cut_with(skin, image), piles)

    def with_slots_checked(self, skin: Skin, image: Pixels) -> Skin:
        return self._reader.with_slots_checked(skin, first_sight(self._cut_with(skin, image)[1]))

    def names_settled(self, skin: Skin, image: Pixels, corrected: Mapping[int, str]) -> list[str]:
        piles, matches = self._cut_with(skin, image)[1], list[Match]()
        seen = first_sight(piles)
        for name, pile in piles.items():
            for row, card in enumerate(pile.cards):
                if told := corrected.get(len(matches)):
                    seen[name] = (*seen[name][:row], told, *seen[name][row + 1 :])
                matches.append(ranked({told: 1.0}) if told else card.match)
        try:
            return settle(matches, self._reader.deck_in_sight(seen))
        except Unreadable as refusal:
            raise CalibrationFailed(refusal.problem.cause) from None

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
        return self._reader.piles_of(self._reader.parse(board))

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
        cutter, paper = PileCutter(self.table, skin), bgr(skin.colours[PAPER][0])
        piles = cutter.cut(view)

        def is_printed(card: Card) -> bool:
            return bool(card.corner and np.abs(card.corner.paper - paper).max() <= MARK_CONTRAST)

        # To the reader, a lone card whose sign it has yet to learn is a back.
        for name, pile in piles.items():
            if pile.kind is PileKind.FACE_DOWN and not (pile.learnt or view.paper_is_like_cloth):
                face_up = cutter.face_up(view, name)
                piles[name] = face_up if all(map(is_printed, face_up.cards)) else pile
        return view, piles
