"""The grid in board units: one unit is the tile pitch, from the grid's top left corner."""

from calibration.geometry import Box

ROWS = 6
COLUMNS = 5
GRID = Box(0, 0, COLUMNS, ROWS)
AREA = GRID.grown(0.5)


def tile(row: int, column: int) -> Box:
    """A tile, counting from 0, with half the gap to its neighbours on every side."""
    return Box(column, row, 1, 1)
