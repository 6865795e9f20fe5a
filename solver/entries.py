"""Cuts a file of card positions, as people and spreadsheets save them, into single entries.

Where the layout leaves doubt, the deck decides: text that parses holds every card exactly once,
which no comment, spare field or neighbouring line does by chance.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from solver.errors import BadInput

Entry = tuple[int, str]
"""The number of an entry's first line, and its text."""

_LONGEST_COLUMN = 16
_LONGEST_LINE = 2_000
_MOST_TITLES = 10
_DELIMITERS = "\t;,"
_HEADINGS = re.compile(r"\W*(board|deal|position)s?\W*", re.IGNORECASE)
_REMARK = re.compile(r"(?<=\s)#|;")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\"'`[]\u2018\u2019\u201c\u201d\u200b\ufeff", "")
    | dict.fromkeys("\u2013\u2014\u2212", "-")
    | {"\u00a0": " "}
)


@dataclass(frozen=True)
class Dialect:
    """What it takes to tell one game's positions from the rest of a file."""

    parse: Callable[[str], object]
    card: re.Pattern[str]
    columns: int
    most_cards_after_hash: int
    """A line that opens with # and holds more cards than this is a comment."""

    def accepts(self, text: str) -> bool:
        try:
            self.parse(text)
        except BadInput:
            return False
        return True

    def cards(self, text: str) -> int:
        return len(self.card.findall(text))

    def strangers(self, text: str) -> int:
        """How many letters and digits are no part of a card."""
        return sum(map(str.isalnum, self.card.sub("", text)))

    def is_prose(self, text: str) -> bool:
        return 2 * self.strangers(text) >= max(1, self.cards(text))


def unquoted(text: str) -> str:
    """Text without the quotes, dashes and hard spaces that shells and editors leave in it."""
    return text.translate(_TYPOGRAPHY)


def entries(text: str, dialect: Dialect) -> Iterator[Entry]:
    """Every entry in a file, faulty ones too, in order."""
    block: list[Entry] = []
    for number, line in _lines(text, dialect):
        if not _is_fragment(line, dialect):
            yield from _cut(block, dialect)
            block = []
        if line:
            block.append((number, line))
    yield from _cut(block, dialect)


def _lines(text: str, dialect: Dialect) -> Iterator[Entry]:
    """Each line without comments, header or spare fields. A blank one comes as ""."""
    is_first = True
    lines = text.split("\n")
    titles = _count_titles(lines, dialect)
    for number, line in enumerate(lines[titles:], titles + 1):
        if not unquoted(line).strip(_DELIMITERS + " \r"):
            yield number, ""
        elif not _is_comment(line.strip(), dialect):
            if not (is_first and _is_header(line, dialect)):
                yield number, _position_on(line, dialect)
            is_first = False


def _count_titles(lines: list[str], dialect: Dialect) -> int:
    """How many lines of prose a spreadsheet has above a header that names the column of boards."""
    for count, line in enumerate(lines[:_MOST_TITLES]):
        if any(map(_HEADINGS.fullmatch, re.split(f"[{_DELIMITERS}]", line))):
            return count
        if dialect.accepts(_position_on(line, dialect)):
            break
    return 0


def _is_comment(line: str, dialect: Dialect) -> bool:
    """A # also marks finished cards, so it opens a comment only before what is not notation."""
    if line.startswith(";"):
        return line.count(";") < dialect.columns - 1  # More are a spreadsheet's empty fields.
    if not line.startswith("#"):
        return line.startswith(("//", "```"))
    notation = _position_on(line, dialect)
    if notation == "#":
        return False
    words = re.findall(r"[^\s,;|/]+", notation)
    cards = dialect.cards(notation)
    return not (
        words[0] == "#"
        and len(words) >= 3
        and cards <= dialect.most_cards_after_hash
        and dialect.strangers(notation) <= cards // 8  # A slip of the finger is still notation.
    )


def _is_header(line: str, dialect: Dialect) -> bool:
    fields = re.split(f"[{_DELIMITERS}]", line)
    if any(dialect.cards(field) > _LONGEST_COLUMN for field in fields):
        return False
    are_names = all(dialect.is_prose(field) and field[:1] != " " for field in fields if field)
    return any(map(_HEADINGS.fullmatch, fields)) or (len(fields) > 1 and are_names)


def _position_on(line: str, dialect: Dialect) -> str:
    """The part of a line that is a position or, failing that, was most likely meant as one."""
    code = line.partition("//")[0].rstrip()
    if len(line) > _LONGEST_LINE:
        return code
    for part in chain([code], _parts(line, dialect)):
        if dialect.accepts(part):
            return part
    return _without_remark(_field_with_most_cards(code, dialect), dialect)


def _parts(line: str, dialect: Dialect) -> Iterator[str]:
    """The stretches of a line that might hold its position."""
    for delimiter in _DELIMITERS:
        fields = _fields(line, delimiter)
        if len(fields) > 1:
            yield from fields
        for start in range(len(fields) - dialect.columns + 1):
            yield " ".join(fields[start : start + dialect.columns])
    for remark in _REMARK.finditer(line):
        yield line[: remark.start()].rstrip()


def _fields(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [line]


def _field_with_most_cards(line: str, dialect: Dialect) -> str:
    """A table row's board, known by having several columns in one field; else the whole line."""
    for delimiter in _DELIMITERS:
        field = max(_fields(line, delimiter), key=dialect.cards, default="")
        has_columns = len(field.split()) >= dialect.columns - 1 and field != line.lstrip()
        if has_columns and 2 * dialect.cards(field) > dialect.cards(line):
            return field
    return line


def _without_remark(line: str, dialect: Dialect) -> str:
    marks = [remark.start() for remark in _REMARK.finditer(line) if line[: remark.start()].strip()]
    for start, end in zip(marks, [*marks[1:], len(line)], strict=False):
        if dialect.is_prose(line[start:end]):
            return line[:start].rstrip()
    return line


def _is_fragment(line: str, dialect: Dialect) -> bool:
    """Whether a line could be one row or one column of a longer entry, give or take a slip."""
    piles = [word for word in line.split() if dialect.cards(word) > 1]
    return (
        bool(line)
        and dialect.cards(line) <= _LONGEST_COLUMN
        and dialect.strangers(line) <= 2
        and len(piles) <= 2
    )


def _cut(block: list[Entry], dialect: Dialect) -> Iterator[Entry]:
    """Cut touching lines into positions. What lies between two of them is one faulty entry."""
    start = faulty = 0
    while start < len(block):
        ends = range(min(start + _LONGEST_COLUMN, len(block)), start, -1)
        end = next((end for end in ends if dialect.accepts(_text(block[start:end]))), None)
        if end is None:
            start += 1
            continue
        yield from _faulty(block[faulty:start], dialect)
        yield block[start][0], _text(block[start:end])
        start = faulty = end
    yield from _faulty(block[faulty:], dialect)


def _faulty(lines: list[Entry], dialect: Dialect) -> Iterator[Entry]:
    rest_is_a_board = dialect.cards(_text(lines[1:])) > _LONGEST_COLUMN
    if rest_is_a_board and not _is_fragment(lines[0][1], dialect):
        yield lines[0]
        lines = lines[1:]
    # A bare # that no position claimed was an empty comment.
    if any(line.strip() != "#" for _, line in lines):
        yield lines[0][0], _text(lines)


def _text(lines: list[Entry]) -> str:
    return "\n".join(line for _, line in lines)
