"""Which words may be the secret, how likely each is, and which may be guessed."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver.errors import BadInput
from solver.wording import in_words
from solver.wordle.patterns import fit, spell, use_hints
from solver.wordle.rules import USUAL_SIZE, Board, explain, is_word
from solver.wordle.search import Question

DATA = Path(__file__).with_name("data")
# Ten times the game's own list of guesses.
MOST_WORDS = 150_000
# Likelihoods run from 1 to CERTAIN. Words below LIKELY are rare: they are played for only when no
# likely word fits.
CERTAIN = 1000
LIKELY = 20

Words = Sequence[str] | Mapping[str, float]
"""Words alone, or each with its frequency on any scale."""


class WordList:
    """Words of one length with their likelihoods, likeliest first, spelt for filtering in bulk."""

    def __init__(self, likelihoods: Mapping[str, int]) -> None:
        self.likelihoods = likelihoods
        self.words = tuple(sorted(likelihoods, key=likelihoods.__getitem__, reverse=True))
        self._spelt = spell(self.words)

    def fitting(self, board: Board) -> list[str]:
        return self._passing([fit(clue, self._spelt, board.repeats) for clue in board.clues])

    def using_hints(self, board: Board) -> list[str]:
        return self._passing([use_hints(clue, self._spelt, board.repeats) for clue in board.clues])

    def _passing(self, tests: list[NDArray[np.bool_]]) -> list[str]:
        return list(compress(self.words, np.all(tests, axis=0).tolist()) if tests else self.words)


@cache
def shipped(length: int = USUAL_SIZE.length) -> WordList:
    """Our own list of the words of this length.

    >>> shipped(7).likelihoods["between"] >= LIKELY
    True
    """
    lines = (DATA / f"words-{length}.txt").read_text("ascii").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return WordList({word: int(likelihood) for word, likelihood in entries})


class Lexicon:
    """A game's answers and guesses. The shipped list stands in for whichever is not given.

    Given answers can always be guessed. Given guesses alone are all that the game accepts, so the
    likely answers are the shipped ones among them.
    """

    def __init__(
        self, answers: Words | None, guesses: Words | None, length: int = USUAL_SIZE.length
    ) -> None:
        self._shipped = shipped(length)
        self.answers_are_given = answers is not None
        known = self._shipped.likelihoods
        accepted = known if guesses is None else _checked(guesses, "guesses", length)
        if not isinstance(guesses, Mapping):
            accepted = {word: known.get(word, 1) for word in accepted}
        if answers is None:
            likely = {
                word: likelihood
                for word, likelihood in accepted.items()
                if max(likelihood, known.get(word, 1)) >= LIKELY
            }
        else:
            likely = _checked(answers, "answers", length)
        unlisted = {word: known.get(word, 1) for word in likely if word not in accepted}
        self.guesses = WordList({**accepted, **unlisted})
        self.answers = WordList(likely) if likely else self.guesses

    def candidates(self, board: Board, refused: Collection[str] = ()) -> dict[str, int]:
        """The words to play for, with likelihoods: those that fit from the narrowest list."""
        for word_list in (self.answers, self.guesses, self._shipped):
            if fitting := [word for word in word_list.fitting(board) if word not in refused]:
                return {word: word_list.likelihoods[word] for word in fitting}
        raise explain(board)

    def all_candidates(self, board: Board, refused: Collection[str] = ()) -> tuple[str, ...]:
        """Those, and then the rare words that fit, unless the game's answers are known."""
        rare = () if self.answers_are_given else self.guesses.fitting(board)
        words = dict.fromkeys((*self.candidates(board, refused), *rare))
        return tuple(word for word in words if word not in refused)

    def question(self, board: Board, refused: Collection[str] = (), *, hard: bool) -> Question:
        """What to ask the search about this board."""
        candidates = self.candidates(board, refused)
        allowed = self.guesses.using_hints(board) if hard else self.guesses.words
        others = [word for word in allowed if word not in candidates and word not in refused]
        words, weights = [*candidates, *others], [*candidates.values()]
        return Question(words, weights, board.turns_left, hard, board.repeats)


def _checked(words: Words, role: str, length: int) -> dict[str, int]:
    if not words:
        raise BadInput(f"The list of {role} is empty. Give at least one word of {length} letters.")
    if len(words) > MOST_WORDS:
        raise BadInput(
            f"The list of {role} has {len(words):,} words of {length} letters, and the most is "
            f"{MOST_WORDS:,}. Give a shorter list."
        )
    for word in words:
        if len(word) != length or not is_word(word.lower()):
            raise BadInput(
                f"{word!r} is among the {role}, but is not {in_words(length)} letters from a to z."
            )
    if not isinstance(words, Mapping):
        return dict.fromkeys(sorted(map(str.lower, words)), 1)
    highest = max(words.values()) or 1
    # Sorting first keeps the order of those that round to the same likelihood.
    by_frequency = sorted(words, key=words.__getitem__, reverse=True)
    return {word.lower(): max(1, round(words[word] / highest * CERTAIN)) for word in by_frequency}
