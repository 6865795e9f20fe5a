"""Which cards are marked as cheated: those whose paper is not like the others'."""

from collections.abc import Mapping

import numpy as np

from bot.vision.cards.faces import MARK_CONTRAST
from bot.vision.cards.piles import Names, Pile
from calibration.skin import Skin
from calibration.table import MARKED, CardTable
from templates.cards.corners import Floats

CHEATED = "!"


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
