"""Boards as people type, paste and save them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from solver import tables
from solver.errors import NotationError
from solver.wording import in_words
from solver.wordle.rules import USUAL_SIZE, Board, Clue, Repeats, Size, is_word

_SQUARES = dict(zip("⬛⬜🟨🟦🟩🟧", "BBYYGG", strict=True))
_SQUARE_OF = dict(
    zip(("black", "white", "yellow", "blue", "green", "orange"), _SQUARES, strict=True)
)
_MARK_OF = _SQUARES | dict(zip("0bBxX-._1yY2gG", "BBBBBBBBYYYGGG", strict=True))
_SQUARE_ROW = re.compile(f"[{''.join(_SQUARES)}]+")
# Slack and Discord copy a square as its name.
_SQUARE_NAME = re.compile(rf":(?:large_)?({'|'.join(_SQUARE_OF)})(?:_large)?_square:( (?=:))?")
FIELD = re.compile(r"""[^\s=:,;|"']+""")
# What a game's Share button puts round the squares: "Wordle 1,234 3/6*", and perhaps its address.
_SHARE_TITLE = re.compile(r"[a-z][\w' ]*? #?\d[\d,. ]*[^\w#]*[\dx]+/\d+\*?", re.IGNORECASE)
_LONGEST_TITLE = 200
_REMARK = re.compile(r"https?://\S+|#(?!\d+:).*")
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
    tables.check_length(text)
    lines = [without_remarks(line) for line in tables.lines(text) if not is_title(line)]
    clues = tuple(_clues(FIELD.findall(" ".join(lines))))
    if length is None:
        length = mode(len(clue.word) for clue in clues) if clues else USUAL_SIZE.length
    if rows is None:
        rows = len(clues) + 1 if len(clues) > USUAL_SIZE.rows else USUAL_SIZE.rows
    return Board(clues, Size(length, rows), repeats)


def split(text: str, left_out: tables.LeftOut | None = None) -> Iterator[tuple[int, str]]:
    """Each board in a file, after the number of its first line: a line, or a shared result.

    >>> list(split("# Monday\\ncrane=BYBBG  # so far"))
    [(2, 'crane=BYBBG')]
    """
    shared: list[tables.Entry] = []
    is_titled = False
    left_out = tables.LeftOut() if left_out is None else left_out
    found = tables.position_lines(text, _clues_on, is_comment, _is_prose, left_out)
    for number, line in (*found, (0, "the end")):
        is_shared = bool(_SQUARE_ROW.search(line) if is_titled else _SQUARE_ROW.fullmatch(line))
        if shared and line and not is_shared:
            yield shared[0][0], " ".join(row for _, row in shared)
            shared = []
        if is_shared:
            shared.append((number, line))
        elif line and number and not is_title(line):
            yield number, line
        is_titled = is_title(line) or (is_titled and (is_shared or not line))


def without_remarks(line: str) -> str:
    return _SQUARE_NAME.sub(lambda name: _SQUARE_OF[name[1]], _REMARK.sub("", line)).strip()


def is_title(line: str) -> bool:
    return len(line := line.strip()) <= _LONGEST_TITLE and bool(_SHARE_TITLE.fullmatch(line))


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//"))


def is_marks(field: str) -> bool:
    return len(field) > 2 and set(field) <= _MARK_OF.keys()


def _is_prose(line: str) -> bool:
    marks = (field for field in FIELD.findall(line) if is_marks(field))
    return not (is_title(line) or "=" in line or any(len(field) < 10 for field in marks))


def _clues_on(line: str, names: Sequence[str]) -> str:
    """A line from its first clue to its last, unless what lies outside could be half of a clue."""
    if is_title(line):
        return line
    line = without_remarks(line)
    clues = [
        (left, right)
        for left, right in pairwise(FIELD.finditer(line))
        if "=" in line[left.end() : right.start()]
        or (len(left[0]) == len(right[0]) and _is_clue(left[0], right[0]))
    ]
    if not clues:
        return tables.headed_cell(line, names)
    start, end, length = clues[0][0].start(), clues[-1][1].end(), len(clues[0][0][0])
    cells = zip(names, tables.cells(line), strict=False)
    labels = [c for name, c in cells if not re.search("(?i)clue|guess|=", name + c)]
    spare = FIELD.findall(" ".join([*labels, *tables.LABEL.findall(line[:start])]))

    def is_doubtful(text: str) -> bool:
        fields = (field for field in FIELD.findall(text) if len(field) == length)
        return any(is_marks(f) or (f.isalpha() and f not in spare) for f in fields)

    return line[
        0 if is_doubtful(line[:start]) else start : None if is_doubtful(line[end:]) else end
    ]


def _is_clue(left: str, right: str) -> bool:
    word, marks = (right, left) if _SQUARE_ROW.fullmatch(left) else (left, right)
    return word.isalpha() and is_marks(marks)


def _clues(fields: list[str]) -> Iterator[Clue]:
    squares = [field for field in fields if _SQUARE_ROW.fullmatch(field)]
    if len(squares) > len(fields) - len(squares):
        raise NotationError(
            "Shared squares hold no letters, so add the words that you guessed: "
            f"put each before its row, as in crane={squares[0][:11]}."
        )
    for at in range(0, len(fields), 2):
        word, marks, following = (*fields[at : at + 3], "", "")[:3]
        if marks and _SQUARE_ROW.fullmatch(word):
            word, marks = marks, word
        is_unmarked = not is_marks(marks) and _is_clue(marks, following)
        yield Clue(_word(word), _marks(word, "" if is_unmarked else marks))


def _word(field: str) -> str:
    if is_word(field.lower()):
        return field.lower()
    raise NotationError(
        f"{quoted(field)} is not a word of 4 to 11 letters from a to z. "
        f"Give each guess and then its marks, as in {_EXAMPLE}."
    )


def _marks(word: str, field: str) -> str:
    example = f"{word}={'BY'.ljust(len(word) - 1, 'B')}G"
    if not field:
        raise NotationError(
            f"{word!r} has no marks. Put them after it, as in {example}. "
            "In a file, a label needs a colon after it or a header above it."
        )
    if stray := next((sign for sign in field if sign not in _MARK_OF), None):
        raise NotationError(
            f"{word!r} is marked {quoted(field)}, but {stray!r} is not a mark. Use B or 0 for "
            "grey, Y or 1 for yellow and G or 2 for green, or paste the coloured squares."
        )
    if len(field) != len(word):
        raise NotationError(
            f"{word!r} needs {in_words(len(word))} marks, not {len(field)}. "
            f"Give one for each letter, as in {example}."
        )
    return "".join(_MARK_OF[sign] for sign in field)


def quoted(field: str) -> str:
    """Keep a message short when a whole wrong file arrives as one field."""
    return repr(field if len(field) <= 20 else field[:20] + "...")
