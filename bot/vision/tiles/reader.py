"""From a picture to a Wordle board: find the grid, check its tiles, name letters and colours."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, product

import numpy as np

from bot.errors import Cure, Kind, Problem
from bot.vision.buttons import board_by_button
from bot.vision.reading import CutOff, Located, Mark, Reader, Reading, Unreadable
from bot.vision.resample import rectify
from bot.vision.tiles import extent, keyboard, locating, palette, rows
from bot.vision.tiles.faces import Tile, examine
from bot.vision.tiles.grid import CELL, FAINT, PLAIN, Grid, grid_box, tile_box
from bot.vision.tiles.palette import ABSENT, BLANK, GAME, MARKS
from bot.vision.tiles.position import TilePosition
from bot.vision.tiles.rows import CLOSE_THE_DIALOG, COVERED, Rows
from calibration.hints import Hints
from calibration.skin import NEW_GAME, Skin
from solver.wordle import LENGTHS, Size
from templates import colours
from templates.colours import Colour
from templates.geometry import Box, Placement, crop
from templates.letters import Alphabet
from templates.pixels import PatchCache, Pixels

NO_BOARD = "no Wordle grid found; take the picture with the whole game in view"
HIDDEN = Problem(Kind.DIALOG, "the grid is covered or out of the picture", CLOSE_THE_DIALOG)
SMALLER = 0.88
"""Of a board's area with a little margin. Without one of its rows or columns it has less."""
MOST_ROWS = 100
DIMMEST_WHITE = 150
"""White letters are darker than this only under the veil of a dialog."""

UNSEEN = Tile((0, 0, 0), (0, 0, 0), 0, 0)
"""Stands for a tile that is moving or covered."""

Tiles = Sequence[Sequence[Tile]]


