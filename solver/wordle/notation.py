"""Boards as people type, paste and save them."""

import re
from collections.abc import Iterator
from statistics import mode

from solver.errors import NotationError
from solver.wording import in_words
from solver.wordle.rules import USUAL_SIZE, Board, Clue, Repeats, Size, is_word

_SQUARES = {
    "B": "\N{BLACK LARGE SQUARE}\N{WHITE LARGE SQUARE}",
    "Y": "\N{LARGE YELLOW SQUARE}\N{LARGE BLUE SQUARE}",
    "G": "\N{LARGE GREEN SQUARE}\N{LARGE ORANGE SQUARE}",
}
_TYPED = {"B": "0bBxX-._", "Y": "1yY", "G": "2gG"}
_MARK_OF = {sign: mark for mark in "BYG" for sign in _TYPED[mark] + _SQUARES[mark]}
_SQUARE_ROW = re.compile(f"[{''.join(_SQUARES.values())}]+")

# A byte-order mark, a zero-width space and the variation selectors that follow pasted squares.
_INVISIBLE = re.compile("[\ufeff\u200b\ufe0e\ufe0f]")
_FIELD = re.compile(r"""[^\s=:,;"'\u2018\u2019\u201c\u201d]+""")
# What a game's Share button puts round the squares: "Wordle 1,234 3/6*", and perhaps its address.
_SHARE_TITLE = re.compile(r"[a-z][\w' ]*? #?\d[\d,. ]*[^\w#]*[\dx]+/\d+\*?", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://\S+")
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
    clues = tuple(_clues([field for _, line in split(text) for field in _FIELD.findall(line)]))
    if length is None:
        length = mode(len(clue.word) for clue in clues) if clues else USUAL_SIZE.length
    if rows is None:
        rows = len(clues) + 1 if len(clues) > USUAL_SIZE.rows else USUAL_SIZE.rows
    return Board(clues, Size(length, rows), repeats)


def split(text: str) -> Iterator[tuple[int, str]]:
    """Each board in a file, after the number of its first line: a line, or a shared result.

    >>> list(split("# Monday\\ncrane=BYBBG  # so far"))
    [(2, 'crane=BYBBG')]
    """
    shared: list[tuple[int, str]] = []
    is_titled = False
    for number, line in enumerate(map(str.strip, lines_of(text)), start=1):
        is_title = bool(_SHARE_TITLE.fullmatch(line))
        line = "" if is_title else _ADDRESS.sub("", line).partition("#")[0].strip()
        is_shared = bool(_SQUARE_ROW.search(line) if is_titled else _SQUARE_ROW.fullmatch(line))
        if shared and (is_title or (line and not is_shared)):
            yield shared[0][0], " ".join(row for _, row in shared)
            shared = []
        if is_shared:
            shared.append((number, line))
        elif line:
            yield number, line
        is_titled = is_title or (is_titled and (is_shared or not line))
    if shared:
        yield shared[0][0], " ".join(row for _, row in shared)


def lines_of(text: str) -> list[str]:
    """The lines, without the invisible characters that come with pasted text."""
    return _INVISIBLE.sub("", text).splitlines()


def _clues(fields: list[str]) -> Iterator[Clue]:
    squares = [field for field in fields if _SQUARE_ROW.fullmatch(field)]
    if len(squares) > len(fields) - len(squares):
        raise NotationError(
            "Shared squares hold no letters, so add the words that you guessed: "
            f"put each before its row, as in crane={squares[0][:11]}."
        )
    remaining = iter(fields)
    for word in remaining:
        marks = next(remaining, None)
        if marks and _SQUARE_ROW.fullmatch(word):
            word, marks = marks, word
        yield Clue(_word(word), _marks(word, marks))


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
