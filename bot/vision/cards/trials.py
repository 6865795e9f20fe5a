"""Learns in play what a deal cannot show: a cheated card, an empty place, a face-down pile."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bot.vision.cards import marks
from bot.vision.cards.deck import could_be, is_sure
from bot.vision.cards.piles import BACK, Kind, Names, Pile
from bot.vision.cards.view import View
from calibration.inks import bgr, typical
from calibration.layout import COLUMN
from calibration.skin import Skin
from calibration.table import EMPTY, FACE_DOWN, MARKED, CardTable

FAINTEST_MARK = 6
"""Levels by which a cheated card's paper must differ from the others' to be told from them."""
MOST_LOOKS = 6
"""Of each kind, so that an animated back cannot swell a profile."""

Table = tuple[Names, ...]


@dataclass(frozen=True, eq=False)
class Look:
    kind: str
    sample: Any
    """A colour for MARKED, else a thumbnail."""
    first_seen: Table


class Trials:
    """A look is believed from the first move that shows it, and kept from the second."""

    def __init__(self) -> None:
        self._tried: list[Look] = []
        self._confirmed: list[Look] = []
        self.version = 0

    def study(
        self,
        view: View,
        piles: Mapping[str, Pile],
        due: Mapping[str, Names],
        table: CardTable,
        skin: Skin,
    ) -> bool:
        pairs = _paired(piles, due)
        if pairs is None:
            return False
        blanks = [
            (pile, FACE_DOWN if names else EMPTY) for pile, names in pairs if _is_blank(names)
        ]
        # With no card left to go by, a pile that shows nothing of itself may only be covered.
        if len(blanks) == len(pairs) and not all(view.shows_in_part(p.slot) for p, _ in blanks):
            return False
        seen, table_now = list(_cheats(pairs, piles)), tuple(due.values())
        for pile, kind in blanks:
            if kind == FACE_DOWN or pile.learnt or pile.kind is not Kind.EMPTY:
                seen.append((kind, view.thumbnail(pile.slot)))
        if any(sample is None for _, sample in seen) or _clash(seen, view, skin):
            return False
        for kind, sample in seen:
            self._offer(Look(kind, sample, table_now), view, skin)
        return True

    def added_to(self, skin: Skin) -> Skin:
        return _with(skin, self._tried)

    def confirmed(self, skin: Skin) -> Skin:
        looks, self._confirmed = self._confirmed, []
        return _with(skin, looks)

    def _offer(self, look: Look, view: View, skin: Skin) -> None:
        for tried in self._tried:
            if tried.kind == look.kind and _same(look.kind, tried.sample, look.sample, view):
                if tried.first_seen != look.first_seen:
                    self._tried.remove(tried)
                    self._confirmed.append(tried)
                    self.version += 1
                return
        known = [
            *_samples(skin, look.kind),
            *(c.sample for c in self._confirmed if c.kind == look.kind),
        ]
        if not any(_same(look.kind, each, look.sample, view) for each in known):
            self._tried = [*self._tried[1 - MOST_LOOKS :], look]
            self.version += 1


def _is_blank(names: Names) -> bool:
    return names in ((), BACK)


def _paired(piles: Mapping[str, Pile], due: Mapping[str, Names]) -> list[tuple[Pile, Names]] | None:
    """Each pile with what it must hold. The game chooses among cells, and foundations."""
    groups: dict[str, list[str]] = {}
    for name in due.keys() & piles.keys():
        groups.setdefault(name if name.startswith(COLUMN) else name.rstrip("123"), []).append(name)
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
        return pile.kind is (Kind.FACE_DOWN if names else Kind.EMPTY)
    plain = (name.rstrip(marks.CHEATED) for name in names)
    return len(pile.cards) == len(names) and all(
        map(could_be, (c.match for c in pile.cards), plain)
    )


def _is_new(pile: Pile) -> bool:
    """Whether a pile could be a blank one in a look that we do not know."""
    return pile.kind not in (Kind.CUT_OFF, Kind.EMPTY) and not any(
        is_sure(card.match) for card in pile.cards
    )


def _cheats(
    pairs: Sequence[tuple[Pile, Names]], piles: Mapping[str, Pile]
) -> Iterator[tuple[str, Any]]:
    usual = marks.usual_paper(piles)
    for pile, names in pairs:
        corner = pile.cards[-1].corner if names and names[-1].endswith(marks.CHEATED) else None
        if corner and usual is not None and np.abs(corner.paper - usual).max() >= FAINTEST_MARK:
            yield MARKED, typical([corner.paper])


def _clash(seen: Sequence[tuple[str, Any]], view: View, skin: Skin) -> bool:
    """Whether a pile looks just like one that means the opposite."""
    opposite = {EMPTY: FACE_DOWN, FACE_DOWN: EMPTY}
    return any(
        view.alike(known, sample)
        for kind, sample in seen
        if kind in opposite
        for known in (*_samples(skin, opposite[kind]), *(s for k, s in seen if k == opposite[kind]))
    )


def _same(kind: str, one: Any, other: Any, view: View) -> bool:
    if kind == MARKED:
        return bool(np.abs(bgr(one) - bgr(other)).max() < 2 * FAINTEST_MARK)
    return view.alike(one, other)


def _samples(skin: Skin, kind: str) -> Sequence[Any]:
    return (skin.colours if kind == MARKED else skin.pictures).get(kind, ())


def _with(skin: Skin, looks: Sequence[Look]) -> Skin:
    for look in looks:
        field = "colours" if look.kind == MARKED else "pictures"
        samples = [*_samples(skin, look.kind)[1 - MOST_LOOKS :], look.sample]
        skin = replace(skin, **{field: {**getattr(skin, field), look.kind: samples}})  # type: ignore[arg-type]
    return skin
