"""What was made out of each tile, for annotated pictures."""

from collections.abc import Sequence

from bot.vision.reading import Mark
from bot.vision.tiles import layout
from bot.vision.tiles.faces import Tile
from bot.vision.tiles.grid import Grid
from bot.vision.tiles.seen_board import TilePosition


def tile_marks(
    grid: Grid, tiles: Sequence[Sequence[Tile]], shown: TilePosition | None = None
) -> tuple[Mark, ...]:
    """`shown` is None for a board that was refused."""

    def mark(row: int, column: int, tile: Tile) -> Mark:
        box = layout.tile(row, column)
        if shown and column >= len([*shown.words, shown.typed, *[""] * row][row]):
            return Mark(box, "", 1.0)
        if not grid.whole[row, column] or not (tile.glyph or tile.is_bare):
            return Mark(box, "?", 0.0)
        if not tile.glyph:
            return Mark(box, "", 1.0)
        label = tile.glyph.match.label.upper() + ("" if tile.glyph.is_sure else "?")
        if shown and shown.legend and row < len(shown.words):
            label += f"={shown.legend[shown.pattern[row][column]]}"
        return Mark(box, label, tile.glyph.match.score)

    return tuple(
        mark(row, column, tile)
        for row, line in zip(grid.rows_in_view, tiles, strict=True)
        for column, tile in enumerate(line)
    )
