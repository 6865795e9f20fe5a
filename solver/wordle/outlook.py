"""What a guess would leave, for a person who is choosing between several."""

from collections import Counter
from dataclasses import dataclass

from solver.wordle.rules import marks
from solver.wordle.search import Question


@dataclass(frozen=True)
class Outlook:
    guess: str
    mean_left: float
    """How many of the candidates would still fit, weighted by likelihood. A win leaves none."""
    most_left: int
    could_win: bool
    mean_guesses: float
    """How many guesses the game then takes on average, this one included."""


def outlook(guess: str, question: Question, mean_guesses: float) -> Outlook:
    """What is left of the question's candidates after this guess.

    >>> outlook("batch", Question(["batch", "catch", "hatch"], [1, 1, 1], 6), 2.0).most_left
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
