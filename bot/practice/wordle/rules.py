"""The page's own rules. Marks are G for the right place, Y for elsewhere and B for absent."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

ORDINALS = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 12)))


class Row(NamedTuple):
    word: str
    marks: str

    @property
    def is_right(self) -> bool:
        return self.marks == "G" * len(self.word)


def score(word: str, secret: str, *, naive: bool = False) -> Row:
    pairs = list(zip(word, secret, strict=True))
    unmatched = Counter(wanted for letter, wanted in pairs if letter != wanted)
    marks = ""
    for letter, wanted in pairs:
        if letter == wanted:
            marks += "G"
        else:
            marks += "Y" if unmatched[letter] > 0 or (naive and letter in secret) else "B"
            unmatched[letter] -= 1
    return Row(word, marks)


def is_over(rows: Sequence[Row], tries: int) -> bool:
    return len(rows) == tries or any(row.is_right for row in rows)


def hard_mode_objection(word: str, previous: Row) -> str | None:
    clues = list(zip(previous.word, previous.marks, strict=True))
    for place, (letter, mark) in enumerate(clues):
        if mark == "G" and word[place] != letter:
            return f"{ORDINALS[place]} letter must be {letter.upper()}"
    missing = Counter(letter for letter, mark in clues if mark != "B") - Counter(word)
    return f"Guess must contain {next(iter(missing)).upper()}" if missing else None


def best_marks(rows: Iterable[Row]) -> dict[str, str]:
    """What the keyboard shows for each letter tried."""
    clues = [clue for row in rows for clue in zip(row.word, row.marks, strict=True)]
    return dict(sorted(clues, key=lambda clue: "BYG".index(clue[1])))


def checked_words(words: Iterable[str], length: int) -> list[str]:
    lowered = [word.lower() for word in words]
    for word in lowered:
        if not re.fullmatch(f"[a-z]{{{length}}}", word):
            raise ValueError(f"{word!r} is not a word of {length} letters")
    return lowered


def notation(rows: Iterable[Row]) -> str:
    return " ".join(f"{row.word}={row.marks}" for row in rows)


def parse(board: str, length: int, tries: int) -> list[Row]:
    """Read a position such as `salet=BYBBG crony=GBBBB`."""
    rows: list[Row] = []
    for entry in board.split():
        match = re.fullmatch(f"([a-z]{{{length}}})=([byg]{{{length}}})", entry.lower())
        if not match:
            raise ValueError(f"cannot read the row {entry!r}: write it like salet=BYBBG")
        if is_over(rows, tries):
            raise ValueError(f"the round is over before {entry!r}")
        rows.append(Row(match[1], match[2].upper()))
    return rows
