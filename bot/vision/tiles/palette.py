"""What the colours of marked tiles mean, in a user's profile and in the shipped skins."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain, permutations, product
from typing import TypeVar

import numpy as np

from calibration import tints
from calibration.skin import Skin
from solver.wordle import Clue, rules_explaining
from templates import colours
from templates.colours import SAME_COLOUR, Colour

GAME = "wordle"
RIGHT, ELSEWHERE, ABSENT = MARKS = ("G", "Y", "B")
MEANINGS = {RIGHT: "right place", ELSEWHERE: "elsewhere", ABSENT: "absent"}
BLANK = "blank"
"""In a profile, the label of an unmarked tile's colour."""
REPEATS = "repeats"
"""In a profile's habits, the rule by which the site marks repeated letters."""

GREY, DARK_GREY, SLATE_GREY = (122, 124, 126), (58, 58, 60), (148, 163, 184)
GREENS = ((106, 170, 100), (83, 141, 78), (34, 197, 94), (16, 185, 130), (76, 175, 80), (0, 140, 0))
YELLOWS = (
    (201, 180, 88),
    (181, 159, 59),
    (234, 179, 8),
    (245, 158, 11),
    (250, 215, 40),
    (255, 255, 0),
)
ORANGES = ((245, 121, 58), (249, 115, 22), (245, 158, 11), (255, 176, 0))
BLUES = ((133, 192, 249), (6, 182, 212), (100, 143, 255))
"""The marks that need no calibration, each with the New York Times's first. Amber is "elsewhere"
beside green and "right place" beside blue, so alone it is neither."""
PALETTES = (
    *product(GREENS, YELLOWS, [GREY]),
    *product(ORANGES, BLUES, [GREY]),
    *product(GREENS[2:3], YELLOWS[2:4], [SLATE_GREY]),
    # The original's four themes are met far more often than any other, so each is listed again.
    *[(GREENS[0], YELLOWS[0], GREY), (GREENS[1], YELLOWS[1], DARK_GREY)] * 12,
    *product(ORANGES[:1], BLUES[:1], [GREY, DARK_GREY] * 6),
)
"""In the order of `MARKS`."""
SHIPPED = Skin(GAME, colours={RIGHT: GREENS + ORANGES, ELSEWHERE: YELLOWS + BLUES})
ORIGINAL = Skin(GAME, colours={RIGHT: GREENS[:2] + ORANGES[:1], ELSEWHERE: YELLOWS[:2] + BLUES[:1]})
RIGHT_HUES = ((10, 28), (78, 180))
"""Degrees. No shipped palette has another mark in this orange or in this green."""
ODDS = 50
"""A legend stands only if it is this many times as likely as all the others together."""
ODDS_ALONE = {ABSENT: 250, RIGHT: 5000, ELSEWHERE: 5000}
"""The same for a board of one colour, which gives little to go on, and may claim a win."""
RARER = {"Y": 4, "GY": 4, "YG": 4}
"""Boards with no grey tile are this many times rarer than others."""
UNKNOWN_SHARES = {1: 0.03, 2: 0.002, 3: 0.002}
"""By the number of colours, the boards whose palette is like none that we know. One row of some
green or orange may well be a row of misses."""


ShadeT = TypeVar("ShadeT")
Pattern = tuple[tuple[int, ...], ...]
"""Which colour each marked tile has, by row. Colours are numbered as they first appear."""
ColourLegend = str
"""One way to read a palette: the mark of each colour, in that order."""
Swatches = Mapping[str, Sequence[Colour]]

SLATE = (190, 290)
"""The hues towards which pages tint their greys. A grey of any other is a faded colour."""


def numbered(rows: Sequence[Sequence[ShadeT]]) -> tuple[tuple[ShadeT, ...], Pattern]:
    """Each shade once, and the pattern that they make.

    >>> numbered(["BBY", "GYB"])
    (('B', 'Y', 'G'), ((0, 0, 1), (2, 1, 0)))
    """
    shades = tuple(dict.fromkeys(chain(*rows)))
    return shades, tuple(tuple(map(shades.index, row)) for row in rows)


def all_legends(pattern: Pattern) -> list[ColourLegend]:
    return ["".join(order) for order in permutations(MARKS, len({*chain(*pattern)}))]


def clues(words: Sequence[str], pattern: Pattern, legend: ColourLegend) -> tuple[Clue, ...]:
    rows = zip(words, pattern, strict=True)
    return tuple(Clue(word, "".join(legend[shade] for shade in row)) for word, row in rows)


def is_possible(rows: Sequence[Clue]) -> bool:
    """Whether any letters, a word or not, would have earned these marks."""
    return not any(clue.is_win for clue in rows[:-1]) and bool(rules_explaining(rows))


