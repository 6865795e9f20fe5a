"""What the colours of marked tiles mean, in a user's profile and in the shipped skins."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, permutations
from typing import TypeVar

from calibration import tints
from calibration.skin import Skin
from solver.wordle import Clue, rules_explaining
from templates import colours
from templates.colours import SAME_COLOUR, Colour

# The palettes that need no calibration.
#
# A shipped skin explains every hue between those of a mark's colours. The two skins overlap on
# purpose: amber is "elsewhere" beside green and "right place" beside blue, and alone it is neither.


GAME = "wordle"
RIGHT, ELSEWHERE, ABSENT = MARKS = ("G", "Y", "B")
MEANINGS = {RIGHT: "right place", ELSEWHERE: "elsewhere", ABSENT: "absent"}
BLANK = "blank"
"""In a profile, the label of an unmarked tile's colour."""
REPEATS = "repeats"
"""In a profile's habits, the rule by which the site marks repeated letters."""

GREEN_AND_YELLOW = Skin(
    GAME,
    colours={
        RIGHT: [(106, 170, 100), (83, 141, 78), (150, 200, 40), (20, 184, 176)],
        ELSEWHERE: [(201, 180, 88), (181, 159, 59), (245, 140, 11), (200, 220, 70)],
    },
)
ORANGE_AND_BLUE = Skin(
    GAME,
    colours={
        RIGHT: [(245, 121, 58), (245, 80, 58), (255, 184, 0)],
        ELSEWHERE: [(133, 192, 249), (133, 240, 222), (70, 60, 250)],
    },
)
SHIPPED = (GREEN_AND_YELLOW, ORANGE_AND_BLUE)


ShadeT = TypeVar("ShadeT")
Pattern = tuple[tuple[int, ...], ...]
"""Which colour each marked tile has, by row. Colours are numbered as they first appear."""
ColourLegend = str
"""One way to read a palette: the mark of each colour, in that order."""
Swatches = Mapping[str, Sequence[Colour]]

SLATE = (190, 290)
"""The hues towards which pages tint their greys. A grey of any other is a faded colour."""
DULLER = 2.5
"""A grey tile has at most one part in so many of the most vivid tile's chroma."""
LONE_GREY_CHROMA = 4
"""The most, where there is no other tile to compare with and the grey is not slate."""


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
    words: tuple[str, ...],
    pattern: Pattern,
    seen: tuple[Colour, ...],
    neutrals: tuple[Colour, ...],
    profile: Skin,
) -> ColourLegend | None:
    """The marks of the colours seen, or None if they are no known palette under any likely tint."""
    as_learnt = "".join(filter(None, (learnt_mark(colour, profile) for colour in seen)))
    if len(set(as_learnt)) == len(seen):
        return as_learnt
    untinted = ([tint.undo(colour) for colour in seen] for tint in tints.likeliest(neutrals))
    legends = list(
        dict.fromkeys(legend for each in untinted for legend in _plain_legend(each, profile))
    )
    # A tinted grey can pass for green, where nothing else on the page shows the tint.
    possible = (legend for legend in legends if is_possible(clues(words, pattern, legend)))
    return next(chain(possible, legends), None)


def is_exact(seen: Sequence[Colour], legend: ColourLegend, profile: Skin) -> bool:
    """Whether each colour is a known one as it stands, so that no tint had to be guessed."""

    def is_known(colour: Colour, mark: str) -> bool:
        if mark == ABSENT and not learnt_mark(colour, profile):
            return _is_grey(colour)
        nearest = (_nearest(colour, skin) for skin in (profile, *SHIPPED))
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
    return (learnt or {_mark_of_hue(colour, skin) for skin in SHIPPED} - {None}) == {RIGHT}


def with_colours(known: Swatches, learnt: Mapping[str, Colour]) -> Swatches:
    """The new colours, and those of the old that could not be taken for any of them."""

    def is_distinct(colour: Colour) -> bool:
        return all(colours.distance(colour, new) > SAME_COLOUR for new in learnt.values())

    merged = {label: list(filter(is_distinct, swatches)) for label, swatches in known.items()}
    for label, colour in learnt.items():
        merged.setdefault(label, []).insert(0, colour)
    return {label: swatches for label, swatches in merged.items() if swatches}


def _plain_legend(seen: Sequence[Colour], profile: Skin) -> Iterator[ColourLegend]:
    """The legend that the shipped skins agree on. One of them must explain every colour."""
    legends = {_legend(seen, profile, skin) for skin in SHIPPED} - {None}
    # One row of some green or orange may as well be a row of misses, so a win needs the real one.
    is_sure = legends != {RIGHT} or any(
        _nearest(seen[0], skin)[0] <= SAME_COLOUR for skin in (profile, *SHIPPED)
    )
    if len(legends) == 1 and is_sure:
        yield from filter(None, legends)


def _legend(seen: Sequence[Colour], profile: Skin, shipped: Skin) -> ColourLegend | None:
    marks = [learnt_mark(each, profile) or _plain_mark(each, shipped) for each in seen]
    legend = "".join(filter(None, marks))
    if len(set(legend)) != len(seen):
        return None
    # On a faded screen a colour can pass for grey, but it is then no duller than the others.
    grey = seen[legend.index(ABSENT)] if ABSENT in legend else None
    if grey is None or learnt_mark(grey, profile):
        return legend
    others = [colours.chroma(each) for each in seen if each != grey]
    if others:
        return legend if max(others) >= DULLER * colours.chroma(grey) else None
    return legend if _is_slate(grey) or colours.chroma(grey) <= LONE_GREY_CHROMA else None


def learnt_mark(colour: Colour, profile: Skin) -> str | None:
    """A learnt colour wins a clash, but does not capture a shipped one that is merely near it."""
    distance, mark = _nearest(colour, profile)
    to_shipped = 0 if _is_grey(colour) else min(_nearest(colour, skin)[0] for skin in SHIPPED)
    return mark if distance <= SAME_COLOUR + min(to_shipped, SAME_COLOUR) else None


def _nearest(colour: Colour, skin: Skin) -> tuple[float, str | None]:
    swatches = [(swatch, mark) for mark in MARKS for swatch in skin.colours.get(mark, ())]
    distances = [(colours.distance(colour, swatch), mark) for swatch, mark in swatches]
    return min(distances, default=(math.inf, None))


def _plain_mark(colour: Colour, shipped: Skin) -> str | None:
    if colours.is_grey(colour):
        return ABSENT if _is_grey(colour) else None
    return _mark_of_hue(colour, shipped)


def _mark_of_hue(colour: Colour, shipped: Skin) -> str | None:
    for mark, swatches in shipped.colours.items():
        hues = [colours.hue(swatch) for swatch in swatches]
        if min(hues) <= colours.hue(colour) <= max(hues):
            return mark
    return None


def _is_grey(colour: Colour) -> bool:
    return _is_slate(colour) or colours.chroma(colour) <= colours.GREY_CHROMA / 2


def _is_slate(colour: Colour) -> bool:
    return colours.is_grey(colour) and SLATE[0] <= colours.hue(colour) <= SLATE[1]
