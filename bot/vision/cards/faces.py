"""Which card a corner shows: its glyph gives the rank, its ink the suit, and the deck a check."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bot.errors import Kind, Problem
from bot.vision.reading import Unreadable, hidden
from bot.vision.resample import rectify
from calibration.inks import Inks, bgr
from calibration.skin import Skin
from calibration.table import BLANK, GLYPH, PAPER, SIGN, TABLE, CardTable, Layout
from templates.cards.corners import LEAST_CONTRAST, STRIP_HEIGHT, Corner, corner_in
from templates.geometry import Box, Placement, bounds, crop
from templates.matching import Certainty, Match, Matcher, assign, ranked
from templates.pixels import PatchCache, Pixels

TINT_DOUBT = 0.2
"""A suit is possible if its ink is at most this much further from a tint than the nearest is."""
MARGIN = STRIP_HEIGHT // 8
NUDGES = ((0, 0), (0, -MARGIN), (-MARGIN // 2, -MARGIN // 2), (0, MARGIN * 3 // 4))
"""Where else to look for a glyph: a card may be lifted, or drawn a little larger."""
MARK_CONTRAST = 24
"""Levels by which paper must differ from the rest to be a cheated card's, until one is known."""
SOLID_SCORE = 0.9
"""A filled rectangle is a blot over the rank, unless it is this like a glyph of the skin's."""
CORNERS_REMEMBERED = 600
NO_GLYPH = Match((("?", 0.0),))


@dataclass(frozen=True)
class Card:
    box: Box
    """In board units."""
    corner: Corner | None
    match: Match
    on_paper: bool
    """Whether the glyph is printed on roughly the skin's paper."""
    is_blank: bool = False
    """Whether the glyph's place is bare paper."""


class Faces:
    def __init__(self, table: CardTable, skin: Skin) -> None:
        self._table, self._layout = table, Layout(skin.places)
        self._matcher = Matcher(skin.glyphs)
        self._paper = bgr(skin.colours[PAPER][0])
        self._cloth = bgr(skin.colours[TABLE][0])
        self._blank = table.blank if BLANK in skin.colours else None
        self._inks = Inks(table, skin)
        self._windows = [place for place in (GLYPH, SIGN) if place in skin.places]
        self._cache: PatchCache[tuple[Corner | None, Match]] = PatchCache(CORNERS_REMEMBERED)

    def card(self, image: Pixels, placement: Placement, box: Box, shown: float = np.inf) -> Card:
        """The card in a box, ranked against the whole deck. Only `shown` of its height is read."""
        for place in self._windows:
            window = self._layout.glyph(box, place)
            window = window._replace(height=min(window.height, box.top + shown - window.top))
            near = placement.box(window.grown(self._layout.row_pitch / 8))
            phase = round(near.left % 1, 1), round(near.top % 1, 1), round(near.width, 1)
            read = partial(self._best, image, placement, window)
            corner, found = self._cache.get(crop(image, near), read, phase)
            if corner:
                break
        if not corner and self._is_bare_paper(crop(image, placement.box(self._layout.glyph(box)))):
            found = ranked({self._blank: 1.0}) if self._blank else found
            return Card(box, None, found, on_paper=True, is_blank=True)
        gap = np.abs(corner.paper - self._paper).max() if corner else np.inf
        return Card(box, corner, found, on_paper=bool(gap <= 3 * MARK_CONTRAST))

    def _is_bare_paper(self, patch: Pixels) -> bool:
        """Its rim may catch an edge of the card."""
        inside = crop(patch, bounds(patch).part(0.2, 0.2, 0.8, 0.8))
        if not inside.size or np.ptp(inside[..., 1]) >= LEAST_CONTRAST:
            return False
        colour = inside.mean(axis=(0, 1))
        paper, cloth = (np.abs(colour - each).max() for each in (self._paper, self._cloth))
        return bool(paper < min(cloth / 2, MARK_CONTRAST))

    def _best(self, image: Pixels, placement: Placement, at: Box) -> tuple[Corner | None, Match]:
        zoom = STRIP_HEIGHT / self._layout.row_pitch
        around = rectify(image, placement, at.grown(MARGIN / zoom), zoom)
        height, width = (side - 2 * MARGIN for side in around.shape[:2])
        best: tuple[Corner | None, Match] = None, NO_GLYPH
        for dx, dy in NUDGES:
            patch = around[MARGIN + dy :, MARGIN + dx :][:height, :width]
            found = self._rank(corner) if (corner := corner_in(patch)) else NO_GLYPH
            # A strange glyph must be cut the same way on every card, or calibration cannot pair it.
            if corner and (best[0] is None or found.score > max(best[1].score, SURE_SCORE)):
                best = corner, found
            if is_sure(best[1]) or np.ptp(patch[..., 1]) < LEAST_CONTRAST:
                break
        return best

    def _rank(self, corner: Corner) -> Match:
        shapes, deck = self._matcher.scores(corner.shape), self._table.deck
        if self._table.mirrored and np.abs(corner.paper - self._paper).max() > MARK_CONTRAST:
            for way in (corner.shape[::-1], corner.shape[:, ::-1], corner.shape[::-1, ::-1]):
                flipped = self._matcher.scores(way)
                shapes |= {name: max(shapes[name], flipped[name]) for name in self._table.mirrored}
        hue_gaps = self._inks.hue_gaps(corner)
        possible = (name for name in deck if hue_gaps[name] <= TINT_DOUBT)
        found = ranked({name: shapes[deck[name].glyph] for name in possible})
        return NO_GLYPH if corner.is_solid and found.score < SOLID_SCORE else found


