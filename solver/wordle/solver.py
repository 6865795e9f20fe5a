"""The next guess from any board."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

from solver.errors import BadInput
from solver.wordle import book, effort
from solver.wordle.conflicts import NoWordFits, could_all_be_right
from solver.wordle.lexicon import DATA, Lexicon, Words
from solver.wordle.rules import USUAL_SIZE, Board, Clue, Repeats, Size, marks
from solver.wordle.search import Question

# Enough for every board that arises when all the answers of a usual list are played.
_BOARDS_REMEMBERED = 8192


@dataclass(frozen=True)
class Suggestion:
    guess: str
    candidates: tuple[str, ...]
    """Every word that may still be the secret, likeliest first."""
    rare: tuple[str, ...] = ()
    """The last of the candidates: those that a game is unlikely to choose."""


class Solver:
    """Suggests the guess that best avoids a loss, and then the one that wins soonest on average.

    A list left as None is the shipped one. Other lists of up to five letters need a long search
    for their opener, which reports to `progress(done, total)` and is kept in the folder `cache`.
    `size` and `repeats` are those of the games that `play` plays. A board given to `suggest` has
    its own number of rows, and is marked naively if either it or the solver says so.

    >>> Solver(["batch", "catch", "hatch", "match"], ["climb"]).play("hatch")
    ('climb', 'hatch')
    >>> Solver(size=Size(length=9)).play("charlatan")[-1]
    'charlatan'
    """

    def __init__(
        self,
        answers: Words | None = None,
        guesses: Words | None = None,
        *,
        hard: bool = False,
        size: Size = USUAL_SIZE,
        repeats: Repeats = Repeats.USUAL,
        cache: Path | None = None,
        progress: effort.Progress | None = None,
    ) -> None:
        self.empty_board = Board((), size, repeats)
        self._lexicon = Lexicon(answers, guesses, size.length)
        self._hard = hard
        self._cache = cache
        self._progress = progress
        # Longer words fall in so few guesses that thinking for longer gains next to nothing.
        self._is_thorough = (answers, guesses) != (None, None) and size.length <= effort.SHORT
        self._books: dict[Board, book.Book | None] = {}
        self._remembered = lru_cache(_BOARDS_REMEMBERED)(self._suggest)

    @property
    def answers(self) -> tuple[str, ...]:
        """The likely answers, likeliest first."""
        return self._lexicon.answers.words

    def suggest(self, board: Board, refused: Collection[str] = ()) -> Suggestion:
        """The best guess that the game has not refused. Raises `NoWordFits`."""
        return self._remembered(self._adopt(board), frozenset(word.lower() for word in refused))

    def repeats_for(self, board: Board, refused: Collection[str] = ()) -> Repeats:
        """The rule to go by: the board's own, unless only the naive one lets a known word fit.

        >>> Solver().repeats_for(Board((Clue("geese", "BYYGG"),)))
        <Repeats.NAIVE: 'naive'>
        """
        board = self._adopt(board)
        for repeats in (board.repeats, Repeats.NAIVE):
            with suppress(NoWordFits):
                if not (board.is_won and could_all_be_right(board.clues, repeats)):
                    self._lexicon.candidates(replace(board, repeats=repeats), refused)
                return repeats
        return board.repeats

    def play(self, secret: str) -> tuple[str, ...]:
        """The guesses made against this secret. The last is the secret unless the game is lost."""
        return self._play(secret, lambda board: self.suggest(board).guess)

    def play_naively(self, secret: str, rng: Random) -> tuple[str, ...]:
        """The same for a player who guesses any word that still fits."""
        return self._play(secret, lambda board: rng.choice([*self._lexicon.candidates(board)]))

    def _play(self, secret: str, choose: Callable[[Board], str]) -> tuple[str, ...]:
        board = self.empty_board
        # A secret that is in no list ends its game when the known words run out.
        with suppress(NoWordFits):
            while not (board.is_won or board.is_lost):
                guess = choose(board)
                board = board.after(Clue(guess, marks(guess, secret.lower(), board.repeats)))
        return tuple(clue.word for clue in board.clues)

    def _adopt(self, board: Board) -> Board:
        if board.size.length != self.empty_board.size.length:
            raise BadInput(
                f"This board's words have {board.size.length} letters, and the solver's have "
                f"{self.empty_board.size.length}. Make it with Solver(size=board.size)."
            )
        is_naive = self.empty_board.repeats == Repeats.NAIVE
        return replace(board, repeats=Repeats.NAIVE) if is_naive else board

    def _suggest(self, board: Board, refused: frozenset[str]) -> Suggestion:
        if board.is_won and could_all_be_right(board.clues, board.repeats):
            winner = next(clue.word for clue in board.clues if clue.is_win)
            return Suggestion(winner, (winner,))
        question = self._lexicon.question(board, refused, hard=self._hard)
        # The book knows nothing of refusals, which may have left too few words to need it.
        advice = self._advice(board) if len(question.candidates) > 2 else []
        budget = effort.THOROUGH if self._is_thorough else effort.QUICK
        from_book = (word for word in advice if word not in refused)
        guess = next(from_book, None) or effort.best_guess(question, budget, self._progress)
        candidates = self._lexicon.all_candidates(board, refused)
        likely = self._lexicon.answers.likelihoods
        return Suggestion(guess, candidates, tuple(w for w in candidates if w not in likely))

    def _advice(self, board: Board) -> list[str]:
        """What the opening book says. Only an unplayed board is worth preparing one for."""
        empty = replace(board, clues=())
        if not self._books.get(empty) and len(board.clues) <= 1:
            opening = self._lexicon.question(empty, hard=self._hard)
            found = book.load(DATA, opening)
            if found is None and self._is_thorough:
                found = book.load(self._cache, opening) if self._cache else None
                if found is None and not board.clues:
                    found = self._prepare(opening)
            self._books[empty] = found
        known = self._books.get(empty)
        return known.advice(board) if known else []

    def _prepare(self, opening: Question) -> book.Book:
        prepared = effort.prepare(opening, effort.PREPARATION, self._progress)
        if self._cache:
            # A cache that cannot be written only costs the next run some time.
            with suppress(OSError):
                book.save(self._cache, opening, prepared)
        return prepared
