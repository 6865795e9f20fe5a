"""A coarse map of the table that says how much of any box is felt, paper or button."""

from collections.abc import Iterable

import cv2
import numpy as np

from bot.games.shenzhen import layout, materials
from bot.vision.resample import in_view
from calibration.geometry import Box, Placement
from templates.matching import Pixels

STEP = 2
"""Board units between samples."""
ROW_STEP = 8


class Survey:
    """Point samples of `layout.AREA`. They cost the same at any scale. Boxes are in board units."""

    def __init__(self, image: Pixels, placement: Placement) -> None:
        self.view = in_view(image, placement)
        self.colours = _sampled(image, placement)
        self.felt, self.pale = materials.felt_and_pale(self.colours)

    def shows(self, box: Box) -> bool:
        """Whether the whole box is in the picture."""
        view = self.view.grown(STEP / 2)
        return (
            view.left <= box.left
            and box.right <= view.right
            and view.top <= box.top
            and box.bottom <= view.bottom
        )

    def crop(self, samples: Pixels, box: Box) -> Pixels:
        """The samples within a box, from `colours` or one of the masks."""
        left, right = (_index(x - layout.AREA.left) for x in (box.left, box.right))
        top, bottom = (_index(y - layout.AREA.top) for y in (box.top, box.bottom))
        return samples[top:bottom, left:right]

    def share(self, mask: Pixels, box: Box) -> float:
        """How much of the box the mask fills. Nothing fills what is beyond the picture's edge."""
        part = self.crop(mask, box)
        return int(np.count_nonzero(part)) / max(part.size, 1)

    def brightest(self, box: Box) -> tuple[int, ...]:
        """Red, green and blue of the brightest row in a box, whatever lies across part of it."""
        rows = self.crop(self.colours, box)[::ROW_STEP, :: ROW_STEP // 2]
        medians = np.sort(rows, axis=1)[:, rows.shape[1] // 2]
        return tuple(medians.max(axis=0)[::-1].tolist())

    def top_of_paper(self, box: Box) -> float | None:
        """The first height at which paper fills most of the box's width."""
        part = self.crop(self.pale, box)
        rows = np.flatnonzero(2 * np.count_nonzero(part, axis=1) > part.shape[1])
        if not len(rows):
            return None
        return layout.AREA.top + STEP * (_index(box.top - layout.AREA.top) + int(rows[0]) + 0.5)

    def has_stray_paper(self, known: Iterable[Box], size: int) -> bool:
        """Whether a solid square of paper lies on the felt outside all the known boxes."""
        stray = self.pale.copy()
        for box in known:
            self.crop(stray, box)[:] = 0
        square = np.ones((size // STEP, size // STEP), np.uint8)
        return bool(cv2.erode(self.crop(stray, layout.FELT), square, borderValue=0).any())


def _index(offset: float) -> int:
    # Not `round`, which takes halves to the even side and would leave some thin boxes empty.
    return max(int(offset / STEP + 0.5), 0)


def _sampled(image: Pixels, placement: Placement) -> Pixels:
    area = placement.box(layout.AREA)
    size = round(layout.AREA.width / STEP), round(layout.AREA.height / STEP)
    left, top, width, height = map(int, area.within(Box(0, 0, image.shape[1], image.shape[0])))
    if not (width and height):
        return np.zeros((size[1], size[0], 3), np.uint8)
    dx, dy = STEP * placement.x_scale, STEP * placement.y_scale
    # OpenCV counts from the centre of the first pixel, a placement from its edge.
    to_source = np.array(
        [[dx, 0, area.left - left + (dx - 1) / 2], [0, dy, area.top - top + (dy - 1) / 2]]
    )
    source = image[top : top + height, left : left + width]
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(source, to_source, size, flags=flags), np.uint8)
