"""Work out what an unknown palette means from the clues painted in it."""

from collections.abc import Callable, Sequence
from itertools import permutations, product

from bot.games.wordle.layout import COLUMNS
from bot.games.wordle.palette import ABSENT, MARKS, RIGHT
from calibration import colours
from calibration.skin import Colour
from solver.wordle import marks

Key = dict[Colour, str]
"""One way to read a palette: a different mark for each colour."""
Shades = Sequence[Sequence[Colour]]

UNGUESSED = "_"  # Stands for every letter that no clue has found.


def all_keys(seen: Sequence[Colour]) -> list[Key]:
    return [dict(zip(seen, order, strict=True)) for order in permutations(MARKS, len(seen))]


def _prefer(keys: list[Key], test: Callable[[Key], bool]) -> list[Key]:
    """The keys that pass a test. If none does, the test says nothing about this picture."""
    return [key for key in keys if test(key)] or keys


def deduce(
    keys: list[Key], words: Sequence[str], shades: Shades, familiar: Key | None
) -> list[Key]:
    """Narrow the keys by what the picture tells, then to that of a known palette if it fits."""
    greys = [colour for colour in keys[0] if colours.is_grey(colour)]
    keys = _prefer(keys, lambda key: any(key[grey] == ABSENT for grey in greys))
    keys = _prefer(keys, lambda key: _is_possible(words, [_paint(row, key) for row in shades]))
    # In a picture of one colour, a row of misses looks just like a win.
    looks_won = len(set(shades[-1])) == 1 and len(keys[0]) > 1
    likely = _prefer(keys, lambda key: looks_won and key[shades[-1][0]] == RIGHT)
    if familiar is None or familiar not in keys:
        return likely
    # Five yellows are an anagram in a known palette, and a win in its reverse: leave that open.
    return [familiar] if familiar in likely else [*likely, familiar]


def _paint(row: Sequence[Colour], key: Key) -> str:
    return "".join(key[colour] for colour in row)


def _is_possible(words: Sequence[str], painted: Sequence[str]) -> bool:
    """Whether any five letters, a word or not, would have earned these marks."""
    if RIGHT * COLUMNS in painted[:-1]:
        return False
    clues = list(zip(words, painted, strict=True))
    found = {word[i] for word, row in clues for i in range(COLUMNS) if row[i] != ABSENT}
    if len(found) > COLUMNS:
        return False
    choices = [
        [
            letter
            for letter in (*found, UNGUESSED)
            if all((word[i] == letter) == (row[i] == RIGHT) for word, row in clues)
        ]
        for i in range(COLUMNS)
    ]
    secrets = map("".join, product(*choices))
    return any(all(marks(word, secret) == row for word, row in clues) for secret in secrets)
