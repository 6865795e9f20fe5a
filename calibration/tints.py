"""How well a palette explains the colours on a page, once the screen's tint is allowed for.

One tint must explain everything at once: the page, the outlines and the letters as greys, and each
tile as its colour in the palette. A tint changes each of red, green and blue by a smooth curve.
Tints and the differences between sites are taken to be normally distributed, so the sum over all
of them has a closed form. All sizes are standard deviations, in levels from 0 to 255.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from templates.colours import Colour

Floats = NDArray[np.float64]


class Tint(NamedTuple):
    """A kind of tint: how often it is met, and how far each part of it may move a channel."""

    share: float
    offset: float
    gain: float
    curve: float
    moves: tuple[int, int, int] | None = None
    """The channels that it moves, all alike. None if it moves each on its own."""
    clipped: tuple[int, ...] = ()
    """The channels in which 0 and 255 may have been cut off, and so hide the tint."""
    cut_off: tuple[float, float] = (0, 0)
    """How far it may yet have moved such a level, up to 255 and down to 0."""


class Site(NamedTuple):
    """How far a site's colours may be from the palette's."""

    share: float
    marks: float
    greys: float
    slate: float
    """How far its greys may lean to blue."""
    lightness: tuple[float, float]
    """Of its coloured tiles, and of its grey ones."""
    page: float = 0
    """For the page and its outlines, which may have a colour of their own."""
    bleed: float = 0
    """For letters, which JPEG gives some of their tile's colour."""
    hides_outlines: bool = False
    """JPEG gives a thin line the page's hue, and then it says nothing about the tint."""


