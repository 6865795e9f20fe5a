"""Cuts a table into piles, and a pile into cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.vision.cards.faces import MARK_CONTRAST, SURE_SCORE, Card, Faces, is_legible, is_sure
from bot.vision.cards.view import BANDS, View, bands
from calibration import edges
from calibration.skin import Skin
from calibration.table import CARD_BACK, CHEATED, EMPTY, FACE_DOWN, MARKED, CardTable, Layout
from templates.cards.corners import Floats
from templates.geometry import Box, crop
from templates.pixels import PatchCache, Pixels

SLOT_PLAY = 0.4
"""Strips by which a card may lie off its slot: a foundation rises, and a slot is drawn larger."""
EXACT_SCORE = 0.9
"""A card in a slot that matches so well was cut in the right place."""
CLOSER = np.arange(0.7, 1, 0.01)
"""Shares of the usual row pitch to which a column may close up. Any closer would hide its ranks."""
LEAST_CLOSED_UP = 7
"""No edition closes up a column that is no longer than it was dealt."""
PILES_REMEMBERED = 200

Names = tuple[str, ...]
"""A pile's cards, from the buried one to the exposed one."""
BACK: Names = (CARD_BACK,)


class PileKind(Enum):
    CARDS = auto()
    EMPTY = auto()
    FACE_DOWN = auto()
    DISTURBED = auto()
    """Covered, moving, or drawn in a way that is not known."""
    CUT_OFF = auto()


@dataclass(frozen=True)
class Pile:
    slot: Box
    kind: PileKind
    cards: tuple[Card, ...] = ()
    whole: bool = True
    """Whether the last card's foot shows, so that no further card can be hidden."""
    learnt: bool = False
    """Whether the skin has a picture of it."""

    @property
    def names(self) -> Names:
        """At first sight, before the deck has had its say."""
        return BACK if self.kind is PileKind.FACE_DOWN else tuple(c.match.label for c in self.cards)

    @property
    def is_certain(self) -> bool:
        clear = self.whole and self.kind not in (PileKind.DISTURBED, PileKind.CUT_OFF)
        return clear and all(is_sure(card.match) for card in self.cards)


