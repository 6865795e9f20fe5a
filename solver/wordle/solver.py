"""The next guess from any board, the outlook after other guesses, and the grade of a played row."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np

from solver.errors import BadInput
from solver.wordle import book, search
from solver.wordle.lexicon import DATA, Lexicon, Words
from solver.wordle.patterns import words_left
from solver.wordle.remarks import Chance, Ignored, Split, ignored
from solver.wordle.rules import (
    USUAL_SIZE,
    Board,
    Clue,
    NoWordFits,
    Repeats,
    Size,
    could_all_be_right,
    marks,
    rules_explaining,
)
from solver.wordle.search import Question

# Enough for every board that arises when all the answers of a usual list are played.
_BOARDS_REMEMBERED = 8192
_OUTLOOKS = 5
# A word is graded with this part of the work of choosing one. Eight times as much moves a skill by
# a point or two at most.
_SKILL_SHARE = 16


@dataclass(frozen=True)
class Suggestion:
    guess: str
    candidates: tuple[str, ...]
    """Every word that may still be the secret, likeliest first."""
    rare: tuple[str, ...] = ()
    """The last of the candidates: those that a game is unlikely to choose."""


@dataclass(frozen=True)
class Outlook:
    """What a guess would leave, for a person who is choosing between several."""

    guess: str
    mean_left: float
    """How many of the candidates would still fit, weighted by likelihood. A win leaves none."""
    most_left: int
    could_win: bool
    mean_guesses: float
    """How many guesses the game then takes on average, this one included."""


@dataclass(frozen=True)
class Grade:
    """A row that was played when no known word fitted has nothing from `best` on."""

    before: int
    """How many words fitted before the row."""
    left: tuple[str, ...]
    """Those that fit after it, likeliest first."""
    chance: Chance
    ignored: tuple[Ignored, ...]
    best: str | None = None
    skill: int | None = None
    luck: int | None = None
    split: Split | None = None


class Solver:
    """Suggests the guess that best avoids a loss, and then the one that wins soonest on average.

    A list left as None is the shipped one, and one that is a mapping gives each word's frequency.
    Your own lists of up to five letters need a long search for their opener, which reports to
    `progress(done, total)` and is kept in the folder `cache`.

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
        progress: search.Progress | None = None,
    ) -> None:
        self.empty_board = Board((), size, repeats)
        self._lexicon = Lexicon(answers, guesses, size.length)
        self._hard = hard
        self._cache = cache
        self._progress = progress
        self._budget = search.budget_for(size.length, own_lists=(answers, guesses) != (None, None))
        self._books: dict[Board, book.Book | None] = {}
        self._remembered = lru_cache(_BOARDS_REMEMBERED)(self._suggest)
        self._remembered_outlooks = lru_cache(_BOARDS_REMEMBERED)(self._outlooks)
        self._remembered_means = lru_cache(_BOARDS_REMEMBERED)(self._means)

    @property
    def answers(self) -> tuple[str, ...]:
        """The likely answers, likeliest first."""
        return self._lexicon.answers.words

    def suggest(self, board: Board, refused: Collection[str] = ()) -> Suggestion:
        """The best guess that the game has not refused. Raises `NoWordFits`."""
        return self._remembered(self._adopt(board), frozenset(word.lower() for word in refused))

    def repeats_for(self, board: Board, refused: Collection[str] = ()) -> Repeats:
        """The rule to go by: the board's own, unless only the naive one explains the clues.

        Where both could, the naive one is taken only if no known word fits without it.

        >>> Solver().repeats_for(Board((Clue("geese", "BYYGG"),)))
        <Repeats.NAIVE: 'naive'>
        """
        board = self._adopt(board)
        explaining = rules_explaining(board.clues)
        if board.repeats == Repeats.NAIVE or Repeats.NAIVE not in explaining:
            return board.repeats
        if Repeats.USUAL not in explaining:
            return Repeats.NAIVE
        for repeats in Repeats:
            with suppress(NoWordFits):
                if not board.is_won:
                    self._lexicon.candidates(replace(board, repeats=repeats), refused)
                return repeats
        return Repeats.USUAL

    def outlooks(self, board: Board, refused: Collection[str] = ()) -> tuple[Outlook, ...]:
        """The suggested guess, a few other good ones and the likeliest word, by `mean_guesses`.

        The suggestion has had a wider search than these figures have. A word that only the
        narrower search puts ahead of it is left out.

        >>> solver = Solver(["batch", "catch", "hatch", "match"], ["climb"])
        >>> solver.outlooks(Board())[0]
        Outlook(guess='climb', mean_left=1.0, most_left=1, could_win=False, mean_guesses=2.0)
        """
        return self._remembered_outlooks(self._adopt(board), frozenset(refused))

    def grade(self, board: Board, clue: Clue) -> Grade:
        """How well a row was played on this board, and how kindly it was marked.

        >>> solver = Solver(["batch", "catch", "hatch", "match"], ["climb"])
        >>> row = solver.grade(Board(), Clue("batch", "GGGGG"))
        >>> row.before, row.left, row.best, row.skill, row.luck
        (4, ('batch',), 'climb', 50, 88)
        """
        board, left = self._adopt(board), tuple[str, ...]()
        with suppress(NoWordFits):
            after = board.after(clue)
            left = (clue.word,) if clue.is_win else self._lexicon.all_candidates(after)
        slips = ignored(clue.word, board)
        try:
            best = self.suggest(board)
        except NoWordFits:
            return Grade(0, left, Chance.RULED_OUT if slips else Chance.UNKNOWN_WORD, slips)
        likely = self._lexicon.candidates(board)
        theirs, ours = (
            words_left(word, best.candidates, board.repeats) for word in (clue.word, best.guess)
        )
        # If no known word is left, the secret itself still is, so it counts as one.
        actual = 0 if clue.is_win else max(len({*left} & {*best.candidates}), 1)
        # The share of secrets, by likelihood, that would have left more words; ties count half.
        beaten = (np.sign(theirs[: len(likely)] - actual) + 1) @ [*likely.values()]
        return Grade(
            len(best.candidates),
            left,
            Chance.RULED_OUT if slips else self._chance(clue, best),
            slips,
            best.guess,
            self._skill(board, clue.word, best.guess),
            round(50 * int(beaten) / sum(likely.values())),
            Split(int(theirs.max()), int(ours.max())),
        )

    def play(self, secret: str, like: Board | None = None) -> tuple[str, ...]:
        """The guesses made against this secret. The last is the secret unless the game is lost.

        The game has the size and the rule of the board `like`, if one is given.
        """
        start = replace(like or self.empty_board, clues=())
        return self._play(secret, start, lambda board: self.suggest(board).guess)

    def play_naively(self, secret: str, rng: Random) -> tuple[str, ...]:
        """The same for a player who guesses any word that still fits."""
        return self._play(
            secret, self.empty_board, lambda board: rng.choice([*self._lexicon.candidates(board)])
        )

    def _chance(self, clue: Clue, fitting: Suggestion) -> Chance:
        """That of a guess which fits the clues."""
        if clue.word in fitting.candidates:
            return Chance.RARE if clue.word in fitting.rare else Chance.LIKELY
        is_no_answer = self._lexicon.answers_are_given and not clue.is_win
        return Chance.NO_ANSWER if is_no_answer else Chance.UNKNOWN_WORD

    def _skill(self, board: Board, guess: str, best: str) -> int:
        """100, less one for each hundredth of a guess that this word costs beside the best.

        In the last row only the chance of winning counts, as a share of the best word's.
        """
        if guess == best:
            return 100
        if board.turns_left == 1:
            weights = self._lexicon.candidates(board)
            return round(100 * weights.get(guess, 0) / weights[best])
        # Each word is searched by itself, so that its figures serve every game that has this board.
        means = (self._remembered_means(board, word) for word in (guess, best))
        *_, (theirs, ours) = zip(*means, strict=False)
        return min(max(round(100 * (1 - theirs + ours)), 0), 100)

    def _means(self, board: Board, guess: str) -> list[float]:
        opening = None if board.clues or self._budget == search.THOROUGH else self._books.get(board)
        if opening and opening.mean_guesses and guess == opening.openers[0]:
            return [opening.mean_guesses]
        question = self._lexicon.question(board, hard=self._hard)
        means = search.ever_wider_means(
            question, [guess], self._budget // _SKILL_SHARE, self._progress
        )
        return [mean for (mean,) in means]

    def _play(self, secret: str, board: Board, choose: Callable[[Board], str]) -> tuple[str, ...]:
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
        # The book ignores refused words, so it is not asked once they leave one or two candidates.
        needs_thought = len(question.candidates) > 2 and board.turns_left > 1
        advice = self._advice(board) if needs_thought else []
        from_book = (word for word in advice if word not in refused)
        guess = next(from_book, None) or search.best_guess(question, self._budget, self._progress)
        candidates = self._lexicon.all_candidates(board, refused)
        likely = self._lexicon.answers.likelihoods
        return Suggestion(guess, candidates, tuple(w for w in candidates if w not in likely))

    def _outlooks(self, board: Board, refused: frozenset[str]) -> tuple[Outlook, ...]:
        best = self.suggest(board, refused)
        question = self._lexicon.question(board, refused, hard=self._hard)
        others = [word for word in search.best_looking(question, _OUTLOOKS) if word != best.guess]
        guesses = [*dict.fromkeys((best.guess, *others[: _OUTLOOKS - 2], best.candidates[0]))]
        means = search.mean_guesses(question, guesses, self._budget, self._progress)
        ranked = sorted(zip(guesses, means, strict=True), key=lambda pair: pair[1])
        return tuple(_outlook(guess, question, mean) for guess, mean in ranked if mean >= means[0])

    def _advice(self, board: Board) -> list[str]:
        """What the opening book says. Only an unplayed board is worth preparing one for."""
        if len(board.clues) > 1:
            return []
        empty = replace(board, clues=())
        if not self._books.get(empty):
            self._books[empty] = self._book_for(empty, may_prepare=not board.clues)
        known = self._books[empty]
        return known.advice(board) if known else []

    def _book_for(self, empty: Board, may_prepare: bool) -> book.Book | None:
        opening = self._lexicon.question(empty, hard=self._hard)
        if self._budget == search.THOROUGH:
            cached = book.load(self._cache, opening) if self._cache else None
            return cached or (self._prepare(opening) if may_prepare else None)
        usual = replace(opening, turns=USUAL_SIZE.rows, repeats=Repeats.USUAL)
        shipped = book.load(DATA, usual)
        # A good opener is good under any rule, but the replies to it are not.
        return book.Book(shipped.openers, {}) if shipped and usual != opening else shipped

    def _prepare(self, opening: Question) -> book.Book:
        prepared = book.prepare(opening, search.PREPARATION, self._progress)
        if self._cache:
            # A cache that cannot be written only costs the next run some time.
            with suppress(OSError):
                book.save(self._cache, opening, prepared)
        return prepared


def _outlook(guess: str, question: Question, mean_guesses: float) -> Outlook:
    """What is left of the question's candidates after this guess.

    >>> _outlook("batch", Question(["batch", "catch", "hatch"], [1, 1, 1], 6), 2.0).most_left
    2
    """
    left = words_left(guess, question.candidates, question.repeats)
    mean = float(np.average(left, weights=question.weights))
    return Outlook(guess, mean, int(left.max()), guess in question.candidates, mean_guesses)
