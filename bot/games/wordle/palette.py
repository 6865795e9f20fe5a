"""What the colours of marked tiles mean, in a user's profile and in the shipped skins."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, permutations

from bot.games.wordle.rows import Shades
from bot.games.wordle.skins import ABSENT, MARKS, SHIPPED
from calibration import colours, tints
from calibration.colours import SAME_COLOUR
from calibration.skin import Colour, Skin
from solver.wordle import Clue, rules_explaining

Key = Mapping[Colour, str]
"""One way to read a palette: a different mark for each colour."""

SLATE = (190, 290)
"""The hues towards which pages tint their greys. A grey of any other is a faded colour."""


def distinct(shades: Shades) -> list[Colour]:
    """Each colour once, in reading order."""
    return list(dict.fromkeys(chain(*shades)))


def all_keys(shades: Shades) -> list[Key]:
    seen = distinct(shades)
    return [dict(zip(seen, order, strict=True)) for order in permutations(MARKS, len(seen))]


def clues(words: Sequence[str], shades: Shades, key: Key) -> tuple[Clue, ...]:
    rows = zip(words, shades, strict=True)
    return tuple(Clue(word, "".join(key[colour] for colour in row)) for word, row in rows)


def is_possible(rows: Sequence[Clue]) -> bool:
    """Whether any letters, a word or not, would have earned these marks."""
    return not any(clue.is_win for clue in rows[:-1]) and bool(rules_explaining(rows))


@lru_cache(maxsize=8)
def known_key(
    words: tuple[str, ...], shades: Shades, neutrals: tuple[Colour, ...], profile: Skin
) -> Key | None:
    """The mark of each colour on a board, or None if they are no known palette under any tint."""
    seen = distinct(shades)
    if (as_learnt := _key(seen, tints.NONE, profile, None)) is not None:
        return as_learnt
    keys = [key for tint in tints.likeliest(neutrals) for key in _plain_key(seen, tint, profile)]
    if not keys or all(key == keys[0] for key in keys):
        return keys[0] if keys else None
    # A tinted grey can pass for green, where nothing else on the page shows the tint.
    return next((key for key in keys if is_possible(clues(words, shades, key))), keys[0])


def with_colours(known: Mapping[str, Sequence[Colour]], learnt: Mapping[str, Colour]) -> dict[str, list[Colour]]:
    """The new colours, and those of the old that could not be taken for any of them."""

    def is_distinct(colour: Colour) -> bool:
        return all(colours.distance(colour, new) > SAME_COLOUR for new in learnt.values())

    merged = {label: list(filter(is_distinct, swatches)) for label, swatches in known.items()}
    for label, colour in learnt.items():
        merged.setdefault(label, []).insert(0, colour)
    return {label: swatches for label, swatches in merged.items() if swatches}


def _plain_key(seen: Sequence[Colour], tint: tints.Tint, profile: Skin) -> Iterator[Key]:
    """The key that the shipped skins give, unless they disagree. One must explain every colour."""
    keys = [key for skin in SHIPPED if (key := _key(seen, tint, profile, skin)) is not None]
    if keys and keys[0] == keys[-1]:
        yield keys[0]


def _key(seen: Sequence[Colour], tint: tints.Tint, profile: Skin, shipped: Skin | None) -> Key | None:
    key = {}
    for colour in seen:
        true = tint.undo(colour)
        if mark := _learnt_mark(true, profile) or (shipped and _plain_mark(true, shipped)):
            key[colour] = mark
    return key if len(set(key.values())) == len(seen) else None


def _learnt_mark(colour: Colour, profile: Skin) -> str | None:
    """A learnt colour wins a clash, but does not capture a shipped one that is merely near it."""
    distance, mark = _nearest(colour, profile)
    to_shipped = 0 if _is_grey(colour) else min(_nearest(colour, skin)[0] for skin in SHIPPED)
    return mark if distance <= SAME_COLOUR + min(to_shipped, SAME_COLOUR) else None


def _nearest(colour: Colour, skin: Skin) -> tuple[float, str | None]:
    swatches = [(swatch, mark) for mark in MARKS for swatch in skin.colours.get(mark, ())]
    distances = [(colours.distance(colour, swatch), mark) for swatch, mark in swatches]
    return min(distances, default=(float("inf"), None))


def _plain_mark(colour: Colour, shipped: Skin) -> str | None:
    if colours.is_grey(colour):
        return ABSENT if _is_grey(colour) else None
    for mark, swatches in shipped.colours.items():
        if min(map(colours.hue, swatches)) <= colours.hue(colour) <= max(map(colours.hue, swatches)):
            return mark
    return None


def _is_grey(colour: Colour) -> bool:
    is_slate = colours.is_grey(colour) and SLATE[0] <= colours.hue(colour) <= SLATE[1]
    return is_slate or colours.chroma(colour) <= colours.GREY_CHROMA / 2
