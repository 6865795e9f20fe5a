"""The rules of Wordle: how a guess is marked, and what a board of marked guesses allows."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from solver.errors import NotationError

LENGTHS = range(4, 12)

_WORD = re.compile(f"[a-z]{{{LENGTHS[0]},{LENGTHS[-1]}}}")


@dataclass(frozen=True)
class Size:
    """How many letters a word has, and how many guesses a game allows."""

    length: int = 5
    rows: int = 6

    def __post_init__(self) -> None:
        if self.length not in LENGTHS:
            raise NotationError(f"Words have 4 to 11 letters, not {self.length}.")
        if self.rows < 1:
            raise NotationError(f"A board has one row or more, not {self.rows}.")


USUAL_SIZE = Size()


class Repeats(StrEnum):
    """How a game marks a letter that the guess has more often than the secret."""

    USUAL = "usual"
    """Only as many copies are green or yellow as the secret has."""
    NAIVE = "naive"
    """Every copy of a letter in the secret is at least yellow."""


def is_word(text: str) -> bool:
    """Whether this is 4 to 11 letters from a to z. It need not be in any dictionary.

    >>> is_word("xyzzy"), is_word("cat")
    (True, False)
    """
    return _WORD.fullmatch(text) is not None


def marks(guess: str, secret: str, repeats: Repeats = Repeats.USUAL) -> str:
    """G for the right place; then, left to right, Y while the secret has a copy to spare; else B.

    >>> marks("sease", "essay"), marks("sease", "essay", Repeats.NAIVE)
    ('YYYYB', 'YYYYY')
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
            row += "Y" if repeats == Repeats.NAIVE and letter in secret else "B"
    return row


@dataclass(frozen=True)
class Clue:
    """One row: a lower-case word and its marks."""

    word: str
    marks: str

    def __post_init__(self) -> None:
        if not is_word(self.word):
            raise NotationError(f"{self.word!r} is not 4 to 11 lower-case letters from a to z.")
        if len(self.marks) != len(self.word) or self.marks.strip("BYG"):
            raise NotationError(f"{self.marks!r} is not {len(self.word)} marks, each B, Y or G.")

    def __str__(self) -> str:
        return f"{self.word}={self.marks}"

    @property
    def is_win(self) -> bool:
        return not self.marks.strip("G")

    @property
    def greens(self) -> dict[int, str]:
        """The letters in their right places, by place from 0."""
        return {place: self.word[place] for place, mark in enumerate(self.marks) if mark == "G"}

    @property
    def revealed(self) -> Counter[str]:
        """How many times each letter is green or yellow."""
        return Counter(self.word[place] for place, mark in enumerate(self.marks) if mark != "B")

    def fewest_copies(self, repeats: Repeats) -> Counter[str]:
        """How many times the secret must have each letter. Naive yellows do not count copies."""
        if repeats == Repeats.NAIVE:
            return Counter(self.revealed.keys()) | Counter(self.greens.values())
        return self.revealed


@dataclass(frozen=True)
class Board:
    """The rows played so far. They may contradict each other: a board is what was seen.

    >>> Board(size=Size(length=4, rows=8)).after(Clue("tale", "BYBG")).turns_left
    7
    """

    clues: tuple[Clue, ...] = ()
    size: Size = USUAL_SIZE
    repeats: Repeats = Repeats.USUAL

    def __post_init__(self) -> None:
        if len(self.clues) > self.size.rows:
            raise NotationError(
                f"This board has at most {self.size.rows} rows, not {len(self.clues)}. "
                "Give one game at a time."
            )
        for clue in self.clues:
            if len(clue.word) != self.size.length:
                raise NotationError(
                    f"{clue.word!r} has {len(clue.word)} letters, but this board's words have "
                    f"{self.size.length}. Check its spelling."
                )

    def __str__(self) -> str:
        return " ".join(map(str, self.clues))

    @property
    def is_won(self) -> bool:
        return any(clue.is_win for clue in self.clues)

    @property
    def is_lost(self) -> bool:
        return self.turns_left == 0 and not self.is_won

    @property
    def turns_left(self) -> int:
        return self.size.rows - len(self.clues)

    def after(self, clue: Clue) -> Self:
        return replace(self, clues=(*self.clues, clue))


def allowed_in_hard_mode(word: str, board: Board) -> bool:
    """Whether the word keeps every green in place and uses each letter as often as revealed.

    The game checks the last row only, which comes to the same once it has checked the others.

    >>> allowed_in_hard_mode("crony", Board((Clue("crane", "GGBYB"),)))
    True
    """
    return all(
        all(word[place] == letter for place, letter in clue.greens.items())
        and clue.fewest_copies(board.repeats) <= Counter(word)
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
    """Sum up a board, in capitals.

    >>> knowledge(Board((Clue("paths", "YGBYB"),)))
    Knowledge(places='_A___', present='AHP', excluded='ST')
    """
    greens = {place: letter for clue in board.clues for place, letter in clue.greens.items()}
    present = {letter for clue in board.clues for letter in clue.revealed}
    tried = {letter for clue in board.clues for letter in clue.word}
    return Knowledge(
        places="".join(greens.get(place, "_") for place in range(board.size.length)).upper(),
        present="".join(sorted(present)).upper(),
        excluded="".join(sorted(tried - present)).upper(),
    )
