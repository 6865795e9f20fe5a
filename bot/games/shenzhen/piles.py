"""Where the cards lie, told from their outlines alone, before any glyph is read."""

from dataclasses import dataclass
from itertools import pairwise

from bot.games.shenzhen import corners, layout, outlines
from bot.games.shenzhen.survey import Survey
from bot.vision.reading import CutOff, Mark, Unreadable
from calibration.geometry import Box

POINTER_SIZE = 26
"""No pointer has a solid pale square this large."""
HALO = 6
"""Paper this near to a card is its own blurred edge."""
BELOW_SUIT_SIGN = 10
"""An exposed card's suit sign reaches this far into where a next card's corner would be."""
BLANK = 0.97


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
    """Account for every slot and for all paper on the felt, or raise `Unreadable`."""
    cells = [layout.cell(index) for index in range(layout.CELLS)]
    face_down = frozenset(i for i, box in enumerate(cells) if outlines.is_back(survey, box))
    piles = Piles(
        tuple(_column(survey, index) for index in range(layout.COLUMNS)),
        tuple(
            None if index in face_down else _single(survey, box, f"cell {index + 1}")
            for index, box in enumerate(cells)
        ),
        tuple(_foundation(survey, index) for index in range(layout.FOUNDATIONS)),
        _single(survey, layout.FLOWER, "the flower's slot"),
        face_down,
    )
    known = [*piles.face_up, *cells, *map(layout.button, layout.SUITS)]
    if survey.has_stray_paper([box.grown(HALO) for box in known], POINTER_SIZE):
        raise _disturbed(layout.FELT, "part of the table")
    return piles


def _column(survey: Survey, index: int) -> tuple[Box, ...]:
    name = f"column {index + 1}"
    rows = [layout.card(index, row) for row in range(layout.MAX_ROWS)]
    if _is_empty(survey, rows[0], name):
        return ()
    last = next((card for card in rows if outlines.has_foot(survey, card)), None)
    if last is None:
        last = _last_printed(survey, rows, name)
        if outlines.foot_is_on_felt(survey, last):
            raise _disturbed(last, name)
    cards = rows[: rows.index(last) + 1]
    heads = (card._replace(height=layout.ROW_PITCH).within(survey.view) for card in cards)
    if not (
        outlines.has_head(survey, cards[0])
        and outlines.is_face(survey, last)
        and all(survey.share(survey.pale, head) >= outlines.MOSTLY for head in heads)
    ):
        raise _disturbed(cards[0]._replace(height=last.bottom - cards[0].top), name)
    return tuple(cards)


def _last_printed(survey: Survey, rows: list[Box], name: str) -> Box:
    """A column whose foot is out of sight ends where its glyphs do."""
    for card, below in pairwise(rows):
        left, top, width, height = corners.window(below)
        glyph = Box(left, top + BELOW_SUIT_SIGN, width, height - BELOW_SUIT_SIGN)
        if not survey.shows(glyph):
            raise _cut_off(name)
        if survey.share(survey.pale, glyph) >= BLANK:
            return card
    return rows[-1]


def _foundation(survey: Survey, index: int) -> Box | None:
    slot = layout.foundation(index)
    reach = layout.MAX_RISE + outlines.PLAY
    top = survey.top_of_paper(slot._replace(top=slot.top - reach, height=reach + outlines.PLAY))
    return _single(survey, slot._replace(top=top or slot.top), f"foundation {index + 1}")


def _single(survey: Survey, slot: Box, name: str) -> Box | None:
    if _is_empty(survey, slot, name):
        return None
    if not (outlines.has_head(survey, slot) and outlines.is_face(survey, slot)):
        raise _disturbed(slot, name)
    return slot


def _is_empty(survey: Survey, slot: Box, name: str) -> bool:
    if not survey.shows(corners.window(slot)):
        raise _cut_off(name)
    return outlines.is_bare(survey, slot)


def _disturbed(box: Box, name: str) -> Unreadable:
    reason = f"something covers {name}, or a card is on the move; wait, or uncover it"
    return Unreadable(reason, marks=[Mark(box, "?", 0.0)])


def _cut_off(name: str) -> CutOff:
    return CutOff(f"{name} runs over the edge of the picture; bring the whole table into view")
