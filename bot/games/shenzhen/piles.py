"""Where the cards lie, told from their outlines alone, before any glyph is read."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.games.reading import CutOff, Unreadable
from bot.games.shenzhen import layout
from bot.games.shenzhen.survey import STEP, Survey
from bot.geometry import Box
from templates.matching import Pixels

_PLAY = 3
"""How far from its place a card at rest may seem to be."""
_STRIP = 4
_CORNER_RADIUS = 10
_MOSTLY = 0.6
"""Leaves room for a pointer."""
_BARE = 0.88
_BLANK_FACE = 0.55
_MAX_RISE = 9
_MAX_POINTER = 26
"""The side of the largest solid pale square in a pointer."""
_HALO = 6
_MARGIN = 20
_DARKEST_PAPER = 145


@dataclass(frozen=True)
class Piles:
    """The box of each face-up card in sight. None is a slot that shows none."""

    columns: tuple[tuple[Box, ...], ...]
    cells: tuple[Box | None, ...]
    foundations: tuple[Box | None, ...]
    flower: Box | None
    face_down: frozenset[int]
    """The cells that hold collected dragons."""

    @property
    def in_play(self) -> list[Box]:
        """The cards of the columns, then of the cells."""
        return [*(box for column in self.columns for box in column), *filter(None, self.cells)]

    @property
    def exposed(self) -> list[Box]:
        """The cards whose whole face shows."""
        tops = [column[-1] for column in self.columns if column]
        return [*tops, *filter(None, (*self.cells, *self.foundations, self.flower))]

    @property
    def face_up(self) -> list[Box]:
        return [*self.in_play, *filter(None, (*self.foundations, self.flower))]


def find_piles(survey: Survey) -> Piles:
    """Account for every slot and all paper on the felt, or raise `Unreadable`."""
    cells = [layout.cell(index) for index in range(layout.CELLS)]
    face_down = frozenset(index for index, box in enumerate(cells) if _is_face_down(survey, box))
    piles = Piles(
        tuple(_column(survey, index) for index in range(layout.COLUMNS)),
        tuple(
            None if index in face_down else _top_card(survey, box, f"cell {index + 1}")
            for index, box in enumerate(cells)
        ),
        tuple(_foundation(survey, index) for index in range(layout.FOUNDATIONS)),
        _top_card(survey, layout.FLOWER, "the flower's slot"),
        face_down,
    )
    lit_buttons = [layout.button(suit) for suit in layout.SUITS]
    known = [*piles.face_up, *cells, *lit_buttons]
    if _has_solid_patch(survey, [box.grown(_HALO) for box in known]):
        raise _disturbed("the table")
    return piles


def _column(survey: Survey, index: int) -> tuple[Box, ...]:
    name = f"column {index + 1}"
    first = layout.card(index, 0)
    if _is_bare(survey, first, name):
        return ()
    cards = [layout.card(index, row) for row in range(layout.MAX_ROWS)]
    # Only the felt tells where paper ends: below it may lie a pale desktop.
    reach = first._replace(height=layout.AREA.bottom - first.top)
    rows = survey.pale_rows(reach)
    gaps = np.flatnonzero(np.diff(rows) > layout.ROW_PITCH / 2)
    if not len(rows):
        raise _disturbed(name)
    end = float(rows[gaps[0] if len(gaps) else -1]) + STEP / 2
    if end + _PLAY >= min(survey.view.bottom, layout.AREA.bottom):
        count = _printed_rows(survey, cards, name)
    else:
        count = 1 + round((end - first.bottom) / layout.ROW_PITCH)
        if not 1 <= count <= layout.MAX_ROWS or abs(cards[count - 1].bottom - end) > _PLAY:
            raise _disturbed(name)
    last = cards[count - 1]
    if not (_has_top_edge(survey, first) and _has_face(survey, last)):
        raise _disturbed(name)
    return tuple(cards[:count])


def _printed_rows(survey: Survey, cards: list[Box], name: str) -> int:
    """Count a column whose foot is out of sight: its cards end where the glyphs do."""
    for count, card in enumerate(cards[1:], start=1):
        glyph = Box(card.left + 8, card.top + 13, 18, 12)
        if not survey.shows(glyph):
            raise _cut_off(name)
        if survey.share(survey.pale, glyph) > 0.97:
            return count
    return len(cards)


def _foundation(survey: Survey, index: int) -> Box | None:
    name = f"foundation {index + 1}"
    slot = layout.foundation(index)
    if _is_bare(survey, slot, name):
        return None
    rows = survey.pale_rows(slot._replace(top=slot.top - _MAX_RISE - _PLAY, height=2 * _MAX_RISE))
    if not len(rows):
        raise _disturbed(name)
    return _top_card(survey, slot._replace(top=float(rows[0])), name)


def _top_card(survey: Survey, box: Box, name: str) -> Box | None:
    if _is_bare(survey, box, name):
        return None
    if not (_has_top_edge(survey, box) and _has_face(survey, box)):
        raise _disturbed(name)
    return box


def _is_bare(survey: Survey, slot: Box, name: str) -> bool:
    head = slot._replace(width=slot.width / 3, height=layout.ROW_PITCH)
    if not survey.shows(head):
        raise _cut_off(name)
    return survey.share(survey.felt, slot.within(survey.view)) >= _BARE


def _is_face_down(survey: Survey, box: Box) -> bool:
    """A card's outline with a pattern out to its sides, where a face has plain paper."""
    middle = Box(box.left, box.top + box.height / 4, box.width, box.height / 2)
    margins = [
        middle._replace(left=left, width=_MARGIN) for left in (box.left, box.right - _MARGIN)
    ]
    return (
        survey.shows(box)
        and survey.share(survey.felt, box) < _MOSTLY
        and all(survey.share(survey.felt, beyond) > _MOSTLY for _, beyond in _sides(box))
        and not any(_is_plain(survey.crop(survey.colours, margin)) for margin in margins)
    )


