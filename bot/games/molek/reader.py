"""From a picture to a MOLEK-SYNTEZ position."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import cv2
import numpy as np

from bot.games.molek import layout
from bot.games.molek.columns import Column, ColumnReader, Kind
from bot.games.molek.glyphs import STANDARD, upright_looks
from bot.games.molek.lane import Lane
from bot.games.molek.learning import MISTOLD, learn_look
from bot.games.molek.locating import LEAST_SCALE, MOST_SCALE, find_boards
from bot.games.molek.tones import Tones
from bot.games.solitaire.deck import settle
from bot.vision.reading import CutOff, Hints, Located, Mark, Reader, Reading, Unreadable
from calibration.geometry import Placement
from calibration.skin import CalibrationFailed, Skin
from solver.errors import ImpossiblePosition
from solver.molek import RANKS, Position, parse
from solver.molek.rules import COPIES
from templates.matching import Pixels

LEAST_ROOTED = 2
"""So many columns must begin in their exact places before a refusal vouches for the board."""


class MolekReader(Reader[Position]):
    def __init__(self, profile: Skin | None = None) -> None:
        super().__init__(profile or Skin("molek"))
        self._column_reader = ColumnReader(
            upright_looks(profile.glyphs if profile else {}), Tones.of(profile)
        )

    def locate(self, image: Pixels) -> Iterator[Located[Position]]:
        return (Located(self, placement) for placement in self._placements(image))

    def _placements(self, image: Pixels) -> Iterator[Placement]:
        grey = _grey(image)
        if self.skin.placement:
            hint = Placement(*self.skin.placement)
            if _is_usable(hint) and all(
                column.notation is not None for column in self._columns(grey, hint)
            ):
                yield hint
        yield from find_boards(grey)

    def read_at(self, image: Pixels, placement: Placement) -> Reading[Position]:
        grey = _grey(image)
        columns = self._columns(grey, placement)
        try:
            position = _position(columns)
        except Unreadable as refusal:
            vouched = placement if self._is_board(grey, placement, columns) else None
            raise type(refusal)(str(refusal), vouched, _marks(columns)) from None
        return Reading(position, placement, tuple(_marks(columns, position)))

    def columns_at(self, image: Pixels, placement: Placement) -> tuple[str | None, ...]:
        """Each column on its own, unchecked by the deck: None unless at rest, clear and certain."""
        return tuple(column.notation for column in self._columns(_grey(image), placement))

    def learn(self, image: Pixels, hints: Hints) -> Skin:
        grey = _grey(image)
        if hints.board:
            # Two ranks confused throughout would otherwise be learnt, and would pass the proof.
            with suppress(Unreadable):
                if MolekReader().read(image).position != parse(hints.board):
                    raise CalibrationFailed(MISTOLD)
        failures = []
        for placement in find_boards(grey):
            try:
                profile = learn_look(grey, placement, hints)
                MolekReader(profile).read_at(image, placement)
            except (CalibrationFailed, Unreadable) as failure:
                failures.append(str(failure))
            else:
                return profile
        failures.append("no board found; start a new game and keep all six columns in view")
        raise CalibrationFailed(failures[0])

    def _columns(self, grey: Pixels, placement: Placement) -> list[Column]:
        return [self._column_reader.read(grey, placement, i) for i in range(layout.COLUMNS)]

    def _is_board(self, grey: Pixels, placement: Placement, columns: Sequence[Column]) -> bool:
        """Whether the board is surely here, rather than a column to one side or not at all."""
        if all(column.settled for column in columns):
            return True
        if all(column.kind is Kind.CUT_OFF and column.outlined for column in columns):
            return True
        if sum(column.rooted for column in columns) < LEAST_ROOTED:
            return False
        beside = (
            Lane.cut(grey, placement, i, self._column_reader.tones) for i in (-1, layout.COLUMNS)
        )
        return not any(lane.bands_with_sides.all() for lane in beside)


def _grey(image: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))


def _is_usable(hint: Placement) -> bool:
    return bool(np.isfinite(hint).all()) and all(
        LEAST_SCALE <= scale <= MOST_SCALE for scale in hint[2:]
    )


def _position(columns: Sequence[Column]) -> Position:
    if _is_victory(columns):
        return Position(tuple("#" if column.pile_in_part else "" for column in columns))
    for number, column in enumerate(columns, 1):
        if column.kind is Kind.CUT_OFF:
            raise CutOff(f"column {number} runs off the picture; bring the whole board into view")
    for number, column in enumerate(columns, 1):
        if not column.settled:
            raise Unreadable(
                f"column {number} is covered, dimmed or moving; "
                "if it is in plain sight and at rest, calibrate"
            )
    glyphs = [found for column in columns for found in column.glyphs]
    copies = max(COPIES - sum(column.kind is Kind.COLLAPSED for column in columns), 0)
    if len(glyphs) < copies * len(RANKS) and any(column.open_ended for column in columns):
        raise CutOff("the lower cards run off the picture; bring the whole board into view")
    ranks = iter(settle(glyphs, dict.fromkeys(RANKS, copies), STANDARD))
    try:
        return Position(tuple(c.spell("".join(islice(ranks, len(c.glyphs)))) for c in columns))
    except ImpossiblePosition as error:
        raise Unreadable(f"the cards make no possible position: {error}") from None


def _is_victory(columns: Sequence[Column]) -> bool:
    """Four piles hold the whole deck, so it does not matter what else the banner covers."""
    others = [column for column in columns if not column.pile_in_part]
    return (
        len(columns) - len(others) == COPIES
        and all(column.outlined and not column.rooted for column in others)
        and not any(STANDARD.is_sure(found) for column in columns for found in column.glyphs)
    )


def _marks(columns: Sequence[Column], position: Position | None = None) -> Iterator[Mark]:
    for index, column in enumerate(columns):
        told = position.columns[index] if position else column.notation
        if told in ("", "#"):
            yield Mark(layout.card(index, 0), told or "-", 1.0)
            continue
        if not column.settled:
            yield Mark(layout.card(index, max(len(column.glyphs) - 1, 0)), "?", 0.0)
        for row, found in enumerate(column.glyphs):
            rank = told[row] if told else found.label
            cheated = column.cheated and row == len(column.glyphs) - 1
            yield Mark(layout.glyph(index, row), rank + "!" * cheated, max(found.score_of(rank), 0))
