"""What was made out of each tile, for annotated pictures."""

from collections.abc import Sequence

from bot.games.wordle import layout
from bot.games.wordle.grid import Grid
from bot.games.wordle.sheet import Sheet
from bot.games.wordle.tiles import Tile
from bot.vision.reading import Mark


def tile_marks(
    grid: Grid, tiles: Sequence[Sequence[Tile]], sheet: Sheet | None = None
) -> tuple[Mark, ...]:
    """`sheet` is None for a board that was refused."""

    def mark(row: int, column: int, tile: Tile) -> Mark:
        box = layout.tile(row, column)
        if sheet and column >= len([*sheet.words, sheet.typed, *[""] * row][row]):
            return Mark(box, "", 1.0)
        if not grid.whole[row, column] or not (tile.glyph or tile.is_bare):
            return Mark(box, "?", 0.0)
        if not tile.glyph:
            return Mark(box, "", 1.0)
        label = tile.glyph.match.label.upper() + ("" if tile.glyph.is_sure else "?")
        if sheet and sheet.key and row < len(sheet.words):
            label += f"={sheet.key[sheet.pattern[row][column]]}"
        return Mark(box, label, tile.glyph.match.score)

    return tuple(
        mark(row, column, tile)
        for row, line in zip(grid.rows_in_view, tiles, strict=True)
        for column, tile in enumerate(line)
    )
