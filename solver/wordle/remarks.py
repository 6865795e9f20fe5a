"""Why a guess was good or bad, as values for a front end to put into words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from solver.wordle.rules import Board, Clue, Repeats


class Fact(Enum):
    """What a clue says of one letter."""

    AT = auto()
    NOT_AT = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


@dataclass(frozen=True)
class Ignored:
    """The guess goes against something that an earlier row showed."""

    fact: Fact
    letter: str
    number: int
    """The place, from 1, or the number of copies."""
    row: int = field(compare=False)
    """The first that showed it, from 1."""

    @property
    def breaks_hard_mode(self) -> bool:
        return self.fact in (Fact.AT, Fact.AT_LEAST)


class Chance(Enum):
    """Whether the guess could have been the secret."""

    LIKELY = auto()
    RARE = auto()
    UNKNOWN_WORD = auto()
    """It fits the clues, and only our lists do not have it."""
    NO_ANSWER = auto()
    """It fits the clues, but the game's answers are known, and it is not among them."""
    RULED_OUT = auto()

    @property
    def could_win(self) -> bool:
        return self not in (Chance.NO_ANSWER, Chance.RULED_OUT)


@dataclass(frozen=True)
class Split:
    """The most words that a guess can leave, of those that fitted. A win leaves none."""

    most_left: int
    most_left_by_best: int


def ignored(guess: str, board: Board) -> tuple[Ignored, ...]:
    """All that keeps the guess from being the secret, on a board whose clues do not conflict.

    >>> ignored("pinky", Board((Clue("slate", "BBYBB"),)))
    (Ignored(fact=<Fact.AT_LEAST: 3>, letter='a', number=1, row=1),)
    """
    found = (
        Ignored(*fact, row)
        for row, clue in enumerate(board.clues, 1)
        for fact in _against(guess, clue, board.repeats)
    )
    return tuple(dict.fromkeys(found))


def _against(guess: str, clue: Clue, repeats: Repeats) -> Iterator[tuple[Fact, str, int]]:
    fewest = clue.fewest_copies(repeats)
    tiles = [*zip(guess, clue.word, clue.marks, strict=True)]
    for place, (played, letter, mark) in enumerate(tiles, 1):
        if mark == "G" and played != letter:
            yield Fact.AT, letter, place
        elif mark != "G" and played == letter and fewest[letter]:
            yield Fact.NOT_AT, letter, place
        if mark == "B" and guess.count(letter) > fewest[letter]:
            yield Fact.AT_MOST, letter, fewest[letter]
    # A green that was dropped has been told of, and is not also a missing copy.
    with_greens = [*guess, *(was for now, was, mark in tiles if mark == "G" and now != was)]
    for letter, copies in fewest.items():
        if with_greens.count(letter) < copies:
            yield Fact.AT_LEAST, letter, copies
