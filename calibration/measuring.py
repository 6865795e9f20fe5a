"""Measures the columns of a fresh deal in art that was never seen. Board units are its pixels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import edges, outlines
from calibration.hints import RANK_BELOW, RANK_FIRST, RANK_LAST, RANKS
from calibration.skin import Skin
from calibration.table import GLYPH, GRAIN, PAPER, SIGN, TABLE, CardTable, Layout, card_places
from templates.cards import glyphs_for
from templates.cards.corners import Floats
from templates.colours import Colour, typical
from templates.geometry import Box, Placement, Point, bounds, crop
from templates.pixels import Pixels, to_grey

CARD_SHAPES = (1.0, 2.6)
"""The least and most height of a card, in widths."""
USUAL_SHAPE = 1.4
GLYPH_MARGIN = 0.14
"""Strips of bare paper to keep round a glyph. Marks nearer than this belong to it."""
MOST_CARDS = 0.5
"""Nearly every card has a rank, while the pips beside it differ."""
CLICK_PLAY = 8
"""Pixels by which a click may miss the middle of a rank."""


def drafts(image: Pixels, table: CardTable, points: Mapping[str, Point]) -> Iterator[Skin]:
    """A skin for each set of columns in sight, with general glyphs and as yet no inks or slots."""
    grey = to_grey(image)
    tried: list[Box] = []
    for row in chain([_pointed_row(grey, points, table.columns)], outlines.rows_of_piles(grey)):
        columns = _columns(grey, row, table.columns)
        if not columns or any(np.allclose(columns[0][:3], old[:3], atol=1) for old in tried):
            continue
        tried.append(columns[0])
        # The second card's rank lies about a strip and a half below the first card's top.
        near = (points[RANK_BELOW].y - columns[0].top) / 1.5 if RANK_BELOW in points else None
        if (near is not None and near <= 0) or not (pitch := edges.row_pitch(grey, columns, near)):
            continue
        cards = _cards(grey, columns, pitch)
        first, step = cards[0], columns[1].left - columns[0].left
        gap = Box(first.right, first.top, step - first.width, first.height).part(0.3, 0, 0.7, 1)
        gaps = [gap.moved(n * step, 0) for n in range(table.columns - 1)]
        colours = {
            PAPER: [typical([_colour(image, card._replace(height=pitch)) for card in cards])],
            **_cloth(np.vstack([crop(image, each).reshape(-1, 3) for each in gaps])),
        }
        across = [(at.x - first.left) % step for name, at in points.items() if name in RANKS]
        for windows in _glyph_windows(grey, cards, pitch, across):
            places = card_places(first, table.columns, step, pitch, windows[GLYPH])
            places |= {name: box.moved(first.left, first.top) for name, box in windows.items()}
            glyphs = glyphs_for(table.spellings)
            draft = Skin(table.game, glyphs, colours, Placement(0, 0, 1, 1), places)
            if agrees_with(draft, points):
                yield draft


def agrees_with(skin: Skin, points: Mapping[str, Point]) -> bool:
    """Whether each rank that is pointed at lies where the skin has it."""
    assert skin.placement
    layout = Layout(skin.places)
    cards = {RANK_FIRST: (0, 0), RANK_LAST: (layout.columns - 1, 0), RANK_BELOW: (0, 1)}
    return all(
        skin.placement.box(layout.glyph(layout.card(*cards[name]))).grown(CLICK_PLAY).contains(at)
        for name, at in points.items()
        if name in cards
    )


def _pointed_row(grey: Pixels, points: Mapping[str, Point], count: int) -> list[Box]:
    """Rough boxes for the columns, from the upright edges that repeat beside the ranks given."""
    first, last = points.get(RANK_FIRST), points.get(RANK_LAST)
    if not (known := first or last):
        return []
    if first and last:
        spans = last.x - first.x + np.arange(-2 * CLICK_PLAY, 2 * CLICK_PLAY, 0.5)
    else:
        spans = np.arange(0, grey.shape[1] - known.x if first else known.x)
    steps = spans[spans > outlines.LEAST_SIDE * (count - 1)] / (count - 1)
    band = crop(grey, bounds(grey)._replace(top=known.y, height=outlines.LEAST_SIDE))
    if not steps.size or len(band) < outlines.LEAST_SIDE:
        return []
    upright = _lines(band.T)
    places = np.arange(count) - (0 if first else count - 1)

    def repeated(step: float) -> NDArray[np.float64]:
        """How strong an edge most columns have, from a step before the rank to a step after."""
        xs = known.x + places[:, None] * step + np.arange(-int(step), int(step))
        return np.asarray(np.percentile(upright.take(xs.round().astype(int), mode="clip"), 25, 0))

    step = max(steps.tolist(), key=lambda step: np.square(repeated(step)).sum())
    if not (sides := _clear_run(repeated(step), int(step))):
        return []
    left, width = known.x - int(step) + sides[0], sides[1] - sides[0]
    row = [Box(left + n * step, known.y - step / 2, width, step) for n in places.tolist()]
    # The strip round a rank is the same in every column, so it is found in all of them at once.
    strips = [crop(grey, edges.straight_part(box)) for box in row]
    ends = _clear_run(_lines(np.hstack(strips)), int(min(known.y, step / 2)), widest=False)
    return [box._replace(top=max(int(box.top), 0) + ends[0]) for box in row] if ends else []


def _lines(picture: Pixels) -> NDArray[np.float64]:
    """For each row, the step in brightness that holds along most of it, as a glyph's do not."""
    steps = cv2.absdiff(picture[2:], picture[:-2])
    return np.pad(np.percentile(steps, 35, axis=1), 1)


