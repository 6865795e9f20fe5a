"""Sort a grid's tiles into marked rows, typed letters and blanks, or say why that cannot be done.

A survey knows nothing of what colours mean, so reading and calibration both start from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import median

from bot.games.wordle import palette
from bot.games.wordle.grid import CELL, Grid
from bot.games.wordle.layout import COLUMNS
from bot.games.wordle.tiles import Glyph, Tile
from calibration import colours
from calibration.profile import Colour

SAME_BLANK = 3.5  # Closer than marks are compared, as a pale grey mark is near a white page.
TYPED_STRENGTH = 0.42
GHOST_STRENGTH = 0.34
GHOST_PER_OUTLINE = 2.2  # Dimming fades outlines too, so a dimmed letter still outshines them.
SMALLEST_LETTER = 6.5  # Pixels tall on screen.
LINE_TOLERANCE = 0.12  # Of a letter's height.
DESCENDING = "jq"


class Unsettled(Exception):
    """The tiles are there, but do not show a position."""


@dataclass(frozen=True)
class Survey:
    marked: Sequence[Sequence[Tile]]
    typed: Sequence[Tile]
    blank: Colour
    """The colour of an unmarked tile."""

    @property
    def shades(self) -> list[list[Colour]]:
        """The colours of the marked rows, with near ones made the same."""
        seen = [tile.colour for row in self.marked for tile in row]
        leaders = colours.group(seen, palette.SAME_COLOUR)
        return [[leaders[tile.colour] for tile in row] for row in self.marked]

    @property
    def colours(self) -> list[Colour]:
        """The distinct shades, in reading order."""
        return list(dict.fromkeys(shade for row in self.shades for shade in row))


def survey(grid: Grid, rows: Sequence[Sequence[Tile]], learnt: palette.Swatches) -> Survey:
    blank = _blank_colour(grid, rows, learnt)

    def is_marked(tile: Tile) -> bool:
        return colours.distance(tile.colour, blank) > SAME_BLANK

    marked = list(takewhile(lambda row: all(map(is_marked, row)), rows))
    rest = [tile for row in rows[len(marked) :] for tile in row]
    if any(map(is_marked, rest)):
        raise Unsettled(f"row {len(marked) + 1} is being marked, or something covers the board")
    typed = list(takewhile(lambda tile: _is_typed(tile, grid), rest[:COLUMNS]))
    # Past the first blank tile there can be no letter, so one smudge is just a pointer.
    strays = [tile for tile in rest[len(typed) :] if tile.strength >= TYPED_STRENGTH]
    if any(tile.glyph and tile.glyph.is_sure for tile in strays) or len(strays) > 2:
        raise Unsettled("something is written over the empty tiles")
    for number, row in enumerate([*marked, typed], 1):
        _check_shapes(row, number, grid)
    return Survey(marked, typed, blank)


def glyphs(row: Sequence[Tile]) -> list[Glyph]:
    return [tile.glyph for tile in row if tile.glyph]


def spell(row: Sequence[Tile], number: int) -> str:
    """The letters of a surveyed row."""
    for column, glyph in enumerate(glyphs(row), 1):
        if not glyph.is_sure:
            raise Unsettled(
                f"cannot make out letter {column} of row {number}; if nothing covers it, "
                "teach its font with `charlatan calibrate wordle --board`"
            )
    return "".join(glyph.match.label for glyph in glyphs(row))


def _blank_colour(grid: Grid, rows: Sequence[Sequence[Tile]], learnt: palette.Swatches) -> Colour:
    """The colour of unmarked tiles, which in some clones is not the page's."""
    if empty := [tile for row in rows for tile in row if not tile.contrast]:
        return empty[-1].colour
    last = rows[-1][-1].colour
    if any(colours.distance(tile.colour, last) > SAME_BLANK for tile in rows[-1]):
        return grid.page
    # A full last row in one colour is typed, not marked, if that is no colour of a mark.
    greys = [tile.colour for row in rows[:-1] for tile in row if colours.is_grey(tile.colour)]
    other_grey = greys and all(colours.distance(last, grey) > SAME_BLANK for grey in greys)
    if any(palette.is_learnt(last, mark, learnt) for mark in palette.MARKS) and not other_grey:
        return grid.page
    is_blank = palette.is_learnt(last, palette.BLANK, learnt)
    return last if is_blank or (other_grey and colours.is_grey(last)) else grid.page


def _is_typed(tile: Tile, grid: Grid) -> bool:
    """Whether an unmarked tile holds more than nothing, or the ghost of a hint."""
    if tile.strength >= TYPED_STRENGTH:
        return True
    as_faint_as_outlines = abs(tile.contrast) <= GHOST_PER_OUTLINE * grid.outline_contrast
    if tile.strength <= GHOST_STRENGTH and as_faint_as_outlines:
        return False
    raise Unsettled("the letters are too faint to tell whether they are typed")


def _check_shapes(row: Sequence[Tile], number: int, grid: Grid) -> None:
    """Refuse a row unless its letters are clear, large enough, and stand in one line."""
    shapes = glyphs(row)
    if len(shapes) < len(row):
        raise Unsettled(f"a letter of row {number} is hidden or missing")
    if not shapes:
        return
    top = median(glyph.top for glyph in shapes)
    bottom = sorted(glyph.bottom for glyph in shapes)[(len(shapes) - 1) // 2]
    pixel = CELL / grid.placement.y_scale
    if bottom - top < SMALLEST_LETTER * pixel:
        raise Unsettled("the letters are too small to read; zoom in")
    slack = LINE_TOLERANCE * (bottom - top) + max(pixel, 1) / 2
    for glyph in shapes:
        drop = 0 if glyph.match.label in DESCENDING else glyph.bottom - bottom
        if max(abs(glyph.top - top), abs(drop)) > slack:
            raise Unsettled(f"a letter of row {number} is moving or partly hidden")
