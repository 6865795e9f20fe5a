"""The grid in board units: one unit is the tile pitch, from the grid's top left corner."""

from solver.wordle import Size
from templates.geometry import Box


def grid(size: Size) -> Box:
    return Box(0, 0, size.length, size.rows)


def page(size: Size) -> Box:
    """The grid with room for the heading above it and the keyboard below."""
    return Box(-3, -2, size.length + 6, size.rows + 7)


def tile(row: int, column: int) -> Box:
    """A tile, counting from 0, with half the gap to its neighbours on every side."""
    return Box(column, row, 1, 1)
