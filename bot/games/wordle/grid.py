"""Cut a placed grid into cells of one size, and check that each holds a still, uncovered tile.

Probes run inwards from all four sides of every cell to the tile's edge. A tile that flips,
bounces or lies under a dialog does not have its edges where the others have theirs.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.games.wordle.layout import AREA, COLUMNS, ROWS
from bot.vision.resample import in_view
from calibration.geometry import Box, Placement
from calibration.skin import Colour
from templates.matching import Pixels

CELL = 72
"""The side of a cell in pixels, whatever the pitch on screen."""
TOP, BOTTOM, LEFT, RIGHT = range(4)
PROBES = 5  # To a side, leaving out the corners, which may be round.
PROBE_WIDTH = 8
PROBE_DEPTH = 18
SPARSE = slice(9, -9, 6)  # Enough of a cell's pixels to tell its brightness.
FAINTEST_EDGE = 4  # Steps of brightness, as are the next two.
PLAIN_EDGE = 20
SAME_BRIGHTNESS = 12
EDGE_SHARE = 0.35  # A blurred edge is where this share of its contrast is reached.
EDGE_TOLERANCE = 0.05 * CELL
OUTLINE = 0.06 * CELL  # Room left for a tile's border.
LEAST_EDGES = 0.55  # A squashed tile keeps half its edges, so it takes more than half.
SLIVER = 0.14  # Of a cell's height: too little to be sure of holding a tile's top edge.
LEAST_IN_VIEW = 0.8  # Of a cell's height or width: enough to hold its letter.


class Grid:
    """What a picture shows at one placement, short of the letters and their colours."""

    def __init__(self, image: Pixels, placement: Placement) -> None:
        self.placement = placement
        self.view = in_view(image, placement)
        """The picture's bounds in board units."""
        straight = _straighten(image, placement)
        grey = np.asarray(cv2.cvtColor(straight, cv2.COLOR_BGR2GRAY), np.uint8)
        self._cells = _split(straight[PROBE_DEPTH:])
        self._grey_cells = _split(grey[PROBE_DEPTH:])
        self._strip_above = grey[: PROBE_DEPTH + 1]

        lines = _probe_lines(self._grey_cells)
        change = np.abs(lines - lines[..., :1])
        contrast = change.max(axis=-1)
        threshold = np.clip(EDGE_SHARE * contrast, FAINTEST_EDGE, PLAIN_EDGE)
        depth = (change >= threshold[..., None]).argmax(axis=-1)
        visible = _probes_in_view(self.view)
        edged = visible & (contrast >= FAINTEST_EDGE)
        self._gaps = [_median(depth[:, :, side][edged[:, :, side]]) for side in range(4)]
        in_place = edged & (np.abs(depth - np.array(self._gaps)[:, None]) <= EDGE_TOLERANCE)

        # A toast or a pointer shows against a tile, so the letter's reader can keep clear of it.
        # A cover in the tile's own colour shows only as a missing edge, and may hide anything.
        faces = np.median(self._grey_cells[:, :, SPARSE, SPARSE], axis=(2, 3))[..., None, None]
        erased = visible & ~edged & (np.abs(lines[..., 0] - faces) <= SAME_BRIGHTNESS)

        self.whole: NDArray[np.bool_] = (
            in_place.sum(axis=(2, 3)) > LEAST_EDGES * visible.sum(axis=(2, 3))
        ) & ~erased.any(axis=(2, 3))
        """By row and column: whether a tile is there, still and uncovered."""
        self.missing: NDArray[np.bool_] = ~self.whole & (visible.sum(axis=(2, 3)) >= PROBES)
        """Likewise: whether enough of a cell is in the picture to see that it has no such tile."""
        self.outline_contrast = _median(contrast[-1][edged[-1]]) or _median(contrast[edged])
        """How plainly the emptiest tiles stand out from the page."""

    @property
    def is_aligned(self) -> bool:
        """Whether the tiles sit in the middle of their cells."""
        top, bottom, left, right = self._gaps
        return max(abs(top - bottom), abs(left - right)) <= 2 * EDGE_TOLERANCE

    @property
    def rows_in_view(self) -> range:
        return _cells_between(self.view.top, self.view.bottom, ROWS)

    @property
    def columns_in_view(self) -> range:
        return _cells_between(self.view.left, self.view.right, COLUMNS)

    @property
    def shows_first_row(self) -> bool:
        """Whether the top row is known to be row 1: five follow it, or bare page lies above."""
        if self.whole[-1].all():
            return True
        reach = min(math.ceil(self._gaps[BOTTOM] + EDGE_TOLERANCE / 2), PROBE_DEPTH)
        if self.view.top > -reach / CELL:
            return False
        strip = self._strip_above[-reach - 1 :].reshape(reach + 1, COLUMNS, CELL).mean(axis=2)
        page = np.median(self._grey_cells[1, 1:, 0, 0])
        bare = np.abs(strip - page).max(axis=0) < max(FAINTEST_EDGE, self.outline_contrast / 2)
        return bool(bare.sum() > COLUMNS / 2)

    @property
    def page(self) -> Colour:
        """The colour between the tiles, taken where four of them meet."""
        return typical_colour(self._cells[1 : max(self.rows_in_view.stop, 2), 1:, 0, 0])

    def face(self, row: int, column: int) -> Pixels:
        """The inside of a tile, without its border."""
        y = round((self._gaps[TOP] + self._gaps[BOTTOM]) / 2 + OUTLINE)
        x = round((self._gaps[LEFT] + self._gaps[RIGHT]) / 2 + OUTLINE)
        return self._cells[row, column, y:-y, x:-x]


