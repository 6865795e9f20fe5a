"""Sort a grid's tiles into marked rows, typed letters and blanks, or say why that cannot be done.

Nothing here knows what colours mean, so reading and calibration both start from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, takewhile
from statistics import median

from bot.errors import Cure, Kind, Problem
from bot.vision.reading import Unreadable, hidden
from bot.vision.tiles.faces import INK, SURE_LETTER, Glyph, Tile
from bot.vision.tiles.grid import CELL, FAINT, PLAIN, Grid
from bot.vision.tiles.palette import BLANK, Pattern, numbered
from calibration.skin import Skin
from templates import colours
from templates.colours import SAME_COLOUR, Colour

TYPED, GHOST = 0.42, 0.34
"""Strengths of ink: typed letters are above the first, and the ghosts of hints below the second."""
OTHER_INK = 40
"""Letters whose colours differ by more than this, lightness aside, are not in one ink."""
SMALLEST_LETTER = 6.5
"""Pixels tall on screen."""
LINE_TOLERANCE = 0.12
"""Of a letter's height."""
SOLID, FEWEST_BLOCKS = 0.75, 3
"""No letter fills this share of its box. A pointer or a toast may make one or two such boxes."""
NOT_A_TO_Z = "the letters may not be A to Z"
CLOSE_THE_DIALOG = "close the dialog over the board"
COVERED = Problem(
    Kind.DIALOG, "the board is covered by a toast or a dialog", f"wait, or {CLOSE_THE_DIALOG}"
)


@dataclass(frozen=True)
class Rows:
    marked: Sequence[Sequence[Tile]]
    typed: Sequence[Tile]
    blank: Colour
    """The colour of an unmarked tile."""
    ground: tuple[Colour, ...]
    ink: Colour | None
    """The page with its outlines, and any white letters. They show how the screen tints greys."""

    @property
    def shades(self) -> tuple[tuple[Colour, ...], Pattern]:
        """The colours of the marked tiles, with near ones made the same, and their pattern."""
        seen = [tile.colour for tile in chain(*self.marked)]
        # On a faded page every difference shrinks.
        spread = max((colours.distance(colour, self.blank) for colour in seen), default=0)
        leaders = colours.group(seen, min(SAME_COLOUR, spread / 3))
        return numbered([[leaders[tile.colour] for tile in row] for row in self.marked])


def sort(grid: Grid, tiles: Sequence[Sequence[Tile]], skin: Skin) -> Rows:
    """Sort the tiles of the rows in view, or raise `Unreadable`."""
    if grid.missing.any():
        number = int(grid.missing.any(axis=1).argmax()) + 1
        raise _perhaps_covered(f"row {number} is moving, covered, or outside its window")
    # HDR washes outlines out too, but leaves the letters clear.
    if grid.outline_contrast < 2 * FAINT and max(tile.contrast for tile in tiles[0]) < 3 * PLAIN:
        raise Unreadable(COVERED)
    if sum(map(_is_block, glyphs([*chain(*tiles)]))) >= FEWEST_BLOCKS:
        raise hidden(
            "the colours fill only the middle of each cell, as in a terminal, which Charlatan "
            "cannot read",
            "type the clues instead",
        )
    blank, length = _blank_colour(grid, tiles, skin), grid.size.length

    def is_marked(tile: Tile) -> bool:
        step = max(abs(own - other) for own, other in zip(tile.colour, blank, strict=True))
        return not _is_same(tile.colour, blank) or step > max(grid.outline_contrast / 2, FAINT)

    marked = list(takewhile(lambda row: all(map(is_marked, row)), tiles))
    rest = list(chain(*tiles[len(marked) :]))
    if any(map(is_marked, rest)):
        raise _perhaps_covered(f"row {len(marked) + 1} is being marked, or the board is covered")
    inks = [glyph.ink for glyph in glyphs(rest) if glyph.is_sure]
    if any(colours.colour_gap(*pair) > OTHER_INK for pair in combinations(inks, 2)):
        raise hidden(
            "the letters are coloured and not their tiles, which Charlatan cannot read",
            "use a theme with coloured tiles, or type the clues",
        )
    # Some apps take every word in the last row, and move it up once it is marked.
    if len(tiles) == grid.size.rows and _begins_a_word(rest[-length:]) and not _begins_a_word(rest):
        rest = [*rest[-length:], *rest[:-length]]
    typed = list(takewhile(lambda tile: _is_typed(tile, grid), rest[:length]))
    _check_blanks(rest[len(typed) :], later_rows=rest[length:])
    for number, row in enumerate([*marked, typed], 1):
        _check_shapes(row, number, grid)

    ground = (grid.page_colour(), *([grid.outline_colour(len(tiles) - 1)] if rest else []))
    whites = [tile.lightest for tile in chain(*marked) if tile.light > max(PLAIN, tile.dark / 2)]
    return Rows(marked, typed, blank, ground, max(whites, key=min, default=None))


def glyphs(row: Sequence[Tile]) -> list[Glyph]:
    return [tile.glyph for tile in row if tile.glyph]


