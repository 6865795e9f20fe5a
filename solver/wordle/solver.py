"""The next guess from any board."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

from solver.wordle import book, effort
from solver.wordle.conflicts import NoWordFits, could_all_be_right
from solver.wordle.lexicon import DATA, Lexicon
from solver.wordle.rules import WIN, Board, Clue, marks
from solver.wordle.search import Question

# Enough for every board that arises when all the answers of a usual list are played.
_BOARDS_REMEMBERED = 8192


@dataclass(frozen=True)
class Suggestion:
    guess: str
    candidates: tuple[str, ...]
    """The words that may still be the secret, likeliest first."""


class Solver:
    """Suggests the guess that best avoids a loss, and then the one that wins soonest on average.

    A list left as None is the shipped one. Other lists need a long search for their opener, which
    reports to `progress(done, total)` and is kept in the folder `cache`.

    >>> Solver(["batch", "catch", "hatch", "match"], ["climb"]).play("hatch")
    ('climb', 'hatch')
    """

    def __init__(
        self,
        answers: Sequence[str] | None = None,
        guesses: Sequence[str] | None = None,
        *,
        hard: bool = False,
        cache: Path | None = None,
        progress: effort.Progress | None = None,
    ) -> None:
        self._lexicon = Lexicon(answers, guesses)
        self._hard = hard
        self._cache = cache
        self._progress = progress
        self._budget = effort.QUICK if answers is None and guesses is None else effort.THOROUGH
        self._book: book.Book | None = None
        self._remembered = lru_cache(_BOARDS_REMEMBERED)(self._suggest)

    @property
    def answers(self) -> tuple[str, ...]:
        """The likely answers, likeliest first."""
        return self._lexicon.answers.words

    def suggest(self, board: Board, refused: Collection[str] = ()) -> Suggestion:
        """The best guess that the game has not refused. Raises `NoWordFits`."""
        return self._remembered(board, frozenset(word.lower() for word in refused))

    def play(self, secret: str) -> tuple[str, ...]:
        """The guesses made against this secret. The last is the secret unless the game is lost."""
        return _play(secret, lambda board: self.suggest(board).guess)

    def play_naively(self, secret: str, rng: Random) -> tuple[str, ...]:
        """The same for a player who guesses any word that still fits."""
        return _play(secret, lambda board: rng.choice([*self._lexicon.candidates(board)]))

    def _suggest(self, board: Board, refused: frozenset[str]) -> Suggestion:
        if board.is_won and could_all_be_right(board.clues):
            winner = next(clue.word for clue in board.clues if clue.marks == WIN)
            return Suggestion(winner, (winner,))
        question = self._lexicon.question(board, refused, hard=self._hard)
        # The book knows nothing of refusals, which may have left too few words to need it.
        advice = self._advice(board) if len(question.candidates) > 2 else []
        from_book = (word for word in advice if word not in refused)
        guess = next(from_book, None) or effort.best_guess(question, self._budget, self._progress)
        return Suggestion(guess, question.candidates)

    def _advice(self, board: Board) -> list[str]:
        """What the opening book says. Only an unplayed board is worth preparing one for."""
        if self._book is None and len(board.clues) <= 1:
            opening = self._lexicon.question(Board(), hard=self._hard)
            self._book = book.load(DATA, opening)
            if self._book is None and self._cache:
                self._book = book.load(self._cache, opening)
            if self._book is None and not board.clues:
                self._book = self._prepare(opening)
        return self._book.advice(board) if self._book else []

    def _prepare(self, opening: Question) -> book.Book:
        prepared = effort.prepare(opening, effort.PREPARATION, self._progress)
        if self._cache:
            # A cache that cannot be written only costs the next run some time.
            with suppress(OSError):
                book.save(self._cache, opening, prepared)
        return prepared


def _play(secret: str, choose: Callable[[Board], str]) -> tuple[str, ...]:
    board = Board()
    # A secret that is in no list ends its game when the known words run out.
    with suppress(NoWordFits):
        while not (board.is_won or board.is_lost):
            guess = choose(board)
            board = board.after(Clue(guess, marks(guess, secret.lower())))
    return tuple(clue.word for clue in board.clues)
