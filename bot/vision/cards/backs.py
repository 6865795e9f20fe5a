"""Tells face-down piles from empty slots when a banner hides part of each."""

from collections.abc import Mapping

from bot.vision.cards.deck import is_sure
from bot.vision.cards.piles import Kind, Pile
from bot.vision.cards.view import BANDS, View, bands


def backs_in_part(view: View, piles: Mapping[str, Pile]) -> set[str] | None:
    """The face-down piles, if every other pile shows that it is empty.

    A band of a back is not bare, has the card's sides, and is like the same band of another.
    A banner has no such sides, and a covered card has no twin.
    """
    # A banner's letter may fall on a corner, but has no card round it.
    cards = (card for pile in piles.values() for card in pile.cards)
    if any(is_sure(card.match) and view.is_outlined(card.box) for card in cards):
        return None
    pictures = {name: view.thumbnail(pile.slot) for name, pile in piles.items()}
    backs = {name for name, pile in piles.items() if pile.kind is Kind.FACE_DOWN and pile.learnt}
    for band in range(BANDS):
        filled = {
            name: picture[2 * band : 2 * band + 2]
            for name, pile in piles.items()
            if (picture := pictures[name]) is not None
            and view.has_sides(box := bands(pile.slot)[band])
            and not view.is_bare(box)
        }
        backs |= {
            name
            for name, one in filled.items()
            if any(view.alike(one, other) for other in filled.values() if other is not one)
        }
    # The middle of a column has sides too, and goes on above or below.
    for y in (-0.2, 1.15):
        beyond = (piles[name].slot.part(0, y, 1, y + 0.1) for name in backs)
        if 2 * sum(map(view.has_sides, beyond)) > len(backs):
            return None
    # A row of tiles on a bare page is no table, so an empty slot must show its outline too.
    familiar = any(pile.learnt for pile in piles.values())

    def is_empty(pile: Pile) -> bool:
        bare = filter(view.is_bare, bands(pile.slot))
        return pile.learnt or any(familiar or view.has_sides(band) for band in bare)

    return backs if all(is_empty(piles[name]) for name in piles.keys() - backs) else None
