"""Measures the columns of a fresh deal in art that was never seen. Board units are its pixels."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import edges, outlines
from calibration.colours import typical
from calibration.geometry import Box, Placement, crop
from calibration.layout import GLYPH, SIGN, card_places
from calibration.skin import Colour, Skin
from calibration.table import GRAIN, PAPER, TABLE, CardTable
from templates.cards import glyphs_for
from templates.cards.corners import Floats
from templates.pixels import Pixels, to_grey

CARD_SHAPES = (1.0, 2.6)
"""The least and most height of a card, in widths."""
USUAL_SHAPE = 1.4
GLYPH_MARGIN = 0.14
"""Strips of bare paper to keep round a glyph. Marks nearer than this belong to it."""


def drafts(image: Pixels, table: CardTable) -> Iterator[Skin]:
    """A skin for each set of columns in sight, with general glyphs and as yet no inks or slots."""
    grey = to_grey(image)
    tried: list[Box] = []
    for row in outlines.rows_of_piles(grey):
        columns = _columns(grey, row, table.columns)
        if not columns or any(np.allclose(columns[0][:3], old[:3], atol=1) for old in tried):
            continue
        tried.append(columns[0])
        if not (pitch := edges.row_pitch(grey, columns)):
            continue
        cards = _cards(grey, columns, pitch)
        first, step = cards[0], columns[1].left - columns[0].left
        gap = Box(first.right, first.top, step - first.width, first.height).part(0.3, 0, 0.7, 1)
        gaps = [gap.moved(n * step, 0) for n in range(table.columns - 1)]
        colours = {
            PAPER: [typical([_colour(image, card._replace(height=pitch)) for card in cards])],
            **_cloth(np.vstack([crop(image, each).reshape(-1, 3) for each in gaps])),
        }
        for windows in _glyph_windows(grey, cards, pitch):
            places = card_places(first, table.columns, step, pitch, windows[GLYPH])
            places |= {name: box.moved(first.left, first.top) for name, box in windows.items()}
            glyphs = glyphs_for(table.spellings)
            yield Skin(table.game, glyphs, colours, Placement(0, 0, 1, 1), places)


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


def _glyph_windows(grey: Pixels, cards: Sequence[Box], pitch: float) -> Iterator[dict[str, Box]]:
    """Where the strips differ from card to card: the first such place, then each further one."""
    size = round(cards[0].width), round(pitch)
    centres = [(card.left + (size[0] - 1) / 2, card.top + (size[1] - 1) / 2) for card in cards]
    strips = np.sort([cv2.getRectSubPix(grey, size, centre) for centre in centres], axis=0)
    varied = strips[-2].astype(int) - strips[1]
    paper = _clear_paper(np.median(strips, axis=0), varied.max() / 5)
    mask = np.zeros(varied.shape, np.uint8)
    crop(mask, paper.grown(-1))[:] = crop(varied, paper.grown(-1)) > varied.max() * 0.4
    margin = GLYPH_MARGIN * pitch
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, int(margin) | 1), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined, connectivity=8)[2][1:]
    marks = sorted(Box(*each[:4]) for each in stats.tolist() if each[3] >= pitch / 3)
    windows = [mark.grown(margin).within(paper) for mark in marks]
    if windows:
        yield {GLYPH: windows[0]}
    for window in windows[1:3]:
        yield {GLYPH: window, SIGN: windows[0]}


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
