"""Sort a grid's tiles into marked rows, typed letters and blanks, or say why that cannot be done.

A survey knows nothing of what colours mean, so reading and calibration both start from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from statistics import median

from bot.games.wordle import palette
from bot.games.wordle.grid import CELL, Grid
from bot.games.wordle.layout import COLUMNS
from bot.games.wordle.palette import BLANK
from bot.games.wordle.tiles import Glyph, Tile
from calibration import colours
from calibration.skin import Colour

SAME_BLANK = 3.5  # Closer than marks are compared, as a pale grey mark is near a white page.
FAINTEST_OUTLINE = 8  # Steps of brightness.
GREY_TINT = 10
GREY_LIGHTNESS = (12, 72)
GREY_INK = 50  # Steps of brightness by which the letter on a plain grey is lighter.
MOST_SMUDGES = 2  # A pointer may lie across two tiles.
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

    @property
    def greys(self) -> set[Colour]:
        """The colours that are plain greys, as opposed to dimmed or faded greens."""
        tiles = zip(chain(*self.shades), chain(*self.marked), strict=True)
        darkest, lightest = GREY_LIGHTNESS
        return {
            shade
            for shade, tile in tiles
            if tile.contrast >= GREY_INK
            and darkest <= colours.lightness(shade) <= lightest
            and colours.is_grey(shade)
            # A screen that tints a grey tints the page too.
            and min(colours.chroma(shade), colours.tint_gap(shade, self.blank)) <= GREY_TINT
        }


def survey(grid: Grid, rows: Sequence[Sequence[Tile]], learnt: palette.Swatches) -> Survey:
    """Sort the tiles of the rows in view, or raise `Unsettled`."""
    if grid.missing.any():
        number = int(grid.missing.any(axis=1).argmax()) + 1
        raise Unsettled(f"row {number} is moving, covered, or outside its window")
    if grid.outline_contrast < FAINTEST_OUTLINE:
        raise Unsettled("the board is too faint to read; is the page dimmed?")
    blank = _blank_colour(grid, rows, learnt)

    def is_marked(tile: Tile) -> bool:
        # On a faded page every difference shrinks, the outlines' with the rest.
        step = max(abs(own - other) for own, other in zip(tile.colour, blank, strict=True))
        return colours.distance(tile.colour, blank) > SAME_BLANK or step > grid.outline_contrast / 2

    marked = list(takewhile(lambda row: all(map(is_marked, row)), rows))
    rest = [tile for row in rows[len(marked) :] for tile in row]
    if any(map(is_marked, rest)):
        raise Unsettled(f"row {len(marked) + 1} is being marked, or something covers the board")
    typed = list(takewhile(lambda tile: _is_typed(tile, grid), rest[:COLUMNS]))
    _check_blanks(rest[len(typed) :], later_rows=rest[COLUMNS:])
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
    if empty := [tile for row in rows for tile in row if tile.is_bare]:
        return empty[-1].colour
    last = rows[-1][-1].colour
    alike = [[colours.distance(tile.colour, last) <= SAME_BLANK for tile in row] for row in rows]
    if not all(alike[-1]) or any(chain(*alike[:-1])):
        return grid.page
    # A full last row in a colour of its own is typed, if that colour cannot be a mark's.
    has_absent = any(colours.is_grey(tile.colour) for tile in chain(*rows[:-1]))
    is_blank = (has_absent and colours.is_grey(last)) or palette.is_learnt(last, BLANK, learnt)
    return last if is_blank else grid.page


def _is_typed(tile: Tile, grid: Grid) -> bool:
    """Whether an unmarked tile holds more than nothing, or the ghost of a hint."""
    if tile.strength >= TYPED_STRENGTH:
        return True
    as_faint_as_outlines = abs(tile.contrast) <= GHOST_PER_OUTLINE * grid.outline_contrast
    if tile.strength <= GHOST_STRENGTH and as_faint_as_outlines:
        return False
    raise Unsettled("the letters are too faint to tell whether they are typed")


def _check_blanks(blanks: Sequence[Tile], later_rows: Sequence[Tile]) -> None:
    """Past the first blank tile nothing can be typed, so a smudge there is just a pointer."""
    smudged = [tile for tile in blanks if tile.strength >= TYPED_STRENGTH]
    if len(smudged) > MOST_SMUDGES or any(
        glyph.is_sure for glyph in glyphs([*smudged, *later_rows])
    ):
        raise Unsettled("something is written over the empty tiles")


def _check_shapes(row: Sequence[Tile], number: int, grid: Grid) -> None:
    """Refuse a row unless its letters are clear, large enough, and stand in one line."""
    shapes = glyphs(row)
    if len(shapes) < len(row):
        raise Unsettled(f"a letter of row {number} is hidden or missing")
    if not shapes:
        return
    top = median(glyph.top for glyph in shapes)
    standing = [glyph for glyph in shapes if glyph.match.label not in DESCENDING]
    bottom = median(glyph.bottom for glyph in standing or shapes)
    pixel = CELL / grid.placement.y_scale
    if bottom - top < SMALLEST_LETTER * pixel:
        raise Unsettled("the letters are too small to read; zoom in")
    slack = LINE_TOLERANCE * (bottom - top) + max(pixel, 1) / 2
    for glyph in shapes:
        drop = glyph.bottom - bottom if glyph in standing else 0
        if max(abs(glyph.top - top), abs(drop)) > slack:
            raise Unsettled(f"a letter of row {number} is moving or partly hidden")
