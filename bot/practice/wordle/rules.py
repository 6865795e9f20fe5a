"""The page's own rules. Marks are G for the right place, Y for elsewhere and B for absent."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

LENGTH = 5
TRIES = 6
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


class Row(NamedTuple):
    word: str
    marks: str

    @property
    def is_right(self) -> bool:
        return self.marks == "G" * LENGTH


def score(word: str, secret: str) -> Row:
    pairs = list(zip(word, secret, strict=True))
    unmatched = Counter(wanted for letter, wanted in pairs if letter != wanted)
    marks = ""
    for letter, wanted in pairs:
        if letter == wanted:
            marks += "G"
        else:
            marks += "Y" if unmatched[letter] > 0 else "B"
            unmatched[letter] -= 1
    return Row(word, marks)


def is_over(rows: Sequence[Row]) -> bool:
    return len(rows) == TRIES or any(row.is_right for row in rows)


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


def checked_words(words: Iterable[str]) -> list[str]:
    lowered = [word.lower() for word in words]
    for word in lowered:
        if not re.fullmatch(f"[a-z]{{{LENGTH}}}", word):
            raise ValueError(f"{word!r} is not a word of {LENGTH} letters")
    return lowered


def notation(rows: Iterable[Row]) -> str:
    return " ".join(f"{row.word}={row.marks}" for row in rows)


def parse(board: str) -> list[Row]:
    """Read a position such as `salet=BYBBG crony=GBBBB`."""
    rows: list[Row] = []
    for entry in board.split():
        match = re.fullmatch(f"([a-z]{{{LENGTH}}})=([byg]{{{LENGTH}}})", entry.lower())
        if not match:
            raise ValueError(f"cannot read the row {entry!r}: write it like salet=BYBBG")
        if is_over(rows):
            raise ValueError(f"the round is over before {entry!r}")
        rows.append(Row(match[1], match[2].upper()))
    return rows