# The deck as a check on the glyphs that were read.


SURE_SCORE, SURE_LEAD = 0.75, 0.04
"""A glyph with this score and this lead stands by itself; the deck cannot overrule it."""
LEAST_SCORE = 0.6
"""Below this a glyph is hidden rather than doubtful, and the deck may not name it."""
LEAST_LONE_SCORE = 0.45
"""But one such glyph may stand, if by itself it is most like the card that the deck lacks."""
MOST_REGRET = 0.1
"""The deck may choose only a name that scores within this of the glyph's best."""


is_sure = Certainty(SURE_SCORE, SURE_LEAD).is_met_by


def is_legible(found: Match) -> bool:
    return found.score >= LEAST_SCORE


def could_be(found: Match, name: str) -> bool:
    return found.score_of(name) >= max(LEAST_SCORE, found.score - MOST_REGRET)


def settle(matches: Sequence[Match], deck: Mapping[str, int]) -> list[str]:
    """Name each glyph so that together they make up `deck`, or raise `Unreadable`.

    Doubtful glyphs share the cards that the sure ones leave over. Each must look like the card
    it gets, and no other way of sharing them may come near.
    """
    expected = sum(deck.values())
    if len(matches) != expected:
        kind = Kind.CARDS_MISSING if len(matches) < expected else Kind.HIDDEN
        cause = f"{len(matches)} cards are in sight where there should be {expected}"
        raise Unreadable(Problem(kind, cause, "wait until no card is held, moving or covered"))
    names = [found.label for found in matches]
    doubtful = [index for index, found in enumerate(matches) if not is_sure(found)]
    left_over = Counter(deck)
    left_over.subtract(found.label for found in matches if is_sure(found))
    if surplus := sorted(name for name, count in left_over.items() if count < 0):
        raise hidden(
            f"the cards do not make a deck (too many of {', '.join(surplus)})",
            "if the board is at rest, calibrate",
        )
    shared = assign([matches[index] for index in doubtful], left_over)
    lone = sum(not is_legible(found) for found in matches) == 1
    for index, name in zip(doubtful, shared.labels, strict=True):
        found = matches[index]
        stands = lone and found.label == name and found.score >= LEAST_LONE_SCORE
        if shared.lead < SURE_LEAD or not (stands or could_be(found, name)):
            raise hidden(
                "a card's corner cannot be made out", "move the pointer off the cards, or calibrate"
            )
        names[index] = name
    return names
