"""The next guess from any board, the outlook after other guesses, and the grade of a played row."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

from solver.errors import BadInput
from solver.wordle import book, search
from solver.wordle.lexicon import DATA, Lexicon, Words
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
    """A row that was played when no known word fitted has no `best`, `skill` or `luck`."""

    before: int
    """How many words fitted before the row."""
    left: tuple[str, ...]
    """Those that fit after it, likeliest first."""
    best: str | None = None
    skill: int | None = None
    luck: int | None = None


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
        try:
            best = self.suggest(board)
        except NoWordFits:
            return Grade(0, left)
        question = self._lexicon.question(board, hard=self._hard)
        return Grade(
            len(best.candidates),
            left,
            best.guess,
            _skill(clue.word, best.guess, question, self._budget, self._progress),
            _luck(clue, best.candidates, question),
        )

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
        return replace(shipped, replies={}) if shipped and usual != opening else shipped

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
    sizes: Counter[str] = Counter()
    weights: Counter[str] = Counter()
    for word, weight in zip(question.candidates, question.weights, strict=True):
        if word != guess:
            row = marks(guess, word, question.repeats)
            sizes[row] += 1
            weights[row] += weight
    mean = sum(sizes[row] * weights[row] for row in sizes) / sum(question.weights)
    most = max(sizes.values(), default=0)
    return Outlook(guess, mean, most, guess in question.candidates, mean_guesses)


def _skill(
    guess: str, best: str, question: Question, budget: int, progress: search.Progress | None
) -> int:
    """100, less one for each hundredth of a guess that this word costs on average beside the best.

    In the last row only the chance of winning counts, as a share of the best word's.
    """
    if guess == best:
        return 100
    if question.turns == 1:
        weights = dict(zip(question.candidates, question.weights, strict=True))
        return round(100 * weights.get(guess, 0) / weights[best])
    theirs, ours = search.mean_guesses(question, [guess, best], budget, progress)
    return min(max(round(100 * (1 - theirs + ours)), 0), 100)


def _luck(clue: Clue, fitting: Sequence[str], question: Question) -> int:
    """Of the secrets, by likelihood, the share that would have left more words; ties count half.

    >>> words = ["batch", "catch", "hatch", "match"]
    >>> _luck(Clue("batch", "BGGGG"), words, Question(words, [1, 1, 1, 1], turns=6))
    38
    """
    rows = {word: marks(clue.word, word, question.repeats) for word in fitting}
    left = Counter(row for word, row in rows.items() if word != clue.word)
    # If no known word is left, the secret itself still is, so it counts as one.
    actual = 0 if clue.is_win else max(left[clue.marks], 1)
    beaten = sum(
        weight * (1 if left[rows[word]] > actual else 0.5 if left[rows[word]] == actual else 0)
        for word, weight in zip(question.candidates, question.weights, strict=True)
    )
    return round(100 * beaten / sum(question.weights))