class WordleReader(Reader[TilePosition]):
    """Reads boards of one `size`. `locate` finds any, and gives the reader for each.

    `told` is the size that the user named, for where a picture does not show it.
    """

    def __init__(self, profile: Skin | None = None, told: Size | None = None) -> None:
        super().__init__(profile or Skin(GAME))
        self.size = self._expected = told or Size()
        self.played: tuple[str, ...] | None = None
        """Set in play, to the words that we typed. They settle doubtful letters, and a board in
        unknown colours is then given without its legend, rather than refused."""
        self._is_trusted = bool(told or self.skin.placement)
        self._alphabet = Alphabet(self.skin.glyphs)
        self._tiles = PatchCache[Tile](512)
        self._readings = PatchCache[Reading[TilePosition]](1)
        self._played_at: Placement | None = None
        """Where a board has been read in play, and so is known to lie."""
        self._by_size = {self.size: self}

    def adopt(self, skin: Skin) -> None:
        for reader in self._by_size.values():
            reader.skin = skin

    @property
    def context(self) -> dict[str, str]:
        sizes = {"size": self.size, "expected": self._expected}
        known = {name: f"{size.length} {size.rows}" for name, size in sizes.items()}
        return known | ({} if self.played is None else {"played": " ".join(self.played)})

    def knowing(self, context: Mapping[str, str]) -> "WordleReader":
        def size(name: str) -> Size:
            length, rows = map(int, context.get(name, "5 6").split())
            if length not in LENGTHS or not 0 < rows < MOST_ROWS:
                raise ValueError("no board has that size")
            return Size(length, rows)

        reader = self._sized(size("size"))
        reader._expected = size("expected")
        reader.played = tuple(context["played"].split()) if "played" in context else None
        return reader

    def locate(self, image: Pixels, *, quick: bool = False) -> Iterator[Located[TilePosition]]:
        return (
            Located(self._edition_of(grid)._sized(grid.size), grid.placement)
            for grid in self._grids(image, quick=quick)
        )

    def locate_hidden(self, image: Pixels) -> Placement | Problem | None:
        if by_button := board_by_button(self.skin, image):
            return by_button
        if keys := keyboard.find(image):
            return keys.board
        return HIDDEN if keyboard.shows_page(image) else None

    def read_at(self, image: Pixels, placement: Placement) -> Reading[TilePosition]:
        seen = crop(image, placement.box(grid_box(self.size).grown(1)))
        context = (placement, self.size, self.skin, self.played)
        return self._readings.get(seen, lambda: self._read_afresh(image, placement), *context)

    def _read_afresh(self, image: Pixels, placement: Placement) -> Reading[TilePosition]:
        grid = Grid(image, placement, self.size)
        tiles = self._tiles_of(grid)
        try:
            shown = self._interpret(grid, self._rows(grid, tiles))
            is_won = shown.legend and shown.board.is_won
            if len(shown.words) == len(tiles) < self.size.rows and not is_won:
                raise CutOff(f"row {len(tiles) + 1} is out of the picture; scroll or zoom out")
            if self.size != self._expected:
                extent.check_keys(grid, shown.words, in_play=self.played is not None)
        except Unreadable as refusal:
            if not (placement == self._played_at or self._looks_like_wordle(grid, tiles)):
                raise Unreadable(NO_BOARD) from None
            raise type(refusal)(refusal.problem, placement, tile_marks(grid, tiles)) from None
        # A tray of letters, as in other word games, would pass for a lost game of another size.
        is_tray = len(shown.words) == self.size.rows and len(shown.colours) == 1
        if is_tray and self.size != self._expected and not keyboard.find(grid.page):
            raise Unreadable(NO_BOARD)
        self._played_at = None if self.played is None else placement
        marks, details = tile_marks(grid, tiles, shown), {"typed": shown.typed}
        return Reading(shown, placement, marks, details, extent=grid_box(self.size))

    def read(self, image: Pixels, *, quick: bool = False) -> Reading[TilePosition]:
        try:
            return super().read(image, quick=quick)
        except Unreadable as refusal:
            if not quick and refusal.placement is None and keyboard.shows_page(image):
                raise Unreadable(HIDDEN, Placement(0, 0, 1, 1)) from None
            raise

    def learn(self, image: Pixels, hints: Hints) -> Skin:
        # Reading needs none of calibration, and starts sooner without it.
        from bot.vision.tiles import learning

        def sort(grid: Grid, skin: Skin) -> Rows:
            # The user will check the picture of what was read, so their board's size is trusted.
            trusting = WordleReader(skin, self._expected)
            return trusting._rows(grid, trusting._tiles_of(grid))

        return learning.learn(
            image,
            hints,
            self._skin_to_teach(image, hints),
            self._grids(image),
            sort,
            lambda skin: str(WordleReader(skin, self._expected).read(image).position),
        )

    def own_parts(self, image: Pixels, reading: Reading[TilePosition]) -> list[Box]:
        return [reading.extent.grown(0.03)] if reading.extent else []

    # Editions are told apart by the colour of an unmarked tile, which even an empty board shows.

    def _edition_of(self, grid: Grid) -> "WordleReader":
        if not self.others:
            return self
        seen = _colours_of(grid)
        return max((self, *self.others), key=lambda each: palette.familiarity(seen, each.skin))

    def _skin_to_teach(self, image: Pixels, hints: Hints) -> Skin:
        """A page of another colour starts another profile, which may well have the same font."""
        if NEW_GAME in hints.points or not (grid := next(self._grids(image), None)):
            page = colours.typical(image[::16, ::16].reshape(-1, 3))  # a dialog may veil it
            return min(self.skins, key=lambda skin: palette.distance_to_blank(page, skin))
        skin = self._edition_of(grid).skin
        is_known = BLANK not in skin.colours or palette.familiarity(_colours_of(grid), skin)[0]
        return skin if is_known or hints.names_profile else Skin(GAME, skin.glyphs)

    def _tiles_of(self, grid: Grid) -> Tiles:
        """The tiles of the rows in view, once it is plain that this is a board."""
        if not grid.is_there:
            raise Unreadable(NO_BOARD)
        tiles = [
            [self._tile(grid, row, column) for column in range(grid.size.length)]
            for row in grid.rows_in_view
        ]
        # People post their results as coloured squares.
        shades = colours.group((tile.colour for tile in chain(*tiles)), 2 * colours.SAME_COLOUR)
        is_coloured = len(set(shades.values())) > 1 and not (grid.is_overlaid or grid.missing.any())
        if is_coloured and all(tile.is_bare for tile in chain(*tiles)):
            raise Unreadable("these coloured squares have no letters; show the game itself")
        return tiles

    def _looks_like_wordle(self, grid: Grid, tiles: Tiles) -> bool:
        """Many games have a grid. Ours has a keyboard, or words, or its size and an empty row."""
        is_usual = grid.size == self._expected
        letters = [sum(glyph.is_sure for glyph in rows.glyphs(row)) for row in tiles]
        has_word = any(2 * count > grid.size.length for count in letters[: None if is_usual else 1])
        whole = zip(tiles, grid.whole[list(grid.rows_in_view)], strict=True)
        has_bare_row = any(there.all() and all(t.is_bare for t in row) for row, there in whole)
        return has_word or (is_usual and has_bare_row) or keyboard.find(grid.page) is not None

    def _sized(self, size: Size) -> "WordleReader":
        if size not in self._by_size:
            reader = self._by_size[size] = copy(self)
            reader.size, reader.played, reader._played_at = size, None, None
        return self._by_size[size]

    def _grids(self, image: Pixels, *, quick: bool = False) -> Iterator[Grid]:
        found: list[tuple[float, ...]] = []
        whole: list[Box] = []
        for placement, size in locating.candidates(image, quick=quick):
            box = placement.box(grid_box(size))
            # A coarser pass may find only part of a board that has been seen whole.
            if any(_is_part_of(box, other) for other in whole):
                continue
            if all(math.dist(box, other) > placement.x_scale / PLAIN for other in found):
                found.append(box)
                if grid := extent.whole_board(Grid(image, placement, size), self._expected):
                    if grid.whole.all():
                        whole.append(placement.box(grid_box(grid.size).grown(0.1)))
                    yield grid

    def _tile(self, grid: Grid, row: int, column: int) -> Tile:
        if grid.missing[row, column]:
            return UNSEEN
        image, placement, face = grid.image, grid.placement, grid.face(row, column)
        box = placement.box(face)
        return self._tiles.get(
            crop(image, box),
            lambda: examine(rectify(image, placement, face, CELL), self._alphabet, placement),
            tuple(round(value, 1) for value in (box.left % 1, box.top % 1, box.width, box.height)),
        )

    def _rows(self, grid: Grid, tiles: Tiles) -> Rows:
        extent.check(grid, self._expected, is_trusted=self._is_trusted)
        return rows.sort(grid, tiles, self.skin)

    def _interpret(self, grid: Grid, seen: Rows) -> TilePosition:
        played = [*(self.played or ()), *[""] * (self.size.rows + 1)]
        lines = enumerate([*seen.marked, seen.typed])
        try:
            *words, typed = (rows.spell(row, index + 1, played[index]) for index, row in lines)
        except Unreadable:
            if grid.is_overlaid:
                raise Unreadable(COVERED) from None
            raise
        marked = list(chain(*seen.marked))
        lit = [max(tile.lightest) for tile in marked if tile.light > max(tile.dark, PLAIN)]
        if lit and max(lit) < DIMMEST_WHITE:
            raise Unreadable(COVERED)
        shades, pattern = seen.shades
        legend = palette.known_legend(shades, seen.ground, seen.ink, self.skin)
        shown = TilePosition(self.size, tuple(words), typed, pattern, legend, shades)
        doubt = _doubt(shown, grid, marked, self.skin)
        if doubt is None:
            return shown
        if grid.is_overlaid or len(shades) > len(MARKS):
            raise Unreadable(COVERED)
        if self.played is None:
            raise Unreadable(doubt)
        return replace(shown, legend=None)