@lru_cache(maxsize=8)
def known_legend(
    seen: tuple[Colour, ...],
    ground: tuple[Colour, ...],
    ink: Colour | None,
    profile: Skin,
) -> ColourLegend | None:
    """The marks of the colours seen, if one tint explains the whole page so, and in no other way.

    `ground` is the page and its outlines, and `ink` the white of the letters.
    """
    as_learnt = "".join(filter(None, (learnt_mark(colour, profile) for colour in seen)))
    if len(set(as_learnt)) == len(seen):
        return as_learnt
    if len(seen) > len(MARKS) or tints.has_lost_a_channel([*ground, *filter(None, [ink])]):
        return None
    page = tints.SeenColours(seen, ground, ink)
    palettes = [dict(zip(MARKS, each, strict=True)) for each in PALETTES]
    if learnt := {mark: known[0] for mark in MARKS if (known := profile.colours.get(mark))}:
        palettes += [each | learnt for each in palettes]
    evidence: dict[ColourLegend | None, float] = {}
    for legend in map("".join, permutations(MARKS, len(seen))):
        grey = legend.index(ABSENT) if ABSENT in legend else None
        shown = Counter(tuple(palette[mark] for mark in legend) for palette in palettes)
        each = page.evidence([*shown], grey) + np.log([*shown.values()])
        evidence[legend] = np.logaddexp.reduce(each) - math.log(
            len(palettes) * RARER.get(legend, 1)
        )
    greys = [None, *range(len(seen))] if len(seen) > 1 else [None]
    unknown = [page.evidence_for_any_colours(grey) for grey in greys]
    evidence[None] = np.logaddexp.reduce(unknown) + math.log(UNKNOWN_SHARES[len(seen)])
    best = max(evidence, key=evidence.__getitem__)
    lead = evidence.pop(best) - np.logaddexp.reduce([*evidence.values()])
    return best if lead >= math.log(ODDS_ALONE.get(best or "", ODDS)) else None


def is_exact(seen: Sequence[Colour], legend: ColourLegend, profile: Skin) -> bool:
    """Whether each colour is a known one as it stands, so that no tint had to be guessed."""

    def is_known(colour: Colour, mark: str) -> bool:
        if mark == ABSENT and not learnt_mark(colour, profile):
            return _is_grey(colour)
        nearest = (_nearest(colour, skin) for skin in (profile, ORIGINAL))
        return any(found == mark and distance <= SAME_COLOUR for distance, found in nearest)

    return all(map(is_known, seen, legend))


def looks_right(colour: Colour, profile: Skin) -> bool:
    """Whether a colour means "right place" by its hue alone, which a dialog's veil leaves."""
    if _is_grey(colour):
        return False
    hues = {
        mark: min(abs(colours.hue(colour) - colours.hue(swatch)) for swatch in swatches)
        for mark, swatches in profile.colours.items()
        if mark in MARKS and swatches and not colours.is_grey(swatches[0])
    }
    learnt = {mark for mark, gap in hues.items() if gap <= 2 * SAME_COLOUR}
    is_usual = any(low <= colours.hue(colour) <= high for low, high in RIGHT_HUES)
    return learnt == {RIGHT} if learnt else is_usual


def with_colours(known: Swatches, learnt: Mapping[str, Colour]) -> Swatches:
    """The new colours, and those of the old that could not be taken for any of them."""

    def is_distinct(colour: Colour) -> bool:
        return all(colours.distance(colour, new) > SAME_COLOUR for new in learnt.values())

    merged = {label: list(filter(is_distinct, swatches)) for label, swatches in known.items()}
    for label, colour in learnt.items():
        merged.setdefault(label, []).insert(0, colour)
    return {label: swatches for label, swatches in merged.items() if swatches}


def familiarity(seen: Collection[Colour], profile: Skin) -> tuple[bool, int]:
    """Whether a page in these colours has a profile's blank tiles, and how many of its marks."""
    marks = {mark for colour in seen if (mark := learnt_mark(colour, profile))}
    return any(distance_to_blank(colour, profile) <= SAME_COLOUR for colour in seen), len(marks)


def distance_to_blank(colour: Colour, profile: Skin) -> float:
    blanks = profile.colours.get(BLANK, ())
    return min((colours.distance(colour, blank) for blank in blanks), default=math.inf)


def learnt_mark(colour: Colour, profile: Skin) -> str | None:
    """A learnt colour wins a clash, but does not capture a shipped one that is merely near it."""
    distance, mark = _nearest(colour, profile)
    to_shipped = 0 if _is_grey(colour) else _nearest(colour, SHIPPED)[0]
    return mark if distance <= SAME_COLOUR + min(to_shipped, SAME_COLOUR) else None


def _nearest(colour: Colour, skin: Skin) -> tuple[float, str | None]:
    swatches = [(swatch, mark) for mark in MARKS for swatch in skin.colours.get(mark, ())]
    distances = [(colours.distance(colour, swatch), mark) for swatch, mark in swatches]
    return min(distances, default=(math.inf, None))


def _is_grey(colour: Colour) -> bool:
    return _is_slate(colour) or colours.chroma(colour) <= colours.GREY_CHROMA / 2


def _is_slate(colour: Colour) -> bool:
    return colours.is_grey(colour) and SLATE[0] <= colours.hue(colour) <= SLATE[1]