def typical_colour(pixels: Pixels) -> Colour:
    blue, green, red = np.median(pixels.reshape(-1, 3), axis=0).astype(int).tolist()
    return red, green, blue


def _straighten(image: Pixels, placement: Placement) -> Pixels:
    """The grid and a strip above it, at `CELL` pixels to a unit."""
    size = (COLUMNS * CELL, ROWS * CELL + PROBE_DEPTH)
    area = placement.box(AREA).within(Box(0, 0, image.shape[1], image.shape[0]))
    left, top, width, height = map(int, area)
    if min(width, height) < CELL / 2:
        return np.zeros((size[1], size[0], 3), np.uint8)
    crop = image[top : top + height, left : left + width]
    x, y, x_scale, y_scale = placement.moved(-left, -top)
    while min(x_scale, y_scale) > 1.5 * CELL and min(crop.shape[:2]) > 1:
        # Sampling alone would step over thin outlines.
        crop = np.asarray(cv2.resize(crop, None, fx=0.5, fy=0.5), np.uint8)
        x, y, x_scale, y_scale = x / 2, y / 2, x_scale / 2, y_scale / 2
    dx, dy = x_scale / CELL, y_scale / CELL
    source = np.array([[dx, 0, x + dx / 2 - 0.5], [0, dy, y + dy * (0.5 - PROBE_DEPTH) - 0.5]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpAffine(crop, source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(warped, np.uint8)


def _split(grid: Pixels) -> Pixels:
    return grid.reshape(ROWS, CELL, COLUMNS, CELL, *grid.shape[2:]).swapaxes(1, 2)


def _probe_lines(cells: Pixels) -> NDArray[np.float32]:
    """Brightness by row, column, side, probe and depth."""
    corner = (CELL - PROBES * PROBE_WIDTH) // 2
    across = cells.swapaxes(2, 3)
    sides = (across, across[..., ::-1], cells, cells[..., ::-1])
    bands = np.stack([side[:, :, corner:-corner, :PROBE_DEPTH] for side in sides], axis=2)
    probes = bands.reshape(ROWS, COLUMNS, 4, PROBES, PROBE_WIDTH, PROBE_DEPTH)
    return np.asarray(np.einsum("rcspwd->rcspd", probes.astype(np.float32)) / PROBE_WIDTH)


def _probes_in_view(view: Box) -> NDArray[np.bool_]:
    """By row, column, side and probe: whether the start of a probe is in the picture."""
    along = 0.5 + (np.arange(PROBES) - PROBES // 2) * PROBE_WIDTH / CELL
    near, far = np.zeros(PROBES), np.ones(PROBES)
    xs = np.arange(COLUMNS)[:, None, None] + np.array([along, along, near, far])
    ys = np.arange(ROWS)[:, None, None, None] + np.array([near, far, along, along])
    ends = ys.astype(np.float64)
    ends[:, :, TOP] += SLIVER
    return (xs >= view.left) & (xs <= view.right) & (ys >= view.top) & (ends <= view.bottom)


def _cells_between(start: float, end: float, count: int) -> range:
    spare = 1 - LEAST_IN_VIEW
    return range(max(math.ceil(start - spare), 0), min(math.floor(end + spare), count))


def _median(values: NDArray[np.generic]) -> float:
    return float(np.sort(values)[values.size // 2]) if values.size else 0.0
