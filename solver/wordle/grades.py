"""How well a row was played, and how kindly it was marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from solver.wordle import effort
from solver.wordle.rules import Clue, marks
from solver.wordle.search import Question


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


def skill(
    guess: str, best: str, question: Question, budget: int, progress: effort.Progress | None
) -> int:
    """100, less one for each hundredth of a guess that this word costs on average beside the best.

    In the last row only the chance of winning counts, as a share of the best word's.
    """
    if guess == best:
        return 100
    if question.turns == 1:
        weights = dict(zip(question.candidates, question.weights, strict=True))
        return round(100 * weights.get(guess, 0) / weights[best])
    theirs, ours = effort.mean_guesses(question, [guess, best], budget, progress)
    return min(max(round(100 * (1 - theirs + ours)), 0), 100)


def luck(clue: Clue, fitting: Sequence[str], question: Question) -> int:
    """Of the secrets, by likelihood, the share that would have left more words; ties count half.

    >>> words = ["batch", "catch", "hatch", "match"]
    >>> luck(Clue("batch", "BGGGG"), words, Question(words, [1, 1, 1, 1], turns=6))
    38
    """
    rows = {word: marks(clue.word, word, question.repeats) for word in fitting}
    left = Counter(row for word, row in rows.items() if word != clue.word)
    # A secret that is in no list is left though no known word is.
    actual = 0 if clue.is_win else max(left[clue.marks], 1)
    beaten = sum(
        weight * (1 if left[rows[word]] > actual else 0.5 if left[rows[word]] == actual else 0)
        for word, weight in zip(question.candidates, question.weights, strict=True)
    )
    return round(100 * beaten / sum(question.weights))
