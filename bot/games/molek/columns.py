"""What one column holds, judged on its own, with no help from the deck."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from bot.games.molek import layout
from bot.games.molek.glyphs import FACES, STANDARD, CornerReader, cheated_looks
from bot.games.molek.lane import BAND, Lane, lane_box, only_the_pointer
from bot.games.molek.layout import GLYPH, PILE_HEIGHT, ROW_PITCH
from bot.games.molek.tones import Tones
from calibration.geometry import Box, Placement, Point
from templates.matching import Glyphs, Match, Pixels

GLYPH_SLACK = 1
PATCH = GLYPH.grown(1 + GLYPH_SLACK)
"""A glyph, its look's blank border, and room to shift."""
UNDIMMED = 195
"""The brightest pixel of a column of cards reaches this, unless a shade lies over it."""
COLUMNS_REMEMBERED = 48


class Kind(Enum):
    CARDS = auto()
    EMPTY = auto()
    COLLAPSED = auto()
    UNSETTLED = auto()
    CUT_OFF = auto()


@dataclass(frozen=True)
class Column:
    kind: Kind
    glyphs: tuple[Match, ...] = ()
    cheated: bool = False
    open_ended: bool = False
    """The picture ends before it shows whether another card follows."""
    outlined: bool = True
    """Some part of both its sides shows, so a column is indeed here."""
    rooted: bool = False
    """A card's outline begins just where this column does."""
    pile_in_part: bool = False
    """One end of a pile is in plain sight, whatever covers the rest."""

    def spell(self, ranks: str) -> str:
        return "#" if self.kind is Kind.COLLAPSED else ranks + "!" * self.cheated

    @property
    def settled(self) -> bool:
        return self.kind in (Kind.CARDS, Kind.EMPTY, Kind.COLLAPSED)

    @property
    def notation(self) -> str | None:
        """The column, if there is no doubt about any of it."""
        if self.settled and not self.open_ended and all(map(STANDARD.is_sure, self.glyphs)):
            return self.spell("".join(found.label for found in self.glyphs))
        return None


class ColumnReader:
    """Remembers recent columns by their pixels, since a move changes only two."""

    def __init__(self, looks: Glyphs, tones: Tones) -> None:
        self.tones = tones
        self._corners = CornerReader(looks)
        self._cheated_corners = CornerReader(cheated_looks(looks))
        self._recall = lru_cache(COLUMNS_REMEMBERED)(self._read_crop)

    def read(self, grey: Pixels, placement: Placement, column: int) -> Column:
        picture = Box(0, 0, grey.shape[1], grey.shape[0])
        left, top, width, height = map(int, placement.box(lane_box(column)).within(picture))
        crop = grey[top : top + height, left : left + width]
        if not crop.size:
            return Column(Kind.CUT_OFF, outlined=False)
        return self._recall(crop.tobytes(), width, placement.moved(-left, -top), column)

    def _read_crop(self, pixels: bytes, width: int, placement: Placement, column: int) -> Column:
        crop = np.frombuffer(pixels, np.uint8).reshape(-1, width)
        lane = Lane.cut(crop, placement, column, self.tones)
        outlined = bool(lane.bands_with_sides.any())
        if not lane.shows_head:
            return Column(Kind.CUT_OFF, outlined=outlined)
        if lane.is_fogged:
            return Column(Kind.UNSETTLED, outlined=False)
        if _is_empty(lane):
            return Column(Kind.EMPTY)
        if not (lane.has_card(0) or lane.has_cheated_card(0)):
            return Column(Kind.UNSETTLED, outlined=outlined, pile_in_part=lane.has_pile_foot())
        if _is_pile(lane):
            return Column(Kind.COLLAPSED, rooted=True, pile_in_part=True)
        dimmed = self.tones.stretch(crop.max(keepdims=True)).item() < UNDIMMED
        # Nearest-neighbour scaling moves an edge by up to half a pixel of the picture.
        tolerance = 0.3 + 0.5 / min(placement.x_scale, placement.y_scale)
        return self._read_cards(lane, tolerance, dimmed)

    def _read_cards(self, lane: Lane, tolerance: float, dimmed: bool) -> Column:
        count, cheated = count_cards(lane)
        last = count - 1
        offset = lane.cheated_card_offset(last) if cheated else lane.card_offset(last)
        glyphs = self._corners.read([glyph_patch(lane, row) for row in range(count - cheated)])
        if cheated:
            glyphs += self._cheated_corners.read([_cheated_patch(lane, last, offset)])
            if glyphs[-1].label in FACES:
                tolerance += 1  # Their sprites are a pixel larger all round.
        flaws = lane.flaws_as_cards(count)
        rooted = only_the_pointer(flaws, bottom=BAND) and not lane.has_faint_top()
        if not lane.shows(last * ROW_PITCH + GLYPH.bottom):
            kind = Kind.CUT_OFF
        elif dimmed or max(map(abs, offset)) > tolerance or not only_the_pointer(flaws):
            kind = Kind.UNSETTLED
        else:
            kind = Kind.CARDS
        pile_head = (
            rooted and lane.has_patterned_border() and glyphs[0].score < STANDARD.least_score
        )
        return Column(
            kind,
            tuple(glyphs),
            cheated,
            open_ended=not (cheated or lane.shows(count * ROW_PITCH + GLYPH.top)),
            rooted=rooted,
            pile_in_part=pile_head or lane.has_pile_foot(),
        )


def count_cards(lane: Lane) -> tuple[int, bool]:
    """How many cards there are, and whether the last is cheated."""
    for row in range(layout.DEPTH):
        if lane.has_cheated_card(row):
            return row + 1, True
        if not lane.has_card(row):
            return row, False
    return layout.DEPTH, False


def glyph_patch(lane: Lane, row: int) -> Pixels:
    return lane.part(PATCH._replace(top=PATCH.top + row * ROW_PITCH))


def _cheated_patch(lane: Lane, row: int, offset: Point) -> Pixels:
    left, top = (round(min(max(shift, -1), 1)) for shift in offset)
    box = PATCH._replace(left=PATCH.left + left, top=PATCH.top + top + row * ROW_PITCH)
    ink = np.invert(lane.part(box))
    ink[max(int(lane.view.bottom - box.top), 0) :] = 0
    return ink


def _is_empty(lane: Lane) -> bool:
    bands = lane.bands_with_sides[: max(int(lane.view.bottom) // BAND - 1, 1)]
    return (
        lane.has_faint_top() and bool(bands.mean() > 0.5) and only_the_pointer(lane.flaws_as_slot())
    )


def _is_pile(lane: Lane) -> bool:
    return (
        lane.has_patterned_border()
        and (lane.has_edges_beneath() or not lane.shows(PILE_HEIGHT))
        and count_cards(lane) == (1, False)
        and only_the_pointer(lane.flaws_as_pile())
    )