def _is_plain(colours: Pixels) -> bool:
    return bool(np.mean(colours.min(axis=2) > _DARKEST_PAPER) > _MOSTLY)


def has_outline(survey: Survey, card: Box) -> bool:
    """Whether a face-up card, or a column, begins at this box."""
    return survey.shows(card) and _has_top_edge(survey, card) and _has_face(survey, card)


def _has_top_edge(survey: Survey, card: Box) -> bool:
    along = card._replace(
        left=card.left + _CORNER_RADIUS, width=card.width - 2 * _CORNER_RADIUS, height=_STRIP
    )
    inside = along._replace(top=card.top + _PLAY)
    return _is_edge(survey, inside, along._replace(top=card.top - _PLAY - _STRIP))


def _has_face(survey: Survey, card: Box) -> bool:
    face = card.within(survey.view)
    return survey.share(survey.pale, face) >= _BLANK_FACE and all(
        _is_edge(survey, inside, beyond) for inside, beyond in _sides(card)
    )


def _sides(card: Box) -> list[tuple[Box, Box]]:
    """For the left and the right edge, a strip just inside it and one just beyond."""

    def strip(left: float) -> Box:
        return Box(left, card.top + _CORNER_RADIUS, _STRIP, card.height - 2 * _CORNER_RADIUS)

    return [
        (strip(card.left + _PLAY), strip(card.left - _PLAY - _STRIP)),
        (strip(card.right - _PLAY - _STRIP), strip(card.right + _PLAY)),
    ]


def _is_edge(survey: Survey, inside: Box, beyond: Box) -> bool:
    """Paper on one side only. An edge that is out of the picture passes."""
    inside = inside.within(survey.view.grown(-STEP))
    if min(inside.width, inside.height) < _STRIP:
        return True
    return survey.share(survey.pale, inside) >= _MOSTLY > survey.share(survey.pale, beyond)


def _has_solid_patch(survey: Survey, known: list[Box]) -> bool:
    square = np.ones((_MAX_POINTER // STEP,) * 2, np.uint8)
    return bool(cv2.erode(survey.pale_outside(known), square, borderValue=0).any())


def _disturbed(name: str) -> Unreadable:
    return Unreadable(f"something covers {name}, or a card is on the move; wait, or uncover it")


def _cut_off(name: str) -> CutOff:
    return CutOff(f"{name} runs over the edge of the picture; bring the whole table into view")
