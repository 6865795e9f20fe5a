"""From a picture to a Wordle board: find the grid, check its tiles, name letters and colours."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.games.wordle import layout, learning, locating, palette
from bot.games.wordle.grid import Grid
from bot.games.wordle.layout import COLUMNS, ROWS
from bot.games.wordle.survey import Survey, Unsettled, spell, survey
from bot.games.wordle.tiles import Tile, examine
from bot.vision.reading import CutOff, Hints, Located, Mark, Reader, Reading, Unreadable
from calibration import colours
from calibration.geometry import Placement, Point
from calibration.skin import CalibrationFailed, Skin
from solver.wordle import Board, Clue
from templates.letters import Alphabet
from templates.matching import Pixels

LEAST_TILES = 2 * COLUMNS  # Fewer whole tiles than this may be anything.
SAME_PLACE = 0.04  # In pitches.
REMEMBERED_TILES = 128
NO_BOARD = "no Wordle grid found; take the picture with the whole game in view"


@dataclass(frozen=True)
class Sheet:
    """The marked rows, and the letters typed below them but not yet submitted."""

    board: Board
    typed: str

    def __str__(self) -> str:
        return str(self.board)


class WordleReader(Reader[Sheet]):
    def __init__(self, profile: Skin | None = None) -> None:
        super().__init__(profile or Skin("wordle"))
        self._learnt = profile.colours if profile else {}
        self._alphabet = Alphabet(profile.glyphs if profile else None)
        # From one live frame to the next, few tiles change.
        self._examine = lru_cache(REMEMBERED_TILES)(self._examine_afresh)

    def locate(self, image: Pixels) -> Iterator[Located[Sheet]]:
        return (Located(self, placement) for placement in self._placements(image))

    def _placements(self, image: Pixels) -> Iterator[Placement]:
        found: list[Placement] = []
        for grid in self._likely_grids(image):
            if _is_there(grid) and not any(_is_same(grid.placement, place) for place in found):
                found.append(grid.placement)
                yield grid.placement

    def read_at(self, image: Pixels, placement: Placement) -> Reading[Sheet]:
        grid = Grid(image, placement)
        rows = self._tiles(grid)
        try:
            sheet = self._interpret(survey(grid, rows, self._learnt))
        except Unsettled as error:
            raise Unreadable(str(error), placement, _marks(grid, rows)) from None
        if len(sheet.board.clues) == len(rows) < ROWS and not sheet.board.is_won:
            reason = f"row {len(rows) + 1} is out of the picture; scroll or zoom out"
            raise CutOff(reason, placement, _marks(grid, rows))
        return Reading(sheet, placement, _sheet_marks(sheet, rows), {"typed": sheet.typed})

    def rows_in_view(self, image: Pixels, placement: Placement) -> int:
        """How many rows, from the first, are inside the picture far enough to be read."""
        grid = Grid(image, placement)
        return 0 if _hidden_edge(grid) else len(grid.rows_in_view)

    def learn(self, image: Pixels, hints: Hints) -> Skin:
        reason = NO_BOARD
        for placement in self._placements(image):
            grid = Grid(image, placement)
            try:
                seen = survey(grid, self._tiles(grid), self._learnt)
                profile = learning.learn(seen, placement, hints, self.skin)
                WordleReader(profile).read_at(image, placement)
            except (Unreadable, Unsettled) as error:
                reason = str(error) if reason == NO_BOARD else reason
            else:
                return profile
        raise CalibrationFailed(reason)

    def _likely_grids(self, image: Pixels) -> Iterator[Grid]:
        if self.skin.placement and min(self.skin.placement[2:]) >= 1:
            remembered = Grid(image, Placement(*self.skin.placement))
            if remembered.whole.all():
                yield remembered
        for placements in filter(None, locating.candidates(image)):
            yield max((Grid(image, placement) for placement in placements), key=_likelihood)

    def _tiles(self, grid: Grid) -> list[list[Tile]]:
        """The tiles of the rows in view, once it is plain that this is a board, top row first."""
        if not _is_there(grid):
            raise Unreadable(NO_BOARD)
        if edge := _hidden_edge(grid):
            reason = f"the {edge} of the board may be out of the picture; bring it all into view"
            raise CutOff(reason, grid.placement, _marks(grid, []))
        pitch = Point(grid.placement.x_scale, grid.placement.y_scale)
        faces = [[grid.face(row, column) for column in range(COLUMNS)] for row in grid.rows_in_view]
        rows = [[self._examine(f.tobytes(), f.shape, pitch) for f in row] for row in faces]
        if _is_shared_result(grid, rows):
            raise Unreadable("these coloured squares have no letters; show the game itself")
        return rows

    def _examine_afresh(self, face: bytes, shape: tuple[int, ...], pitch: Point) -> Tile:
        return examine(np.frombuffer(face, np.uint8).reshape(shape), self._alphabet, pitch)

    def _interpret(self, seen: Survey) -> Sheet:
        shades, distinct = seen.shades, seen.colours
        meanings = palette.meanings(distinct, seen.greys, self._learnt)
        if meanings is None:
            raise Unsettled(
                f"unknown tile colours: {', '.join(map(colours.describe, distinct))}; "
                "unless the page is dimmed, run `charlatan calibrate wordle` on this board"
            )
        clues = tuple(
            Clue(spell(row, index + 1), "".join(meanings[shade] for shade in shades[index]))
            for index, row in enumerate(seen.marked)
        )
        typed = spell(seen.typed, len(clues) + 1)
        if any(clue.marks == palette.RIGHT * COLUMNS for clue in (clues if typed else clues[:-1])):
            raise Unsettled("play goes on after a winning row; try `charlatan calibrate wordle`")
        return Sheet(Board(clues), typed)


def _is_there(grid: Grid) -> bool:
    return grid.is_aligned and int(grid.whole.sum()) >= LEAST_TILES


def _is_same(one: Placement, other: Placement) -> bool:
    return math.dist(one.box(layout.GRID), other.box(layout.GRID)) <= SAME_PLACE * one.x_scale


def _likelihood(grid: Grid) -> tuple[int, int]:
    """Most tiles seen; then fewest missed, as a row beyond the picture's edge may yet be there."""
    return int(grid.whole.sum()), -int(grid.missing.sum())


