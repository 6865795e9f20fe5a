"""Which words may be the secret, how likely each is, and which may be guessed."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver.errors import BadInput
from solver.wordle.conflicts import explain
from solver.wordle.patterns import fit, spell, use_hints
from solver.wordle.rules import Board, is_word
from solver.wordle.search import Question

DATA = Path(__file__).with_name("data")
# Ten times the game's own list of guesses.
MOST_WORDS = 150_000
# Shipped words run from 1 to 1000. Those below this are considered only when no other fits.
LIKELY = 20


class WordList:
    """Words with their likelihoods, likeliest first, and spelt out for filtering in bulk."""

    def __init__(self, likelihoods: Mapping[str, int]) -> None:
        self.likelihoods = likelihoods
        self.words = tuple(sorted(likelihoods, key=likelihoods.__getitem__, reverse=True))
        self._spelt = spell(self.words)

    def fitting(self, board: Board) -> list[str]:
        return self._passing([fit(clue, self._spelt) for clue in board.clues])

    def using_hints(self, board: Board) -> list[str]:
        return self._passing([use_hints(clue, self._spelt) for clue in board.clues])

    def _passing(self, tests: list[NDArray[np.bool_]]) -> list[str]:
        return list(compress(self.words, np.all(tests, axis=0).tolist()) if tests else self.words)


@cache
def shipped() -> WordList:
    lines = (DATA / "words.txt").read_text("ascii").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return WordList({word: int(likelihood) for word, likelihood in entries})


class Lexicon:
    """A game's answers and guesses. The shipped list stands in for whichever is not given.

    Given answers are equally likely and can always be guessed. Given guesses alone are all that
    the game accepts, so the likely answers are the shipped ones among them.
    """

    def __init__(self, answers: Sequence[str] | None, guesses: Sequence[str] | None) -> None:
        known = shipped().likelihoods
        accepted = [*known] if guesses is None else _checked(guesses, "guesses")
        if answers is None:
            likely = {word: known[word] for word in accepted if known.get(word, 0) >= LIKELY}
        else:
            likely = dict.fromkeys(_checked(answers, "answers"), 1)
        self.guesses = WordList({word: known.get(word, 1) for word in (*accepted, *likely)})
        self.answers = WordList(likely) if likely else self.guesses

    def candidates(self, board: Board, refused: Collection[str] = ()) -> dict[str, int]:
        """The words that fit, with likelihoods, from the narrowest list that has any."""
        for word_list in (self.answers, self.guesses, shipped()):
            if fitting := [word for word in word_list.fitting(board) if word not in refused]:
                return {word: word_list.likelihoods[word] for word in fitting}
        raise explain(board)

    def question(self, board: Board, refused: Collection[str] = (), *, hard: bool) -> Question:
        """What to ask the search about this board."""
        candidates = self.candidates(board, refused)
        allowed = self.guesses.using_hints(board) if hard else self.guesses.words
        others = [word for word in allowed if word not in candidates and word not in refused]
        return Question([*candidates, *others], [*candidates.values()], board.turns_left, hard)


def _checked(words: Sequence[str], role: str) -> list[str]:
    if not words:
        raise BadInput(f"The list of {role} is empty. Give at least one five-letter word.")
    if len(words) > MOST_WORDS:
        raise BadInput(
            f"The list of {role} has {len(words):,} five-letter words, and the most is "
            f"{MOST_WORDS:,}. Give a shorter list."
        )
    for word in words:
        if not is_word(word.lower()):
            raise BadInput(f"{word!r} is among the {role}, but is not five letters from a to z.")
    return sorted({word.lower() for word in words})
