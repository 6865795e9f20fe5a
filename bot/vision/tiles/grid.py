"""Cuts a placed grid into cells of one size, and checks that each holds a still, uncovered tile."""

import math
from enum import Enum, IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from bot.vision.resample import in_view, rectify
from solver.wordle import Size
from templates import colours
from templates.colours import Colour
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels, to_grey

# The grid in board units: one unit is the tile pitch, from the grid's top left corner.


def grid_box(size: Size) -> Box:
    return Box(0, 0, size.length, size.rows)


def page_box(size: Size) -> Box:
    """The grid with room for the heading above it and the keyboard below."""
    return Box(-3, -2, size.length + 6, size.rows + 7)


def tile_box(row: int, column: int) -> Box:
    """A tile, counting from 0, with half the gap to its neighbours on every side."""
    return Box(column, row, 1, 1)


# Probes run inwards from all four sides of every cell to the tile's edge. A tile that flips,
# bounces or lies under a dialog does not have its edges where the others have theirs.


CELL = 72
"""The side of a cell in pixels, whatever the pitch on screen."""
PROBES, PROBE_WIDTH, PROBE_DEPTH = 5, 8, CELL // 4
"""The probes of one side leave out its corners, which may be round."""
FAINT, PLAIN = 4, 20
"""Steps of brightness: the least that is an edge, and one that no grain explains."""
EDGE_TOLERANCE = 0.05 * CELL
LEAST_IN_VIEW = 0.8
"""Of a cell's height or width: enough to hold its letter."""


class Side(IntEnum):
    TOP, BOTTOM, LEFT, RIGHT = range(4)


class Beyond(Enum):
    """What lies just outside the grid, where the next tiles would begin."""

    PAGE = auto()
    SOMETHING = auto()
    UNSEEN = auto()