def _hidden_edge(grid: Grid) -> str | None:
    """The part of the board, other than its last rows, that is or may be out of the picture."""
    if len(grid.columns_in_view) < COLUMNS:
        return "side"
    rows = grid.rows_in_view
    if 0 not in rows or (len(rows) < ROWS and not grid.shows_first_row):
        return "top"
    return None


def _is_shared_result(grid: Grid, rows: Sequence[Sequence[Tile]]) -> bool:
    """Whether these are the coloured squares that people post, rather than a game."""
    tiles = [tile for r, row in enumerate(rows) for c, tile in enumerate(row) if grid.whole[r, c]]
    shades = colours.group((tile.colour for tile in tiles), palette.LEARNT_TOLERANCE)
    return len(set(shades.values())) > 1 and all(tile.is_bare for tile in tiles)


def _sheet_marks(sheet: Sheet, rows: Sequence[Sequence[Tile]]) -> tuple[Mark, ...]:
    labels = [
        f"{letter.upper()}={mark}"
        for clue in sheet.board.clues
        for letter, mark in zip(clue.word, clue.marks, strict=True)
    ]
    tiles = [tile for row in rows for tile in row]
    return tuple(
        Mark(layout.tile(*divmod(index, COLUMNS)), label, glyph.match.score)
        for index, label in enumerate([*labels, *sheet.typed.upper()])
        if (glyph := tiles[index].glyph)
    ) + tuple(
        Mark(layout.tile(*divmod(index, COLUMNS)), "", 1.0)
        for index in range(len(labels) + len(sheet.typed), len(tiles))
    )


def _marks(grid: Grid, rows: Sequence[Sequence[Tile]]) -> Iterator[Mark]:
    """What could be made out of a board that is refused."""
    for row in grid.rows_in_view:
        for column in grid.columns_in_view:
            box = layout.tile(row, column)
            tile = rows[row][column] if rows else None
            if not grid.whole[row, column] or (tile and not tile.is_bare and not tile.glyph):
                yield Mark(box, "?", 0.0)
            elif tile and tile.glyph:
                label = tile.glyph.match.label.upper() + ("" if tile.glyph.is_sure else "?")
                yield Mark(box, label, tile.glyph.match.score)
            else:
                yield Mark(box, "", 1.0)
