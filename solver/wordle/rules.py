"""The rules of Wordle: how a guess is marked, and what a board of marked guesses allows."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

from solver.errors import NotationError

LENGTH = 5
TURNS = 6
WIN = "G" * LENGTH

_WORD = re.compile(f"[a-z]{{{LENGTH}}}")
_MARKS = re.compile(f"[BYG]{{{LENGTH}}}")


def is_word(text: str) -> bool:
    """Whether this is five letters from a to z. It need not be in any dictionary."""
    return _WORD.fullmatch(text) is not None


def marks(guess: str, secret: str) -> str:
    """G for the right place; then, left to right, Y while the secret has a copy to spare; else B.

    >>> marks("sease", "essay")
    'YYYYB'
    """
    spare = [wanted for letter, wanted in zip(guess, secret, strict=True) if letter != wanted]
    row = ""
    for letter, wanted in zip(guess, secret, strict=True):
        if letter == wanted:
            row += "G"
        elif letter in spare:
            spare.remove(letter)
            row += "Y"
        else:
            row += "B"
    return row


@dataclass(frozen=True)
class Clue:
    """One row: a lower-case word and its marks."""

    word: str
    marks: str

    def __post_init__(self) -> None:
        if not is_word(self.word):
            raise NotationError(f"{self.word!r} is not five lower-case letters from a to z.")
        if not _MARKS.fullmatch(self.marks):
            raise NotationError(f"{self.marks!r} is not five marks, each B, Y or G.")

    def __str__(self) -> str:
        return f"{self.word}={self.marks}"

    @property
    def greens(self) -> dict[int, str]:
        """The letters in their right places, by place from 0."""
        return {place: self.word[place] for place, mark in enumerate(self.marks) if mark == "G"}

    @property
    def revealed(self) -> Counter[str]:
        """How many times each letter is green or yellow."""
        return Counter(self.word[place] for place, mark in enumerate(self.marks) if mark != "B")


@dataclass(frozen=True)
class Board:
    """The rows played so far. They may contradict each other: a board is what was seen."""

    clues: tuple[Clue, ...] = ()

    def __post_init__(self) -> None:
        if len(self.clues) > TURNS:
            raise NotationError(
                f"A board has at most {TURNS} rows, not {len(self.clues)}. Give one game at a time."
            )

    def __str__(self) -> str:
        return " ".join(map(str, self.clues))

    @property
    def is_won(self) -> bool:
        return any(clue.marks == WIN for clue in self.clues)

    @property
    def is_lost(self) -> bool:
        return self.turns_left == 0 and not self.is_won

    @property
    def turns_left(self) -> int:
        return TURNS - len(self.clues)

    def after(self, clue: Clue) -> Self:
        return type(self)((*self.clues, clue))


def allowed_in_hard_mode(word: str, board: Board) -> bool:
    """Whether the word keeps every green in place and uses each letter as often as revealed.

    The game checks the last row only, which comes to the same once it has checked the others.
    """
    return all(
        all(word[place] == letter for place, letter in clue.greens.items())
        and clue.revealed <= Counter(word)
        for clue in board.clues
    )


@dataclass(frozen=True)
class Knowledge:
    """What a person would note down about the secret."""

    places: str
    """The green letters, as in `_A___`."""
    present: str
    """Each letter seen green or yellow, once, in alphabetical order."""
    excluded: str
    """Each letter seen only grey, likewise."""


def knowledge(board: Board) -> Knowledge:
    """Sum up a board, in capitals."""
    greens = {place: letter for clue in board.clues for place, letter in clue.greens.items()}
    present = {letter for clue in board.clues for letter in clue.revealed}
    tried = {letter for clue in board.clues for letter in clue.word}
    return Knowledge(
        places="".join(greens.get(place, "_") for place in range(LENGTH)).upper(),
        present="".join(sorted(present)).upper(),
        excluded="".join(sorted(tried - present)).upper(),
    )
