"""Whether the tiles in sight are the whole board.

Boards come in any size, so one that is cut off or covered can pass for a smaller one. What lies
just beyond the tiles tells them apart. The expected size needs less proof than any other.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import multimode

from bot.errors import Cure, Kind, Problem
from bot.vision.reading import CutOff, Unreadable
from bot.vision.tiles import keyboard
from bot.vision.tiles.grid import Beyond, Grid, Side
from bot.vision.tiles.rows import COVERED
from solver.wordle import Size
from templates import colours

FEWEST_ROWS = 3
"""Fewer are more often the end of a hidden board than a game."""
ADJOINED = Problem(
    Kind.DIALOG,
    "something lies against the board, so part of it may be covered",
    f"if the page always looks so, {Cure.CALIBRATE_WORDLE}",
)
PART_HIDDEN = Problem(
    Kind.DIALOG,
    "the keyboard shows marked letters that are not on the board, so part of it is covered",
    "uncover it",
)


def whole_board(seen: Grid, expected: Size) -> Grid | None:
    """The tiles seen, and any expected rows that may be hidden below. None if it is no board."""
    if not seen.is_there:
        return None
    # The search may have missed the last rows, whose outlines HDR all but washes out.
    while _shows_last_row(longer := _with_rows(seen, seen.size.rows + 1)):
        seen = longer
    is_short = seen.size.rows < expected.rows
    if is_short and (
        seen.size.rows < FEWEST_ROWS or seen.beyond(Side.BOTTOM, closely=True) != Beyond.PAGE
    ):
        seen = _with_rows(seen, expected.rows)
    # The cells of any table or calendar are framed.
    return seen if seen.size == expected or not _is_framed(seen) else None


def check(grid: Grid, expected: Size, *, is_trusted: bool) -> None:
    """Refuse a grid whose top or side may be out of sight. Hidden last rows matter only later.

    A user who has named or calibrated the expected size is trusted, whatever adjoins the grid.
    """
    is_short, is_narrow = grid.size.rows < expected.rows, grid.size.length < expected.length
    top, bottom = grid.beyond(Side.TOP, closely=is_short), grid.beyond(Side.BOTTOM)
    left, right = (grid.beyond(side, closely=is_narrow) for side in (Side.LEFT, Side.RIGHT))
    odd_length, odd_rows = grid.size.length != expected.length, grid.size.rows != expected.rows
    if len(grid.columns_in_view) < grid.size.length or (
        odd_length and left != right and Beyond.UNSEEN in (left, right)
    ):
        raise CutOff("the side of the board may be out of the picture; bring it all into view")
    is_cropped_close = grid.size.rows > expected.rows and bottom == Beyond.UNSEEN
    has_every_row = grid.whole[-1].all() and (is_cropped_close or not odd_rows)
    if 0 not in grid.rows_in_view or (top == Beyond.UNSEEN and not has_every_row):
        raise CutOff("the top of the board may be out of the picture; bring it all into view")
    if _is_framed(grid) or (is_trusted and not odd_length and not odd_rows):
        return
    if Beyond.SOMETHING in (top, left, right):
        raise Unreadable(COVERED if grid.is_overlaid else ADJOINED)


def check_keys(grid: Grid, words: Sequence[str], *, in_play: bool) -> None:
    """Refuse a board that has fewer letters than its keyboard has marked keys.

    That shows a cover in the page's own colour. Keys are only counted, as their layout may differ.
    """
    keys = keyboard.find(grid.page)
    if keys is None:
        return
    shades, letters = colours.group(keys.colours.values(), colours.SAME_COLOUR), {*"".join(words)}
    unplayed = [shades[colour] for letter, colour in keys.colours.items() if letter not in letters]
    marked = sum(shades[key] not in multimode(unplayed)[:1] for key in keys.colours.values())
    lit_by_the_pointer = in_play
    if unplayed and marked - lit_by_the_pointer > len(letters):
        raise Unreadable(PART_HIDDEN)


def _with_rows(grid: Grid, rows: int) -> Grid:
    return Grid(grid.image, grid.placement, replace(grid.size, rows=rows))


def _shows_last_row(grid: Grid) -> bool:
    return grid.size.rows - 1 in grid.rows_in_view and bool(grid.whole[-1].all())


def _is_framed(grid: Grid) -> bool:
    return grid.beyond(Side.LEFT) == grid.beyond(Side.RIGHT) == Beyond.SOMETHING