ANY_GREY = 70
CLIPPINGS = ((), (0,), (1,), (2,), (0, 1, 2))
TINTS = (
    Tint(0.5, 0.5, 0.5, 0.5),
    Tint(0.1, 6, 6, 6),
    Tint(0.1, 15, 30, 20, (1, 1, 1), (0, 1, 2), (1, 12)),
    *(
        Tint(0.02, 35, 1, 1, moves, clipped, (1, 12))
        for channel, moves in enumerate(((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        for clipped in ((), (channel,))
    ),
    Tint(0.05, 2, 30, 2),
    Tint(0.05, 2, 2, 25),
    *(Tint(0.015, 30, 1, 1, None, channels, (1, 12)) for channels in CLIPPINGS),
    *(Tint(0.01, 25, 25, 20, None, channels, (20, 20)) for channels in CLIPPINGS),
    Tint(0.01, 35, 35, 50),
)
SITES = (
    Site(0.6, 3, 1, 3, (5, 5)),
    Site(0.15, 4, 2, 3, (6, 6), bleed=15, hides_outlines=True),
    Site(0.23, 12, 2, 12, (25, ANY_GREY), bleed=3),
    Site(0.02, 12, 4, 10, (25, ANY_GREY), page=30),
)
VIVIDNESS = {
    1.15: 0.1,
    1.0: 0.6,
    0.8: 0.15,
    0.6: 0.06,
    0.45: 0.02,
    0.3: 0.01,
    0.2: 0.01,
    0.12: 0.01,
}
"""The share of their colour that tiles keep under a veil or on a dull screen, and how often."""
INVERTED_SHARE, NIGHT_LIGHT_SHARE = 0.05, 0.3
NOISE = 1.5
"""From compression."""
OUTLINE_HUE, IGNORED = 5, 1000
"""How near the page's hue JPEG leaves an outline; and a spread that allows any colour."""
NEARLY_WHITE, PARTLY_CUT = 245, 8
OFF_WHITE = 20
"""Levels. A white that is further than this from grey may be under a night light."""
ANY_COLOUR = 60
"""The spread of a palette that we do not know."""
LEAST_GAIN = 0.08
"""A channel that is dimmed any further has too few levels left to be restored."""
SLATE = np.array([-0.8, 0, 1.2])


class SeenColours:
    """The colours in one picture. Its methods give the logarithm of their probability."""

    def __init__(
        self, tiles: Sequence[Colour], ground: Sequence[Colour], ink: Colour | None
    ) -> None:
        self._tiles, self._ground = len(tiles), len(ground)
        seen = np.array([*tiles, *ground, *filter(None, [ink])], np.float64)
        self._count = len(seen)
        self._outline_hidden = _hidden_outline(*ground) if len(ground) > 1 else 0.0
        pairs = [*product(_undone(seen, self._tiles), TINTS)]
        self._levels = np.array([levels.ravel() for (levels, _, _), _ in pairs])
        self._tints = np.array([_tint(tint, seen, *undone[:2]) for undone, tint in pairs])
        self._weights = np.array([weight + math.log(tint.share) for (*_, weight), tint in pairs])

    def evidence(self, palettes: Sequence[Sequence[Colour]], grey: int | None) -> Floats:
        """For each palette, which has a colour for each tile. Tile `grey` is the grey one."""
        colours = np.array(palettes, np.float64)
        level = colours.mean(axis=2, keepdims=True)
        vividness = np.array([*VIVIDNESS])[:, None, None, None]
        means = (level + vividness * (colours - level)).reshape(-1, self._tiles, 3)
        each = self._evidence(means, grey).reshape(len(VIVIDNESS), -1)
        return np.asarray(np.logaddexp.reduce(each + np.log([*VIVIDNESS.values()])[:, None]))

    def evidence_for_any_colours(self, grey: int | None) -> float:
        """For a palette that we do not know."""
        return float(self._evidence(np.full((1, self._tiles, 3), 128.0), grey, ANY_COLOUR)[0])

    def _evidence(self, tiles: Floats, grey: int | None, spread: float = 0.0) -> Floats:
        greys = np.full((len(tiles), 3 * (self._count - self._tiles)), 128.0)
        misses = self._levels[:, None] - np.hstack([tiles.reshape(len(tiles), -1), greys])
        terms = []
        for site in SITES:
            covariance = self._tints + self._differences(site, grey, spread)
            distances = (misses @ np.linalg.inv(covariance) * misses).sum(axis=2)
            weights = self._weights + math.log(site.share) - np.linalg.slogdet(covariance)[1] / 2
            weights += site.hides_outlines * self._outline_hidden
            terms.append(weights[:, None] - distances / 2)
        return np.asarray(np.logaddexp.reduce(np.vstack(terms)))

    def _differences(self, site: Site, grey: int | None, spread: float) -> Floats:
        """The covariance of one site's true colours."""
        every, each = np.ones((3, 3)), np.eye(3)
        mark = (spread or site.lightness[0]) ** 2 * every + (spread or site.marks) ** 2 * each
        plain = ANY_GREY**2 * every + site.greys**2 * each
        slate = site.greys**2 * each + site.slate**2 * np.outer(SLATE, SLATE)
        absent = slate + (spread or site.lightness[1]) ** 2 * every
        blocks = [absent if tile == grey else mark for tile in range(self._tiles)]
        page, bleed = slate + ANY_GREY**2 * every + site.page**2 * each, site.bleed**2 * each
        outline = page + site.hides_outlines * IGNORED**2 * each
        blocks += [*(page, outline)[: self._ground], plain + bleed]
        covariance = np.zeros((3 * self._count,) * 2)
        for start, block in zip(range(0, len(covariance), 3), blocks, strict=False):
            covariance[start : start + 3, start : start + 3] = block
        return covariance


def has_lost_a_channel(greys: Sequence[Colour]) -> bool:
    """Whether even the lightest of them lacks one, as under a night light that leaves no blue."""
    white = max(greys, key=sum)
    return max(white) > 128 and min(white) <= LEAST_GAIN * max(white)


def _hidden_outline(page: Colour, outline: Colour) -> float:
    """The log weight of an outline that has the page's hue, over that of one that is ignored."""
    step = np.subtract(outline, page)
    off_hue = float(np.sum((step - step.mean()) ** 2)) / OUTLINE_HUE**2
    return math.log(IGNORED**3 / (OUTLINE_HUE**2 * math.sqrt(3) * ANY_GREY)) - off_hue / 2


def _undone(seen: Floats, tiles: int) -> Iterator[tuple[Floats, Floats, float]]:
    """The changes too large to be a smooth tint, each undone: its levels, gains and log weight."""
    yield seen, np.ones(3), 0.0
    yield 255 - seen, np.ones(3), math.log(INVERTED_SHARE)
    white = max(seen[tiles:], key=sum)
    if white.min() > LEAST_GAIN * white.max() and np.ptp(white) > OFF_WHITE:
        gains = white.max() / white
        # The gains were taken from this white, so its being grey is no evidence for them.
        is_warm = white[0] >= white[1] >= white[2]
        fitted = 2 * math.log(NOISE / (OFF_WHITE if is_warm else 2 * ANY_COLOUR))
        stretch = (len(seen) - 1) * np.log(gains).sum()
        yield seen * gains, gains, math.log(NIGHT_LIGHT_SHARE) + fitted + stretch


def _tint(tint: Tint, seen: Floats, levels: Floats, gains: Floats) -> Floats:
    """The covariance that a kind of tint gives the levels, which are in rows of three channels."""
    share = (levels / 255).clip(0, 1).ravel()
    parts = [
        np.full_like(share, tint.offset),
        tint.gain * share,
        tint.curve * 4 * share * (1 - share),
    ]
    channel = np.tile(np.arange(3), len(seen))
    levels_seen = seen.ravel()
    is_cut = np.isin(channel, tint.clipped) & (np.abs(levels_seen - 127.5) > 126)
    # A level that was cut off at 255 in a colour short of white has been moved most of the way.
    has_moved = is_cut & (levels_seen > 127.5) & (np.median(seen, axis=1).repeat(3) < NEARLY_WHITE)
    cut_off = np.where(has_moved, PARTLY_CUT, np.where(levels_seen > 127.5, *tint.cut_off))
    scatter = (NOISE * gains[channel]) ** 2 + is_cut * cut_off**2
    shown = [part * (has_moved | ~is_cut) for part in parts]
    moved = sum(np.outer(part, part) for part in shown)
    together = np.eye(3) if tint.moves is None else np.outer(tint.moves, tint.moves)
    moved *= together[np.ix_(channel, channel)]
    return np.asarray(moved + np.diag(scatter))