class PileCutter:
    def __init__(self, table: CardTable, skin: Skin) -> None:
        self._table, self._skin, self._layout = table, skin, Layout(skin.places)
        self._faces = Faces(table, skin)
        self._cache: PatchCache[Pile] = PatchCache(PILES_REMEMBERED)

    def cut(self, view: View) -> dict[str, Pile]:
        slots = [name for name in self._table.slots if name in self._layout.places]
        names = (*self._layout.column_names, *slots)
        return {name: self._pile(view, name) for name in names}

    def face_up(self, view: View, name: str) -> Pile:
        """A pile as it is cut if it is known to be no back, however strange its card."""
        slot = self._layout.slot(name)
        if name in self._layout.column_names:
            return self._column(view, slot, self._extent(name))
        return self._single(view, slot)

    def has_cards_above(self, view: View) -> bool:
        """Whether what was taken for the first row is a later one."""
        boxes = (self._layout.card(column, -1) for column in range(self._layout.columns))
        return sum(is_sure(self._card(view, box).match) for box in boxes) >= 2

    def _card(self, view: View, box: Box, shown: float = np.inf) -> Card:
        return self._faces.card(view.image, view.placement, box, shown)

    def likeness(self, view: View) -> float:
        """How like the skin's own the first card of most columns is."""
        boxes = (self._layout.card(column, 0) for column in range(self._layout.columns))
        cards = [card for box in boxes if (card := self._card(view, box)).corner and card.on_paper]
        return float(np.median([card.match.score for card in cards] or [0]))

    def _extent(self, name: str) -> Box:
        slot, rows = self._layout.slot(name), self._table.deepest - 1
        is_column = name in self._layout.column_names
        return slot._replace(height=slot.height + is_column * rows * self._layout.row_pitch)

    def _pile(self, view: View, name: str) -> Pile:
        strip, extent = self._layout.row_pitch, self._extent(name)
        # Nothing moves without changing one row in every few, and the glyphs are read whole.
        rows = crop(view.grey, view.placement.box(extent.grown(strip / 4)))[
            :: 1 + int(view.strip / 12)
        ]
        return self._cache.get(
            rows, lambda: self._read(view, name), name, view.placement, view.image.shape
        )

    def _read(self, view: View, name: str) -> Pile:
        slot = self._layout.slot(name)
        if not view.shows(self._layout.glyph(slot)):
            return Pile(slot, PileKind.CUT_OFF)
        # A black card with few pips is as bare as a black table, but for its glyph.
        if not is_legible(self._card(view, slot).match) and view.is_empty(slot):
            return Pile(slot, PileKind.EMPTY)
        pile = self.face_up(view, name)
        if any(card.match.score >= SURE_SCORE for card in pile.cards):
            return pile
        if known := _known_kind(view, slot, self._skin.pictures):
            return Pile(slot, known, learnt=True)
        # A back's ornament may pass for a glyph, where paper, back and cloth are of one colour.
        printed = all(is_legible(card.match) and card.on_paper for card in pile.cards[:2])
        if printed and (len(pile.cards) > 1 or not view.is_cloth(self._layout.glyph(slot))):
            return pile
        if name in self._table.turns_down and view.holds_one_card(slot):
            return Pile(slot, PileKind.FACE_DOWN)
        return pile

    def _column(self, view: View, slot: Box, extent: Box) -> Pile:
        """Some editions close up a long column, so one that does not read is tried closer."""
        across, top = view.edges_across(extent), view.placement.box(slot).top
        depth = min(across.rows(top, view.strip, view.play), self._table.deepest)
        usual = self._column_of(view, slot, across, np.arange(depth + 1) * self._layout.row_pitch)
        if usual.is_certain or len(usual.cards) < 2:
            return usual
        depths = np.array([across.rows(top, share * view.strip, view.play / 2) for share in CLOSER])
        if not max(LEAST_CLOSED_UP, depth) <= depths.max() <= self._table.deepest:
            return usual
        # Each card lies on a whole pixel of the game's, so each is placed by its own edge. The
        # first card's edge meets the table and the others' meet paper, so it is left out.
        rows, pitch = np.arange(1, depths.max()), CLOSER[depths.argmax()] * view.strip
        seen = np.array([across.middle(top + row * pitch, view.play) for row in rows])
        tops = (seen - np.polyfit(rows, seen, 1)[1]) / view.placement.y_scale
        tops = np.array([0, *tops, tops[-1] + self._layout.row_pitch])
        closer = self._column_of(view, slot, across, tops)
        reads = closer.whole and all(is_legible(card.match) for card in closer.cards)
        # Blur smears ink over so narrow a strip, and the paper might pass for a cheated card's.
        papers = [card.corner.paper for card in closer.cards[:-1] if card.corner]
        is_sharp = papers and np.ptp(papers, axis=0).max() <= MARK_CONTRAST
        return closer if reads and is_sharp else usual

    def _column_of(self, view: View, slot: Box, across: edges.Edges, tops: NDArray[Any]) -> Pile:
        """`tops` say how far below the slot's top each card begins, and the next one would."""
        boxes = [slot.moved(0, top) for top in tops.tolist()]
        cards = [self._card(view, box, below.top - box.top) for box, below in pairwise(boxes)]

        def has_foot(card: Card) -> bool:
            return across.near(view.placement.box(card.box).bottom, view.play)

        # A line in the last card's picture may pass for one more card's edge.
        while len(cards) > 1 and not (is_legible(cards[-1].match) or has_foot(cards[-1])):
            cards.pop()
        if has_foot(cards[-1]) or view.shows(self._layout.glyph(boxes[-1])):
            return _pile_of(slot, cards, whole=has_foot(cards[-1]))
        legible = [card for card in cards if is_legible(card.match)]
        return Pile(slot, PileKind.CUT_OFF, tuple(legible), whole=False)

    def _single(self, view: View, slot: Box) -> Pile:
        at, play = view.placement.box(slot), SLOT_PLAY * view.strip

        def card_near(box: Box) -> Card:
            sides, top = edges.sides(view.grey, box, play), edges.head(view.grey, box, play)
            if sides:
                box = box._replace(
                    left=(sum(sides) - box.width) / 2, top=box.top if top is None else top
                )
            return self._card(view, view.placement.inverse().box(box))

        card = card_near(at)
        if not (card.corner and card.match.score >= EXACT_SCORE):
            # The edges that were found may be a neighbour's, or a tall pile may have risen further.
            tries = card, self._card(view, slot), card_near(at.moved(0, -1.5 * play))
            sure = (each for each in tries if each.corner and is_sure(each.match))
            card = max([*sure] or tries[:2], key=lambda each: each.match.score)
        return _pile_of(slot, [card], whole=True)


