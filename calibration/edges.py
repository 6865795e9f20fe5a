"""Straight edges in a grey picture. Boxes and results are in pixels.

Each function looks for edges that run across a box. For upright ones, give it `turned` arguments.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from templates.geometry import Box, bounds, crop
from templates.pixels import Pixels

LEAST_STEP = 7
"""Grey levels. JPEG's blocks make lower steps in a flat area, and a card's edge higher ones."""
FAINTEST_OUTLINE = 4
"""Grey levels, on average along the line."""
FRAME_SIZES = (0.94, 1.16)
"""Of a card: the least and most that the outline of a slot measures."""
SAMPLES = 16
LEAST_SPANS = 6
"""Fewer steps from card to card do not give a row pitch that holds down a long column."""
PLAY = 0.16
"""The share of a strip by which a card may be out of place, as one lifted under the pointer is."""


def turned(grey: Pixels, box: Box) -> tuple[Pixels, Box]:
    return grey.T, Box(box.top, box.left, box.height, box.width)


class Edges:
    """How strong an edge crosses a box at each height. A pointer or a pip on it does not count."""

    def __init__(self, grey: Pixels, box: Box, strip: float) -> None:
        """`strip` is the row pitch, which says how sharp the picture can be."""
        span = max(2, round(strip / 16))
        band = crop(grey, box)
        band = band[:, :: max(1, band.shape[1] // SAMPLES)].astype(np.int16)
        steps = np.sort(band[span:] - band[:-span], axis=1)
        quarter = steps.shape[1] // 4
        self.strength: NDArray[np.int16] = (
            np.maximum(steps[:, quarter], -steps[:, -1 - quarter]).clip(0)
            if steps.size
            else np.zeros(0, np.int16)
        )
        self.start = box.within(bounds(grey)).top + (span + 1) / 2
        """The height of `strength[0]`."""

    def near(self, y: float, play: float) -> bool:
        return bool(self._around(y, play)[1].max(initial=0) >= LEAST_STEP)

    def middle(self, y: float, play: float) -> float:
        """The centre of the edges near a height, of which there must be some."""
        first, strength = self._around(y, play)
        return first + float(np.average(np.arange(len(strength)), weights=strength**2.0))

    def repetition(self, y: float, distance: float, play: float) -> float:
        """How well the edges near a height coincide with those so far below."""
        heights, near = self.start + np.arange(len(self.strength)), y + np.arange(-play, play)
        here, below = (np.interp(near + each, heights, self.strength) for each in (0, distance))
        return float(here @ below)

    def rows(self, top: float, pitch: float, play: float) -> int:
        """How many cards lie one on another from this height down, going by their upper edges."""
        count = 1
        while self.near(top + count * pitch, play):
            count += 1
        return count

    def _around(self, y: float, play: float) -> tuple[float, NDArray[np.int16]]:
        first, last = (max(round(y + side - self.start), 0) for side in (-play, play + 1))
        return self.start + first, self.strength[first:last]


def line_strength(grey: Pixels, box: Box) -> float:
    """How far the strongest step stands out from the grain. Being a mean, it sees dotted lines."""
    band = crop(grey, box)
    if len(band) < 3 or not band.size:
        return 0.0
    levels = band.mean(axis=1)
    steps = np.sort(np.abs(levels[2:] - levels[:-2]))
    return float(steps[-1] - 3 * steps[len(steps) // 8] * (len(steps) > 7))


def outer_edge(grey: Pixels, box: Box, *, from_end: bool = False) -> float | None:
    """The first strong edge from the top, or from the bottom, to a fraction of a pixel."""
    inside, band = box.within(bounds(grey)), crop(grey, box)
    if len(band) < 2 or not band.size:
        return None
    steps = np.diff(np.median(band, axis=1)[:: -1 if from_end else 1])
    if np.abs(steps).max() < LEAST_STEP:
        return None
    peak = int(np.argmax(np.abs(steps) >= 0.4 * np.abs(steps).max()))
    slope = steps * np.sign(steps[peak]) > 0.1 * abs(steps[peak])
    runs = np.cumsum(~slope)
    run = np.flatnonzero(slope & (runs == runs[peak]))
    depth = 1 + float(np.average(run, weights=np.abs(steps[run])))
    return inside.bottom - depth if from_end else inside.top + depth


def sides(grey: Pixels, card: Box, play: float) -> tuple[float, float] | None:
    """The true left and right of a card that lies within `play` of this box."""
    upright = card.part(0, 0.12, 1, 0.88)
    left, right = (upright._replace(left=x - play, width=2 * play) for x in (card.left, card.right))
    first = outer_edge(*turned(grey, left))
    last = outer_edge(*turned(grey, right), from_end=True)
    return None if first is None or last is None else (first, last)


def head(grey: Pixels, card: Box, play: float) -> float | None:
    """The true top of such a card."""
    return outer_edge(grey, straight_part(card)._replace(top=card.top - play, height=2 * play))


def framed(grey: Pixels, card: Box, reach: float, *, alone: bool = False) -> Box | None:
    """The card, moved into the middle of an outline that is about its size or a little larger.

    That middle may be `reach` of the card's width and height away. `alone` says that no other
    outline lies close beside it.
    """
    x = _middle_of_pair(*turned(grey, card.part(0, 0.3, 1, 0.7)), reach, alone)
    moved = card.moved(x - card.centre.x, 0) if x is not None else None
    y = moved and _middle_of_pair(grey, moved.part(0.2, 0, 0.8, 1), reach, alone)
    if not moved or y is None:
        return None
    found = moved.moved(0, y - card.centre.y)
    return (
        found if card.part(*[0.5 - reach] * 2, *[0.5 + reach] * 2).contains(found.centre) else None
    )


def _middle_of_pair(grey: Pixels, box: Box, reach: float, alone: bool) -> float | None:
    """Of the closest two strong lines that lie about as far apart as the box is high.

    Where a frame has several lines, those two may be an inner one and an outer one. If it stands
    alone, its true middle is the one about which it is far more symmetrical.
    """
    around = box.part(0, -reach - 0.1, 1, 1.1 + reach).within(bounds(grey))
    if around.height < box.height or not around.width:
        return None
    band = crop(grey, around)
    levels = band.mean(axis=1)
    # An outline runs the whole way across, and the strokes of a watermark do not.
    parts = np.array([part.mean(axis=1) for part in np.array_split(band, 3, axis=1) if part.size])
    steps = np.abs(parts[:, 2:] - parts[:, :-2]).min(axis=0)
    steps -= 2 * np.median(steps)
    spans = range(round(box.height * FRAME_SIZES[0]), round(box.height * FRAME_SIZES[1]))
    pairs = {span: np.minimum(steps[span:], steps[:-span]) for span in spans if span < len(steps)}
    best = max((each.max() for each in pairs.values()), default=0)
    if best < FAINTEST_OUTLINE:
        return None
    span = next(span for span, each in pairs.items() if each.max() >= 0.6 * best)
    closest = 1 + int(pairs[span].argmax()) + span / 2
    rim, rows = np.arange(0.45 * box.height, 0.65 * box.height), np.arange(len(levels))

    def asymmetry(middle: float) -> float:
        above, below = (np.interp(middle + side * rim, rows, levels) for side in (-1, 1))
        return float(np.abs(above - below).mean())

    mirror = min((closest + np.arange(-span // 2, span // 2) / 2).tolist(), key=asymmetry)
    is_nested = alone and asymmetry(closest) > 4 * asymmetry(mirror) + LEAST_STEP
    return around.top + 0.5 + (mirror if is_nested else closest)


def straight_part(card: Box) -> Box:
    """A card less its rounded corners."""
    return card.part(0.12, 0, 0.88, 1)


def row_pitch(grey: Pixels, columns: Sequence[Box], near: float | None = None) -> float | None:
    """The distance from one card to the next in columns that begin with these cards."""
    width = columns[0].width
    column_edges = [
        (Edges(grey, straight_part(card)._replace(height=2.5 * width), width / 4), card.top)
        for card in columns
    ]

    def depths(pitch: float) -> list[int]:
        return [edges.rows(top, pitch, 1 + pitch / 16) for edges, top in column_edges]

    least, most = (0.55 * near, 1.45 * near) if near else (0.1 * width, 0.6 * width)
    pitches = np.arange(least, most, 0.004 * width)
    totals = np.array([sum(depths(pitch)) for pitch in pitches.tolist()])
    fitting = pitches[totals >= totals.max()][:8].tolist()
    # A frame just inside each card's edge lets a longer pitch fit too, but only the true one lays
    # edge on edge and frame on frame.
    counts = depths(float(np.median(fitting)))
    rough = max(
        fitting,
        key=lambda pitch: sum(
            edges.repetition(top + pitch, (depth - 2) * pitch, width / 12)
            for (edges, top), depth in zip(column_edges, counts, strict=True)
            if depth > 2
        ),
    )
    # The first card's edge meets the table and the others' meet paper, so it is left out.
    spans = [
        (edges.middle(top + (depth - 1) * rough, play) - edges.middle(top + rough, play), depth - 2)
        for (edges, top), depth in zip(column_edges, depths(rough), strict=True)
        for play in [1.5 + rough / 8]
        if depth > 2
    ]
    count = sum(n for _, n in spans)
    return sum(length for length, _ in spans) / count if count >= LEAST_SPANS else None
