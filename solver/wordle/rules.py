"""The rules of Wordle: how a guess is marked, what a board allows, and why no word may fit it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from itertools import chain, combinations
from string import ascii_lowercase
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
    told: str | None = field(default=None, compare=False, repr=False)
    """The secret, where the player has told it afterwards. No guess is chosen by it."""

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
    def secret(self) -> str | None:
        return next((clue.word for clue in self.clues if clue.is_win), self.told)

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


class NoWordFits(Exception):
    """No known word would have given these clues."""


class UnknownSecret(NoWordFits):
    """The clues agree with each other, so the secret is in none of the lists."""


def explain(board: Board) -> NoWordFits:
    """Name the rows that cannot all be right; or, if all can, blame the word list."""
    if could_all_be_right(board.clues, board.repeats):
        return UnknownSecret(
            "The clues do not conflict, but the word is not known: no word left in the lists fits. "
            "Check the marks, or give a list of answers that has the word."
        )
    rows = [f"{board.clues[row]} (row {row + 1})" for row in _rows_in_conflict(board)]
    if len(rows) == 1:
        return NoWordFits(
            f"{rows[0]} conflicts with itself: no secret is marked that way. Check its marks."
        )
    return NoWordFits(
        f"{', '.join(rows[:-1])} and {rows[-1]} conflict: no secret gives these marks together. "
        "Check them against the game."
    )


def rules_explaining(clues: Sequence[Clue]) -> tuple[Repeats, ...]:
    """The rules under which some letters, a word or not, give these clues. The usual is first.

    >>> rules_explaining([Clue("geese", "BYYGG")])
    (<Repeats.NAIVE: 'naive'>,)
    """
    return tuple(repeats for repeats in Repeats if could_all_be_right(clues, repeats))


def could_all_be_right(clues: Sequence[Clue], repeats: Repeats = Repeats.USUAL) -> bool:
    """Whether any letters at all, a word or not, would have given these clues."""
    if not clues:
        return True
    # The clues bound each letter's places and copies, and all secrets within those bounds are
    # marked alike, so one of them speaks for the rest.
    secret = _secret_within_bounds(clues, repeats)
    return secret is not None and all(marks(c.word, secret, repeats) == c.marks for c in clues)


def _secret_within_bounds(clues: Sequence[Clue], repeats: Repeats) -> str | None:
    length = len(clues[0].word)
    needed: Counter[str] = Counter()
    for clue in clues:
        needed |= clue.fewest_copies(repeats)
    grey = {c.word[place] for c in clues for place in range(length) if c.marks[place] == "B"}
    unlimited = set(ascii_lowercase) - grey
    suited = [
        {letter for letter in ascii_lowercase if _suits(letter, place, clues)}
        for place in range(length)
    ]

    @cache
    def fill(place: int, missing: str) -> str | None:
        """Letters for this place and those after it that include the missing ones."""
        if len(missing) > length - place:
            return None
        if place == length:
            return ""
        for letter in suited[place] & {*missing, *unlimited}:
            if (rest := fill(place + 1, missing.replace(letter, "", 1))) is not None:
                return letter + rest
        return None

    return fill(0, "".join(needed.elements()))


def _suits(letter: str, place: int, clues: Sequence[Clue]) -> bool:
    return all((clue.word[place] == letter) == (clue.marks[place] == "G") for clue in clues)


def _rows_in_conflict(board: Board) -> Sequence[int]:
    """One row or two where that is enough; otherwise rows of which none can be left out."""

    def conflict(rows: Sequence[int]) -> bool:
        return not could_all_be_right([board.clues[row] for row in rows], board.repeats)

    suspects = [*range(len(board.clues))]
    few = chain(combinations(suspects, 1), combinations(suspects, 2))
    if found := next(filter(conflict, few), None):
        return found
    for row in reversed(range(len(board.clues))):
        if conflict(others := [other for other in suspects if other != row]):
            suspects = others
    return suspects
