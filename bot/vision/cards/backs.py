"""Tells face-down piles from empty slots when a banner hides part of each."""

from collections.abc import Mapping

from bot.vision.cards.deck import is_sure
from bot.vision.cards.piles import Pile, PileKind
from bot.vision.cards.view import BANDS, View, bands
from templates.pixels import Pixels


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