def _clear_run(lines: NDArray[np.float64], at: int, *, widest: bool = True) -> list[int]:
    """The two edges that a click lies between. One beside a wide run was meant for that."""
    found = np.flatnonzero(lines >= max(edges.LEAST_STEP, 0.15 * lines.max())).tolist()
    play = CLICK_PLAY * widest
    runs = [[a, b + 1] for a, b in pairwise(found) if a - play <= at <= b + play]
    return max(runs, key=lambda run: run[1] - run[0], default=[])


def _columns(grey: Pixels, row: Sequence[Box], count: int) -> list[Box]:
    """The first card of each column, true in all but height. A pointer may hide one's side."""
    middles = np.array([box.centre.x for box in row])
    for first, last in combinations(row, 2):
        due = np.linspace(first.centre.x, last.centre.x, count)
        gap = due[1] - due[0] - first.width
        found = (np.abs(due[:, None] - middles).min(axis=1) <= 3).sum()
        if found < count - 1 or not 0 < gap < first.width:
            continue
        rough = [first.moved(x - due[0], 0) for x in due.tolist()]
        play = max(3.0, min(gap / 2, first.width / 14))
        sides = [edges.sides(grey, box, play) for box in rough]
        tops = [top for box in rough if (top := edges.head(grey, box, 2 + box.width / 12))]
        if tops and all(sides):
            left, right = np.array(sides).T
            width, top = float(np.median(right - left)), float(np.median(tops))
            step, start = np.polyfit(range(count), (left + right - width) / 2, 1).tolist()
            return [Box(start + n * step, top, width, width) for n in range(count)]
    return []


def _cards(grey: Pixels, columns: Sequence[Box], pitch: float) -> list[Box]:
    """Every card, at the height where most of the columns' last cards have their foot."""
    width, play = columns[0].width, 1 + edges.PLAY * pitch
    column_edges = [
        edges.Edges(grey, edges.straight_part(card)._replace(height=6 * width), pitch)
        for card in columns
    ]
    top = columns[0].top
    depths = [column.rows(top, pitch, play) for column in column_edges]
    heights = np.arange(*np.multiply(CARD_SHAPES, width))
    feet = np.array(
        [
            sum(
                column.near(top + (n - 1) * pitch + h, 0.5)
                for column, n in zip(column_edges, depths, strict=True)
            )
            for h in heights.tolist()
        ]
    )
    agreed = heights[2 * feet > len(columns)]
    # The first such line may be a frame just inside the card's edge.
    height = (
        agreed[agreed <= agreed[0] + width / 10].max() - 1 if agreed.size else USUAL_SHAPE * width
    )
    return [
        Box(card.left, top + row * pitch, width, float(height))
        for card, depth in zip(columns, depths, strict=True)
        for row in range(depth)
    ]


