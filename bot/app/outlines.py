"""The coach's outlines: where their bars lie, and how they are kept out of what the coach sees."""

import time
from collections.abc import Sequence
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.events import Hint
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels

TAKE, PUT = "#ff7a00", "#00a8ff"
"""Both stand out on black, green and cream, and differ to a colour-blind eye."""
RANK_SHARE = 0.4
"""The ranks lie in this much of a card's width, from the left. No bar crosses it."""
THICKNESS, CLEARANCE = 1 / 28, 1 / 60
"""As shares of a card's width. Two outlines then fit between neighbouring columns."""
MOST_BARS = 8
LINGER_SECONDS = 0.5
"""A bar that has been taken away may show for so long, until the game has drawn over it."""

Bar = tuple[Box, str]
"""Its place and its colour."""


def bars(hint: Hint) -> list[Bar]:
    """Four round what to take, and four round where to put it."""
    boxes = ((hint.take, TAKE), (hint.put, PUT))
    gap = RANK_SHARE if hint.put else 0  # with nowhere to put it, it is a button
    return [(bar, colour) for box, colour in boxes if box for bar in _around(Box(*box), gap)]


def _around(box: Box, gap: float) -> list[Box]:
    thickness = max(round(box.width * THICKNESS), 3)
    left, top, width, height = outer = box.grown(max(round(box.width * CLEARANCE), 1) + thickness)
    past_ranks = round(box.left + box.width * gap) if gap else left + thickness
    across = outer.right - past_ranks
    return [
        Box(left, top, thickness, height),
        Box(left + width - thickness, top, thickness, height),
        Box(past_ranks, top, across, thickness),
        Box(past_ranks, top + height - thickness, across, thickness),
    ]


class Eraser:
    """Stands in for a desktop, and paints the bars out of each capture."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._shown: Sequence[Box] = ()
        self._gone_at: dict[Box, float] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._desktop, name)

    def expect(self, boxes: Sequence[Box]) -> None:
        """Call this, from any one thread, before bars are shown or taken away."""
        now = time.monotonic()
        lately = {box: at for box, at in self._gone_at.items() if now - at < LINGER_SECONDS}
        self._gone_at = lately | dict.fromkeys(self._shown, now)
        self._shown = boxes

    def grab(self, box: Box) -> Pixels:
        began = time.monotonic()
        image = self._desktop.grab(box)
        in_picture = Placement(0, 0, 1, 1).in_picture(box, image.shape[1])
        shown = self._shown
        lingering = [bar for bar, at in self._gone_at.items() if began - at < LINGER_SECONDS]
        # Each bar is filled with the pixels just left of it, so the cards' top edges stay unbroken.
        for bar in sorted({*shown, *lingering}):
            left, top, width, height = part = in_picture.box(bar).within(bounds(image))
            beside = Box(left - 1 if left else left + width, top, 1, height)
            if crop(image, part).size and crop(image, beside).size:
                crop(image, part)[:] = crop(image, beside)
        return image