def spell(row: Sequence[Tile], number: int, expected: str = "") -> str:
    """The letters of a row. A doubtful one may be the one that we `expected`, having typed it."""
    word = ""
    for column, glyph in enumerate(glyphs(row)):
        wanted = expected[column : column + 1]
        if glyph.is_sure:
            word += glyph.match.label
        elif glyph.match.score - glyph.match.score_of(wanted) <= (1 - SURE_LETTER.least_score) / 2:
            word += wanted
        else:
            raise hidden(
                f"cannot make out letter {column + 1} of row {number}; {NOT_A_TO_Z}",
                f"if they are, and nothing covers it, {Cure.TEACH_FONT}",
            )
    return word


def _check_shapes(row: Sequence[Tile], number: int, grid: Grid) -> None:
    """Refuse a row unless its letters are clear, large enough, and stand in one line."""
    shapes = glyphs(row)
    if not row:
        return
    # All letters have a shadow or none has. On one alone it is the outline of a pointer.
    shadows = [min(tile.strengths) for tile in row if tile.could_show_shadow] or [0]
    if len(shapes) < len(row) or max(shadows) - median(shadows) > 0.5:
        raise _perhaps_covered(f"a letter of row {number} is covered or missing, or {NOT_A_TO_Z}")
    top = median(glyph.box.top for glyph in shapes)
    standing = [glyph for glyph in shapes if glyph.match.label not in "jq"]
    bottom = median(glyph.box.bottom for glyph in standing or shapes)
    pixel = CELL / grid.placement.y_scale
    if bottom - top < SMALLEST_LETTER * pixel:
        raise hidden("the letters are too small to read", "zoom in")
    slack = LINE_TOLERANCE * (bottom - top) + max(pixel, 1) / 2
    if median(shadows) > INK:  # Some letters are measured with their outline, and some without.
        slack *= 2
    for glyph in shapes:
        drop = glyph.box.bottom - bottom if glyph in standing else 0
        if max(abs(glyph.box.top - top), abs(drop)) > slack:
            raise _perhaps_covered(
                f"a letter of row {number} is out of line; {NOT_A_TO_Z}, or it may be covered"
            )


def _is_same(one: Colour, other: Colour) -> bool:
    """Closer than marks are compared, as a pale grey mark is near a white page."""
    return colours.distance(one, other) <= SAME_COLOUR / 2


def _blank_colour(grid: Grid, tiles: Sequence[Sequence[Tile]], skin: Skin) -> Colour:
    """The colour of unmarked tiles, which in some clones is not the page's."""
    if empty := [tile for tile in chain(*tiles) if tile.is_bare]:
        return empty[-1].colour
    last, earlier = tiles[-1][-1].colour, [tile.colour for tile in chain(*tiles[:-1])]
    # A full last row in a colour of its own is typed, if that colour cannot be a mark's.
    is_its_own = all(_is_same(tile.colour, last) for tile in tiles[-1]) and not any(
        _is_same(colour, last) for colour in earlier
    )
    is_no_mark = (colours.is_grey(last) and any(map(colours.is_grey, earlier))) or any(
        colours.distance(last, known) <= SAME_COLOUR for known in skin.colours.get(BLANK, ())
    )
    return last if is_its_own and is_no_mark else grid.page_colour()


def _begins_a_word(row: Sequence[Tile]) -> bool:
    return any(
        tile.glyph and max(tile.strengths) >= TYPED and tile.glyph.is_sure for tile in row[:1]
    )


def _is_block(glyph: Glyph) -> bool:
    """Whether what was taken for a letter is a filled box. An I is solid too, but narrow."""
    is_solid = glyph.template[5:-5, 5:-5].mean() > SOLID * 255
    return bool(is_solid and glyph.box.width > glyph.box.height and not glyph.is_sure)


def _is_typed(tile: Tile, grid: Grid) -> bool:
    """Whether an unmarked tile holds more than nothing, or the ghost of a hint."""
    if max(tile.strengths) >= TYPED:
        return True
    # Dimming fades outlines too, so a dimmed letter still outshines them.
    if max(tile.strengths) <= GHOST and tile.contrast <= 2.2 * grid.outline_contrast:
        return False
    raise Unreadable(COVERED)


def _check_blanks(blanks: Sequence[Tile], later_rows: Sequence[Tile]) -> None:
    """Past the first blank tile nothing is typed. A pointer may smudge two; a dialog, more."""
    smudged = [tile for tile in blanks if max(tile.strengths) >= TYPED]
    usual = median([tile.contrast for tile in blanks] or [0])
    written = [tile for tile in later_rows if tile.contrast > min(usual, PLAIN) + PLAIN]
    if max(len(smudged), len(written)) > 2 or any(
        glyph.is_sure for glyph in glyphs([*smudged, *later_rows])
    ):
        raise Unreadable(COVERED)


def _perhaps_covered(cause: str) -> Unreadable:
    return Unreadable(Problem(Kind.DIALOG, cause, f"{CLOSE_THE_DIALOG}, if there is one"))