def _pile_of(slot: Box, cards: Sequence[Card], *, whole: bool) -> Pile:
    kind = (
        PileKind.CARDS if all(c.corner or is_sure(c.match) for c in cards) else PileKind.DISTURBED
    )
    return Pile(slot, kind, tuple(cards), whole)


def _known_kind(view: View, slot: Box, pictures: Mapping[str, Sequence[Pixels]]) -> PileKind | None:
    thumbnail = view.thumbnail(slot)
    for name, kind in ((FACE_DOWN, PileKind.FACE_DOWN), (EMPTY, PileKind.EMPTY)):
        if thumbnail is not None and any(view.alike(k, thumbnail) for k in pictures.get(name, ())):
            return kind
    return None


def first_sight(piles: Mapping[str, Pile]) -> dict[str, Names]:
    """Each pile's cards by their best match alone, before the deck has been consulted."""
    return {name: pile.names for name, pile in piles.items()}


# Tells face-down piles from empty slots when a banner hides part of each.


def backs_in_part(view: View, piles: Mapping[str, Pile]) -> set[str] | None:
    """The face-down piles, if every other pile shows that it is empty.

    Each band of a slot that has its sides votes: bare for empty, and for a back if it is like the
    same band of the clearest back. A banner has no such sides, and a covered card has no twin.
    """
    # A banner's letter may fall on a corner, but has no card round it.
    cards = (card for pile in piles.values() for card in pile.cards)
    if any(is_sure(card.match) and view.is_outlined(card.box) for card in cards):
        return None
    filled = {name: _filled_bands(view, pile) for name, pile in piles.items()}

    def twins(one: str, other: str) -> int:
        both = filled[one].keys() & filled[other].keys()
        return sum(view.alike(filled[one][band], filled[other][band]) for band in both)

    clearest = max(filled, key=lambda name: (sum(twins(name, each) for each in filled), name))
    # A row of tiles on a bare page is no table, so an empty slot must show its outline too.
    familiar = any(pile.learnt for pile in piles.values())
    backs = set()
    for name, pile in piles.items():
        bare = [band for band in bands(pile.slot) if view.is_bare(band)]
        for_empty = sum(map(view.has_sides, bare))
        known = pile.kind if pile.learnt else None
        if known is not PileKind.EMPTY and (known or twins(name, clearest) > for_empty):
            backs.add(name)
        elif not (known or for_empty or (familiar and bare)):
            return None
    # The middle of a column has sides too, and goes on above or below.
    for y in (-0.2, 1.15):
        beyond = (piles[name].slot.part(0, y, 1, y + 0.1) for name in backs)
        if 2 * sum(map(view.has_sides, beyond)) > len(backs):
            return None
    return backs


def _filled_bands(view: View, pile: Pile) -> dict[int, Pixels]:
    if (picture := view.thumbnail(pile.slot)) is None:
        return {}
    rows = len(picture) // BANDS
    return {
        index: picture[rows * index : rows * (index + 1)]
        for index, band in enumerate(bands(pile.slot))
        if view.has_sides(band) and not view.is_bare(band)
    }


# Which cards are marked as cheated: those whose paper is not like the others'.


def with_cheats(
    piles: Mapping[str, Pile], names: Mapping[str, Names], table: CardTable, skin: Skin
) -> dict[str, Names]:
    """The names, with a mark after each last card that has one. A cheat lies on another card."""
    marked = dict(names)
    if table.marks_cheats and (usual := usual_paper(piles)) is not None:
        for name, pile in piles.items():
            corner = pile.cards[-1].corner if len(pile.cards) > 1 else None
            if corner and is_marked(corner.paper, usual, skin):
                marked[name] = (*names[name][:-1], names[name][-1] + CHEATED)
    return marked


def usual_paper(piles: Mapping[str, Pile]) -> Floats | None:
    """From the buried cards of this very picture, so that a tinted screen marks nothing."""
    papers = [card.corner.paper for p in piles.values() for card in p.cards[:-1] if card.corner]
    return np.asarray(np.median(papers, axis=0), np.float32) if papers else None


def is_marked(paper: Floats, usual: Floats, skin: Skin) -> bool:
    gap = np.abs(paper - usual).max()
    known = (np.abs(paper - swatch).max() for swatch in skin.pictures.get(MARKED, ()))
    return bool(gap > min([MARK_CONTRAST, *known]))