def _glyph_windows(
    grey: Pixels, cards: Sequence[Box], pitch: float, across: Sequence[float]
) -> Iterator[dict[str, Box]]:
    """Where the strips differ from card to card: the first such place, its core, then the others.

    `across` is how far from a card's left side each rank was pointed at.
    """
    size = round(cards[0].width), round(pitch)
    centres = [(card.left + (size[0] - 1) / 2, card.top + (size[1] - 1) / 2) for card in cards]
    each = np.array([cv2.getRectSubPix(grey, size, centre) for centre in centres])
    strips = np.sort(each, axis=0)
    varied = strips[-2].astype(int) - strips[1]
    paper = _clear_paper(np.median(strips, axis=0), varied.max() / 5)
    mask = np.zeros(varied.shape, np.uint8)
    crop(mask, paper.grown(-1))[:] = crop(varied, paper.grown(-1)) > varied.max() * 0.4
    if across:
        mask[:, np.abs(np.arange(size[0]) - np.mean(across)) > pitch / 2 + CLICK_PLAY / 2] = 0
    margin = GLYPH_MARGIN * pitch
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, int(margin) | 1), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined, connectivity=8)[2][1:]
    marks = sorted(Box(*mark[:4]) for mark in stats.tolist() if mark[3] >= pitch / 3)
    if across:
        marks.sort(key=lambda mark: abs(mark.centre.x - np.mean(across)))
    windows = [mark.grown(margin).within(paper) for mark in marks]
    if windows:
        yield {GLYPH: windows[0]}
        inked = (np.abs(each - np.median(each)) > varied.max() * 0.3) & (mask > 0)
        if (core := _common_part(inked, marks[0])) and core != marks[0]:
            yield {GLYPH: core.grown(min(margin, core.height / 4)).within(paper)}
    for window in windows[1:3]:
        yield {GLYPH: window, SIGN: windows[0]}


def _common_part(inked: NDArray[np.bool_], mark: Box) -> Box | None:
    """The part of a mark where most cards have ink, which leaves out the pips beside a rank."""
    left, top, width, height = map(int, mark)
    inked = inked[:, top : top + height, left : left + width]
    rows, columns = (np.flatnonzero(inked.any(axis).mean(axis=0) > MOST_CARDS) for axis in (2, 1))
    if not (rows.size and columns.size):
        return None
    rows = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)[0]
    columns = max(np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1), key=len)
    return Box(left + int(columns[0]), top + int(rows[0]), len(columns), len(rows))


def _clear_paper(strip: NDArray[np.float64], step: float) -> Box:
    """The part of a typical strip inside the card's own edges and the next card's."""
    edged = np.abs(strip - np.median(strip)) > step
    insets = []
    for lines in (edged.mean(axis=0) > 0.75, edged.mean(axis=1) > 0.75):
        quarter = len(strip) // 4
        for end in (lines[:quarter], lines[::-1][:quarter]):
            insets.append(int(np.flatnonzero(end).max(initial=0)) + 1)
    left, right, top, bottom = insets
    return Box(left, top, strip.shape[1] - left - right, len(strip) - top - bottom)


def _cloth(pixels: Pixels) -> dict[str, list[Colour]]:
    samples = pixels.astype(np.float32)
    table = np.median(samples, axis=0)
    by_gap = samples[np.argsort(np.abs(samples - table).max(axis=1))]
    return {TABLE: [typical(table)], GRAIN: [typical(by_gap[-len(by_gap) // 300 :])]}


def _colour(image: Pixels, box: Box) -> Floats:
    return np.asarray(np.median(crop(image, box), axis=(0, 1)), np.float32)
