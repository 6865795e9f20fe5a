"""Learns in play what a deal cannot show: a cheated card, an empty place, a face-down pile."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain, product
from string import digits
from typing import NamedTuple

import cv2
import numpy as np

from bot.vision.cards.faces import could_be, is_sure
from bot.vision.cards.piles import BACK, Names, Pile, PileKind, usual_paper
from bot.vision.cards.view import View
from calibration.skin import Skin
from calibration.table import CHEATED, COLUMN, EMPTY, FACE_DOWN, MARKED
from templates.pixels import Pixels

FAINTEST_MARK = 6
"""Levels by which a cheated card's paper must differ from the others' to be told from them."""
MOST_APPEARANCES = 6
"""Of each kind, so that an animated back cannot swell a profile."""


class Appearance(NamedTuple):
    kind: str
    """A key of `Skin.pictures`."""
    picture: Pixels


class UnconfirmedAppearances:
    """An appearance is believed from the first move that shows it, and kept from the second."""

    def __init__(self) -> None:
        self._tried: list[tuple[Appearance, Mapping[str, Names]]] = []
        """Each with the position that first showed it."""

    def added_to(self, skin: Skin) -> Skin:
        return reduce(_with, (appearance for appearance, _ in self._tried), skin)

    def offer(
        self, appearance: Appearance, position: Mapping[str, Names], view: View, skin: Skin
    ) -> Skin | None:
        """The skin to go on with, or None if this appearance changes nothing."""
        for index, (tried, first_seen) in enumerate(self._tried):
            if tried.kind == appearance.kind and _same(appearance, tried.picture, view):
                return None if first_seen == position else _with(skin, self._tried.pop(index)[0])
        if any(_same(appearance, known, view) for known in skin.pictures.get(appearance.kind, ())):
            return None
        self._tried = [*self._tried[1 - MOST_APPEARANCES :], (appearance, position)]
        return skin


def appearances_shown(
    view: View, piles: Mapping[str, Pile], due: Mapping[str, Names], skin: Skin
) -> list[Appearance] | None:
    """How a picture draws what it must hold; None if it holds something else."""
    if (pairs := _paired(piles, due)) is None:
        return None
    blanks = [(pile, FACE_DOWN if names else EMPTY) for pile, names in pairs if _is_blank(names)]
    # With no card left to go by, a pile that shows nothing of itself may only be covered.
    if len(blanks) == len(pairs) and not all(view.shows_in_part(pile.slot) for pile, _ in blanks):
        return None
    appearances = list(_cheats(pairs, piles))
    for pile, kind in blanks:
        if kind == FACE_DOWN or pile.learnt or pile.kind is not PileKind.EMPTY:
            if (thumbnail := view.thumbnail(pile.slot)) is None:
                return None
            appearances.append(Appearance(kind, thumbnail))
    return None if _clash(appearances, view, skin) else appearances


def with_appearances_told(
    skin: Skin, view: View, piles: Mapping[str, Pile], told: Mapping[str, Names]
) -> Skin:
    """The user's word needs no second position to confirm it."""
    pairs = [(piles[name], told[name]) for name in piles if name in told]
    for pile, names in pairs:
        if _is_blank(names) and not _holds(pile, names) and _is_new(pile):
            kind, other = (FACE_DOWN, EMPTY) if names else (EMPTY, FACE_DOWN)
            if (seen := view.thumbnail(pile.slot)) is not None:
                kept = [each for each in skin.pictures.get(other, ()) if not view.alike(each, seen)]
                pictures = {k: each for k, each in {**skin.pictures, other: kept}.items() if each}
                skin = _with(replace(skin, pictures=pictures), Appearance(kind, seen))
    for cheat in _cheats([pair for pair in pairs if pair[0].cards], piles):
        if not any(_same(cheat, known, view) for known in skin.pictures.get(MARKED, ())):
            skin = _with(skin, cheat)
    return skin


def _is_blank(names: Names) -> bool:
    return names in ((), BACK)


def _paired(piles: Mapping[str, Pile], due: Mapping[str, Names]) -> list[tuple[Pile, Names]] | None:
    """Each pile with what it must hold. The game chooses among cells, and foundations."""
    groups: dict[str, list[str]] = {}
    for name in due.keys() & piles.keys():
        groups.setdefault(name if name.startswith(COLUMN) else name.rstrip(digits), []).append(name)
    pairs = []
    for names in groups.values():
        wanted, strange = Counter(due[name] for name in names), []
        for pile in (piles[name] for name in names):
            if (held := next((each for each in +wanted if _holds(pile, each)), None)) is None:
                strange.append(pile)
            else:
                wanted[held] -= 1
                pairs.append((pile, held))
        left = list(+wanted)
        if strange and (len(left) > 1 or not _is_blank(left[0]) or not all(map(_is_new, strange))):
            return None
        pairs += [(pile, left[0]) for pile in strange]
    return pairs


def _holds(pile: Pile, names: Names) -> bool:
    if _is_blank(names):
        return pile.kind is (PileKind.FACE_DOWN if names else PileKind.EMPTY)
    plain = (name.rstrip(CHEATED) for name in names)
    return len(pile.cards) == len(names) and all(
        map(could_be, (c.match for c in pile.cards), plain)
    )


def _is_new(pile: Pile) -> bool:
    """Whether a pile could be a blank one in an appearance that we do not know."""
    return pile.kind not in (PileKind.CUT_OFF, PileKind.EMPTY) and not any(
        is_sure(card.match) for card in pile.cards
    )


def _cheats(pairs: Sequence[tuple[Pile, Names]], piles: Mapping[str, Pile]) -> Iterator[Appearance]:
    usual = usual_paper(piles)
    for pile, names in pairs:
        corner = pile.cards[-1].corner if names and names[-1].endswith(CHEATED) else None
        if corner and usual is not None and np.abs(corner.paper - usual).max() >= FAINTEST_MARK:
            yield Appearance(MARKED, corner.paper.astype(np.uint8).reshape(1, 1, 3))


def _clash(appearances: Sequence[Appearance], view: View, skin: Skin) -> bool:
    """Whether an empty slot and a back look just the same."""
    empties, backs = ([p for each, p in appearances if each == kind] for kind in (EMPTY, FACE_DOWN))
    pairs = chain(
        product(empties, [*backs, *skin.pictures.get(FACE_DOWN, ())]),
        product(backs, skin.pictures.get(EMPTY, ())),
    )
    return any(view.alike(one, other) for one, other in pairs)


def _same(appearance: Appearance, picture: Pixels, view: View) -> bool:
    if appearance.kind == MARKED:
        return bool(cv2.absdiff(appearance.picture, picture).max() < 2 * FAINTEST_MARK)
    return view.alike(picture, appearance.picture)


def _with(skin: Skin, appearance: Appearance) -> Skin:
    pictures = [*skin.pictures.get(appearance.kind, ())[1 - MOST_APPEARANCES :], appearance.picture]
    return replace(skin, pictures={**skin.pictures, appearance.kind: pictures})