class Grid:
    """What a picture shows at one placement, short of the letters and their colours."""

    def __init__(self, image: Pixels, placement: Placement, size: Size) -> None:
        self.image, self.placement, self.size = image, placement, size
        self._view = in_view(image, placement)
        self._grey = _straighten(image, placement, grid_box(size).grown(PROBE_DEPTH / CELL))
        inside = self._grey[PROBE_DEPTH:-PROBE_DEPTH, PROBE_DEPTH:-PROBE_DEPTH]
        cells = inside.reshape(size.rows, CELL, size.length, CELL).swapaxes(1, 2)

        lines = _probe_lines(cells)
        change = np.abs(lines - lines[..., :1])
        contrast = change.max(axis=-1)
        # A blurred edge is where a third of its contrast is reached.
        depth = (change >= np.clip(contrast / 3, FAINT, PLAIN)[..., None]).argmax(axis=-1)
        visible = _probes_in_view(self._view, size)
        edged = visible & (contrast >= FAINT)
        self._gaps = [_median(depth[:, :, side][edged[:, :, side]]) for side in Side]
        in_place = edged & (np.abs(depth - np.array(self._gaps)[:, None]) <= EDGE_TOLERANCE)

        # A toast or a pointer shows against a tile, so the letter's reader can keep clear of it.
        # A cover in the tile's own colour shows only as a missing edge, and may hide anything.
        faces = np.median(cells[:, :, 9:-9:6, 9:-9:6], axis=(2, 3))[..., None, None]
        erased = visible & ~edged & (np.abs(lines[..., 0] - faces) <= PLAIN / 2)

        # A squashed tile keeps half its edges, so it takes more than half.
        self.whole: NDArray[np.bool_] = (
            in_place.sum(axis=(2, 3)) > 0.55 * visible.sum(axis=(2, 3))
        ) & ~erased.any(axis=(2, 3))
        """By row and column: whether a tile is there, still and uncovered."""
        self.missing: NDArray[np.bool_] = ~self.whole & (visible.sum(axis=(2, 3)) >= PROBES)
        """Likewise: whether enough of a cell is in the picture to see that it has no such tile."""
        self.outline_contrast = _median(contrast[-1][edged[-1]]) or _median(contrast[edged])
        """How plainly the emptiest tiles stand out from the page."""

        between = np.s_[:, 1:, Side.LEFT]
        level = _median(lines[between][..., 0][visible[between]])
        stray = np.abs(lines[..., 0] - level) > np.maximum(np.abs(faces - level) / 2, PLAIN / 2)
        self.is_overlaid = bool((stray & visible)[between].any())
        """Whether something crosses the gaps between the tiles, as a toast does."""
        self._page_level = _median(cells[1 : max(self.rows_in_view.stop, 2), 1:, 0, 0].ravel())

    @property
    def is_there(self) -> bool:
        """Whether two rows' worth of tiles sit in the middle of their cells."""
        top, bottom, left, right = self._gaps
        is_centred = max(abs(top - bottom), abs(left - right)) <= 2 * EDGE_TOLERANCE
        return is_centred and int(self.whole.sum()) >= 2 * self.size.length

    @property
    def page(self) -> Pixels:
        """The part of the picture with the grid, its heading and its keyboard."""
        return crop(self.image, self.placement.box(page_box(self.size)))

    @property
    def rows_in_view(self) -> range:
        return _cells_between(self._view.top, self._view.bottom, self.size.rows)

    @property
    def columns_in_view(self) -> range:
        return _cells_between(self._view.left, self._view.right, self.size.length)

    def beyond(self, side: Side, *, closely: bool = False) -> Beyond:
        """What hides a whole line of tiles is as long as the line; a toast or a shadow is let by.

        `closely` lets nothing by, not even the sliver of one faint tile.
        """
        reach = min(math.ceil(max(self._gaps) + EDGE_TOLERANCE / 2), PROBE_DEPTH)
        view, (length, rows) = self._view, (self.size.length, self.size.rows)
        if (-view.top, view.bottom - rows, -view.left, view.right - length)[side] < reach / CELL:
            return Beyond.UNSEEN
        facing = (self._grey, self._grey[::-1], self._grey.T, self._grey.T[::-1])[side]
        strip = facing[PROBE_DEPTH - reach : PROBE_DEPTH, PROBE_DEPTH:-PROBE_DEPTH]
        parts = strip.reshape(reach, -1, CELL // PROBE_WIDTH, PROBE_WIDTH).mean(axis=3)
        away = parts[:, self.rows_in_view if side >= Side.LEFT else slice(None)] - self._page_level
        if closely:
            is_bare = np.abs(away[: reach // 2 + 1]).max(initial=0) <= 1.5 * FAINT
        else:
            cells = np.abs(away[:2].mean(axis=2)).max(axis=0)
            is_bare = (
                3 * (cells < np.clip(self.outline_contrast / 2, FAINT, PLAIN)).sum() >= cells.size
            )
        return Beyond.PAGE if is_bare else Beyond.SOMETHING

    def face(self, row: int, column: int) -> Box:
        """The inside of a tile, without its border, in board units."""
        top, bottom, left, right = self._gaps
        x, y = (
            round(gap / 2 + 1.2 * EDGE_TOLERANCE) / CELL for gap in (left + right, top + bottom)
        )
        return tile_box(row, column).part(x, y, 1 - x, 1 - y)

    def page_colour(self) -> Colour:
        """The colour between the tiles, taken where four of them meet."""
        rows = np.arange(1, max(self.rows_in_view.stop, 2))[:, None]
        return colours.typical(self._pixels(np.arange(1, self.size.length), rows))

    def outline_colour(self, row: int) -> Colour:
        """The colour that stands out most between two tiles of an unmarked row."""
        across = np.arange(1, self.size.length)[:, None] + np.arange(PROBE_DEPTH) / CELL
        line = np.median(self._pixels(across, np.array(row + 0.5)), axis=0)
        return colours.typical(line[np.abs(line - line[0]).sum(axis=1).argmax()])

    def _pixels(self, across: NDArray[np.number], down: NDArray[np.number]) -> Pixels:
        x, y, x_scale, y_scale = self.placement
        height, width = self.image.shape[:2]
        ys = (y + down * y_scale).astype(int).clip(0, height - 1)
        xs = (x + across * x_scale).astype(int).clip(0, width - 1)
        return np.asarray(self.image[ys, xs])


def _straighten(image: Pixels, placement: Placement, area: Box) -> Pixels:
    """An area in grey, at `CELL` pixels to a unit."""
    near = placement.box(area).within(bounds(image))
    if not (near.width and near.height):
        return np.zeros((round(area.height * CELL), round(area.width * CELL)), np.uint8)
    grey = to_grey(crop(image, near))
    return rectify(grey, placement.moved(-near.left, -near.top), area, CELL)


def _probe_lines(cells: Pixels) -> NDArray[np.float32]:
    """Brightness by row, column, side, probe and depth."""
    corner = (CELL - PROBES * PROBE_WIDTH) // 2
    across = cells.swapaxes(2, 3)
    sides = (across, across[..., ::-1], cells, cells[..., ::-1])
    bands = np.stack([side[:, :, corner:-corner, :PROBE_DEPTH] for side in sides], axis=2)
    probes = bands.reshape(*bands.shape[:3], PROBES, PROBE_WIDTH, PROBE_DEPTH)
    return np.asarray(np.einsum("rcspwd->rcspd", probes.astype(np.float32)) / PROBE_WIDTH)


def _probes_in_view(view: Box, size: Size) -> NDArray[np.bool_]:
    """By row, column, side and probe: whether a probe starts in the picture, and can end there."""
    along = 0.5 + (np.arange(PROBES) - PROBES // 2) * PROBE_WIDTH / CELL
    near, far = np.zeros(PROBES), np.ones(PROBES)
    xs = np.arange(size.length)[:, None, None] + np.array([along, along, near, far])
    ys = np.arange(size.rows)[:, None, None, None] + np.array([near, far, along, along])
    ends = ys.astype(np.float64)
    ends[:, :, Side.TOP] += PROBE_DEPTH / CELL
    return (xs >= view.left) & (xs <= view.right) & (ys >= view.top) & (ends <= view.bottom)


def _cells_between(start: float, end: float, count: int) -> range:
    spare = 1 - LEAST_IN_VIEW
    return range(max(math.ceil(start - spare), 0), min(math.floor(end + spare), count))


def _median(values: NDArray[np.generic]) -> float:
    return float(np.sort(values)[values.size // 2]) if values.size else 0.0
