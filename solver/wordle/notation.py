"""Boards and word lists as people type, paste and save them."""

import re
from collections.abc import Iterator
from statistics import mode

from solver.errors import BadInput, NotationError
from solver.wording import in_words
from solver.wordle.rules import USUAL_SIZE, Board, Clue, Repeats, Size, is_word

_SPELLINGS = {
    "B": "0bBxX-._\N{BLACK LARGE SQUARE}\N{WHITE LARGE SQUARE}",
    "Y": "1yY\N{LARGE YELLOW SQUARE}\N{LARGE BLUE SQUARE}",
    "G": "2gG\N{LARGE GREEN SQUARE}\N{LARGE ORANGE SQUARE}",
}
_MARK_OF = {sign: mark for mark, signs in _SPELLINGS.items() for sign in signs}

# A byte-order mark, a zero-width space and the variation selectors that follow pasted squares.
_INVISIBLE = re.compile("[\ufeff\u200b\ufe0e\ufe0f]")
_FIELD = re.compile(r"""[^\s=:,;"'\u2018\u2019\u201c\u201d]+""")
# An apostrophe inside a word belongs to it: "there's" is not "there".
_LISTED = re.compile(r"""[^\s,;"\u201c\u201d\[\]]+""")
_EXAMPLE = "crane=BYBBG"


def parse(
    text: str, length: int | None = None, rows: int | None = None, repeats: Repeats = Repeats.USUAL
) -> Board:
    """Read rows of `word=marks`, the marks as B/Y/G, as 0/1/2 or as coloured squares.

    A size that is not given is the usual one, unless the clues show otherwise. Past six clues,
    the game is taken to allow one more.

    >>> str(parse("MIAMI=00100, paths 12010"))
    'miami=BBYBB paths=YGBYB'
    >>> parse("planet=BBYBBG").size
    Size(length=6, rows=6)
    """
    fields = (field for _, line in split(text) for field in _FIELD.findall(line))
    clues = tuple(Clue(_word(field), _marks(field, next(fields, None))) for field in fields)
    if length is None:
        length = mode(len(clue.word) for clue in clues) if clues else USUAL_SIZE.length
    if rows is None:
        rows = len(clues) + 1 if len(clues) > USUAL_SIZE.rows else USUAL_SIZE.rows
    return Board(clues, Size(length, rows), repeats)


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds more than a `#` comment, with its number from 1."""
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), start=1):
        if content := line.partition("#")[0].strip():
            yield number, content


def parse_words(text: str, length: int = USUAL_SIZE.length) -> tuple[str, ...]:
    """The five-letter words of a list, in lower case, once each and in their order.

    >>> parse_words('the, "About", other  # by frequency')
    ('about', 'other')
    """
    entries = (entry for _, line in split(text) for entry in _LISTED.findall(line))
    spelt = (entry.strip("'\u2018\u2019").lower() for entry in entries)
    if words := tuple(dict.fromkeys(w for w in spelt if is_word(w) and len(w) == length)):
        return words
    raise BadInput(
        f"The list has no {in_words(length)}-letter words. "
        "Give words in the letters a to z, one a line or with commas between them."
    )


def _word(field: str) -> str:
    if is_word(field.lower()):
        return field.lower()
    raise NotationError(
        f"{_quoted(field)} is not a word of 4 to 11 letters from a to z. "
        f"Give each guess and then its marks, as in {_EXAMPLE}."
    )


def _marks(word: str, field: str | None) -> str:
    example = f"{word}={'BY'.ljust(len(word) - 1, 'B')}G"
    if field is None:
        raise NotationError(f"{word!r} has no marks. Put them after it, as in {example}.")
    if stray := next((sign for sign in field if sign not in _MARK_OF), None):
        raise NotationError(
            f"{word!r} is marked {_quoted(field)}, but {stray!r} is not a mark. Use B or 0 for "
            "grey, Y or 1 for yellow and G or 2 for green, or paste the coloured squares."
        )
    if len(field) != len(word):
        raise NotationError(
            f"{word!r} needs {in_words(len(word))} marks, not {len(field)}. "
            f"Give one for each letter, as in {example}."
        )
    return "".join(_MARK_OF[sign] for sign in field)


def _quoted(field: str) -> str:
    """Keep a message short when a whole wrong file arrives as one field."""
    return repr(field if len(field) <= 20 else field[:20] + "...")