def _colours_of(grid: Grid) -> set[Colour]:
    """Of the page, and of each tile."""
    cells = product(grid.rows_in_view, grid.columns_in_view)
    faces = (crop(grid.image, grid.placement.box(grid.face(*cell)))[::4, ::4] for cell in cells)
    return {grid.page_colour(), *(colours.typical(f.reshape(-1, 3)) for f in faces if f.size)}


def _is_part_of(box: Box, board: Box) -> bool:
    """Whether a box lies inside a board, and lacks at least a row or a column of it."""
    is_smaller = box.width * box.height < SMALLER * board.width * board.height
    return (
        is_smaller
        and board.contains(box.part(0, 0, 0, 0).centre)
        and board.contains(box.part(1, 1, 1, 1).centre)
    )


def _doubt(
    shown: TilePosition, grid: Grid, marked: Sequence[Tile], skin: Skin
) -> Problem | str | None:
    """Why the marks are not to be believed, if they are not."""
    seen = shown.colours
    if seen and (all(map(colours.is_grey, seen)) or shown.legend == ABSENT):
        # Without its hue, green is much like grey.
        levels = [colours.brightness(tile.colour) for tile in marked]
        if np.ptp(levels) > 2 * FAINT or _has_one_hue(grid.page[::3, ::3]):
            return "the picture has no colour, so its marks cannot be told; take it in colour"
        if max(tile.contrast for tile in marked) < 2.5 * PLAIN:
            return COVERED
    if shown.legend is None:
        return (
            f"unknown tile colours: {', '.join(map(colours.describe, seen))}; "
            f"{Cure.CALIBRATE_WORDLE} on this board"
        )
    clues = shown.board.clues
    if any(clue.is_win for clue in (clues if shown.typed else clues[:-1])):
        return f"play goes on after a winning row; {Cure.CALIBRATE_WORDLE}"
    if not (palette.is_possible(clues) or palette.is_exact(seen, shown.legend, skin)):
        return (
            "no secret could give the marks that these colours seem to mean; turn off any night "
            f"light or colour filter, or {Cure.CALIBRATE_WORDLE} on this board"
        )
    return None


def _has_one_hue(picture: Pixels) -> bool:
    """Whether a picture is grey, or a tinted grey: each pixel a multiple of the brightest."""
    pixels = picture.reshape(-1, 3).astype(np.float32)
    white = pixels[pixels.sum(axis=1).argmax()].clip(1)
    levels = pixels[:, white.argmax(), None] / white.max()
    return bool(np.abs(pixels - levels * white).max() < 1)


# What was made out of each tile, for annotated pictures.


def tile_marks(
    grid: Grid, tiles: Sequence[Sequence[Tile]], shown: TilePosition | None = None
) -> tuple[Mark, ...]:
    """`shown` is None for a board that was refused."""

    def mark(row: int, column: int, tile: Tile) -> Mark:
        box = tile_box(row, column)
        is_unmarked = shown and row >= len(shown.words)
        if (
            shown
            and is_unmarked
            and (column >= len(shown.typed) or max(tile.strengths) < rows.TYPED)
        ):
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
