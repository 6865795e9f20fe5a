"""Cuts a file of card positions into single entries.

Where the layout leaves doubt, the deck decides: text that parses holds every card exactly once,
which no comment, spare field or neighbouring line does by chance.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solver import tables
from solver.errors import BadInput, NotationError
from solver.tables import DELIMITERS, LABEL, Entry, LeftOut

_LONGEST_COLUMN = 16
_LONGEST_LINE = 2_000
_LONGEST_LABEL = 40
_REMARK = re.compile(r"\s+[#(]|\s*(;|//)")
_NUMBERED = re.compile(r"(?im)^ *(?:row|c|col|column|pile|stack|)\.? ?(\d\d?) ?(?::|[.)](?!\S))")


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
        return len(self.card.findall(LABEL.sub("", text)))

    def strangers(self, text: str) -> int:
        """How many letters and digits are no part of a card or a label."""
        return sum(map(str.isalnum, self.card.sub("", LABEL.sub("", text))))

    def is_prose(self, text: str) -> bool:
        return not text or 2 * self.strangers(text) >= max(1, self.cards(text))

    def is_comment(self, line: str) -> bool:
        """A # also marks finished cards, so it opens a comment only before what is not notation."""
        if not line.startswith("#"):
            # More semicolons than this are a spreadsheet's empty fields.
            return line[:2] == "//" or (line[:1] == ";" and line.count(";") < self.columns - 1)
        notation = self.position_on(line)
        words, cards = re.findall(r"[^\s,;|/]+", notation), self.cards(notation)
        is_notation = self.strangers(notation) <= cards // 8  # A slip of the finger is allowed.
        is_row = words[:1] == ["#"] and len(words) >= 3 and cards <= self.most_cards_after_hash
        return line != "#" and not (is_row and is_notation)

    def position_on(self, line: str, names: Sequence[str] = ()) -> str:
        """The part of a line that is a position or, failing that, was most likely meant as one."""
        if len(line) > _LONGEST_LINE or self.accepts(line):
            return line
        if LABEL.fullmatch(line.rstrip()) and not _NUMBERED.match(line):
            return ""
        rows = [row for each in DELIMITERS if len(row := tables.cells(line, each)) > 1]
        fields = [field for row in rows for field in row]
        runs = [" ".join(row[at : at + self.columns]) for row in rows for at in range(len(row))]
        unlabelled = [
            line[gap.end() :]
            for gap in re.finditer(r"(?<=\S) +", line[:_LONGEST_LABEL])
            if self.strangers(label := line[: gap.start()]) or label.isdigit()
        ]
        parts = [part for each in (line, *unlabelled) for part in _without_remarks(each)]
        if position := next(filter(self.accepts, (*fields, *runs, *parts)), None):
            return position
        # A table's faulty board is known by having several columns, and most cards, in one field.
        wide = (field for field in fields if len(field.split()) >= self.columns - 1)
        boards = (field for field in wide if 2 * self.cards(field) > self.cards(line))
        line = next(boards, tables.headed_cell(line, names))
        return max(_without_remarks(line), key=lambda p: self.cards(p) - 2 * self.strangers(p))

    def is_fragment(self, line: str) -> bool:
        """Whether a line could be one row or one column of a longer entry, give or take a slip."""
        piles = sum(self.cards(word) > 1 for word in LABEL.sub("", line).split())
        is_short = self.cards(line) <= _LONGEST_COLUMN and piles <= 2
        return bool(line) and is_short and self.strangers(line) <= 2


def _without_remarks(line: str) -> list[str]:
    return [line, *(line[: mark.start()] for mark in _REMARK.finditer(line) if mark.start())]


def unquoted(text: str) -> str:
    """Text without the quotes and brackets that shells and programs leave in it."""
    return re.sub(r"""["'`[\]]""", "", "\n".join(tables.lines(text)))


def without_labels(text: str) -> tuple[str, str]:
    """The text with blanks for its labels, and the labels if they number its lines.

    >>> without_labels("C1: 76\\nC2:")
    ('    76\\n    -', 'c1: c2:')
    """
    numbers, labels = [int(number) for number in _NUMBERED.findall(text)], ""
    if len(numbers) > 1:
        if numbers != [*range(numbers[0], numbers[0] + len(numbers))]:
            raise NotationError("the lines are not numbered in order; give each, even if empty")
        labels = " ".join(LABEL.findall(text)).lower()
        text = re.sub(r"(?m)(\d ?[:.)])[ \t]*$", r"\1 -", text)
    return LABEL.sub(lambda label: " " * len(label[0]), text), labels


def entries(text: str, dialect: Dialect, left_out: LeftOut | None = None) -> Iterator[Entry]:
    """Every entry in a file, faulty ones too, in order."""
    block: list[Entry] = []
    left_out = LeftOut() if left_out is None else left_out
    tests = dialect.position_on, dialect.is_comment, dialect.is_prose
    for number, line in tables.position_lines(text, *tests, left_out):
        if not dialect.is_fragment(line):
            yield from _cut(block, dialect)
            block = []
            left_out.add(tables.REMARK, *LABEL.findall(line))
        if line:
            block.append((number, line))
    yield from _cut(block, dialect)


def _cut(block: list[Entry], dialect: Dialect) -> Iterator[Entry]:
    """Cut touching lines into positions. What lies between two of them is one faulty entry."""
    start = faulty = 0
    while start < len(block):
        ends = range(min(start + _LONGEST_COLUMN, len(block)), start, -1)
        if end := next((end for end in ends if dialect.accepts(_text(block[start:end]))), None):
            yield from _faulty(block[faulty:start], dialect)
            yield block[start][0], _text(block[start:end])
            faulty = end
        start = end or start + 1
    yield from _faulty(block[faulty:], dialect)


def _faulty(lines: list[Entry], dialect: Dialect) -> Iterator[Entry]:
    if dialect.cards(_text(lines[1:])) > _LONGEST_COLUMN and not dialect.is_fragment(lines[0][1]):
        yield lines.pop(0)
    # A bare # that no position claimed was an empty comment.
    if any(line.strip() != "#" for _, line in lines):
        yield lines[0][0], _text(lines)


def _text(lines: list[Entry]) -> str:
    return "\n".join(line for _, line in lines)
