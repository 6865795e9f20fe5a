"""How hard to think: ever wider searches, within a budget of work."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import inf

from solver.wordle.book import Book
from solver.wordle.search import LOSS, WIDEST, Question, Search

Progress = Callable[[int, int], None]

# Budgets, in the search's units of work: roughly half a second, five seconds and a minute.
QUICK = 50_000_000
THOROUGH = 500_000_000
PREPARATION = 6_000_000_000

# Words of up to this length have patterns of one byte, and are searched in full. Longer ones would
# need too much time and memory, and a sample of them chooses about as well.
_SHORT = 5
_MOST_CANDIDATES = 1200
_MOST_GUESSES = 6000

LOST_GUESSES = 4
"""Added to a lost game's guesses, so that one figure can tell a person both speed and risk."""

_WIDTHS = (1, 3, 10, 30, 100, WIDEST)
# Openers meet in rounds of (how many are left, how wide each is searched). Losses count only in
# the final, because a narrow search runs into some that a wider one avoids.
_FINAL = (5, 30)
_ROUNDS = ((40, 1), (16, 3), (8, 10), _FINAL)
_REPLY_WIDTHS = (30, 100, WIDEST)


class _OutOfWork(Exception):
    pass


@dataclass
class _Meter:
    """Counts work, reports it once it is long enough to notice, and ends it at `stop_at`."""

    budget: int
    progress: Progress | None
    stop_at: float = inf
    spent: int = 0

    def spend(self, work: int) -> None:
        self.spent += work
        self._report(min(self.spent, self.budget - 1))
        if self.spent > self.stop_at:
            raise _OutOfWork

    def finish(self) -> None:
        self._report(self.budget)

    def _report(self, done: int) -> None:
        if self.progress and min(self.spent, self.budget) > QUICK:
            self.progress(done, self.budget)


def budget_for(length: int, *, own_lists: bool) -> int:
    """The work that one guess is worth. Long words fall so soon that thought gains little."""
    if length > _SHORT:
        return QUICK // 2
    return THOROUGH if own_lists else QUICK


def best_guess(question: Question, budget: int, progress: Progress | None = None) -> str:
    """The first guess of the widest search that the budget lets finish."""
    if len(question.weights) <= 2 or question.turns <= 1:
        return question.words[0]
    question = _sampled(question)
    meter = _Meter(budget, progress)
    search = Search(question, meter.spend)
    (guess,) = search.best_looking(1)
    meter.stop_at = budget
    to_beat = inf
    with suppress(_OutOfWork):
        for width in _WIDTHS:
            plan = search.plan(search.start, width, to_beat)
            if plan.guess is not None:
                to_beat, guess = plan.cost, plan.guess
    meter.finish()
    return question.words[guess]


def best_looking(question: Question, count: int) -> list[str]:
    """The most promising guesses, without looking ahead."""
    if len(question.weights) <= 2 or question.turns <= 1:
        return [*question.candidates[:count]]
    question = _sampled(question)
    return [question.words[guess] for guess in Search(question).best_looking(count)]


def mean_guesses(
    question: Question, guesses: Sequence[str], budget: int, progress: Progress | None = None
) -> list[float]:
    """For each guess, how many the game takes on average from here, that one included.

    All are searched equally widely, so that they can be compared. They need not be known words.

    >>> words = ["batch", "catch", "hatch", "match"]
    >>> mean_guesses(Question(words, [1, 1, 1, 1], turns=6), ["climb", "batch"], QUICK)
    [2.0, 2.5]
    """
    if question.turns <= 1:
        weights = dict(zip(question.candidates, question.weights, strict=True))
        chances = (weights.get(guess, 0) / sum(question.weights) for guess in guesses)
        return [1 + (1 - chance) * LOST_GUESSES for chance in chances]
    question = _sampled(question)
    words = [*dict.fromkeys((*question.words, *guesses))]
    meter = _Meter(budget, progress)
    search = Search(replace(question, words=words), meter.spend)
    # A guess that is in no list is played once, and never planned with.
    start = search.start._replace(allowed=search.start.allowed[: len(question.words)])
    with suppress(_OutOfWork):
        for width in _WIDTHS:
            costs = [search.cost(start, words.index(guess), width) for guess in guesses]
            meter.stop_at = budget
    meter.finish()
    return [(cost % LOSS + cost // LOSS * LOST_GUESSES) / sum(question.weights) for cost in costs]


def prepare(question: Question, budget: int, progress: Progress | None = None) -> Book:
    """Find the best openers, and with the work left over the second guesses after the best."""
    meter = _Meter(budget, progress)
    search = Search(question, meter.spend)
    openers = search.best_looking(_ROUNDS[0][0])
    replies: dict[str, str] = {}
    meter.stop_at = budget
    with suppress(_OutOfWork):
        for entrants, width in _ROUNDS:
            _hold_round(search, openers, entrants, width)
        # Where a loss cannot be avoided, as in hard mode, the widest search may never finish.
        for width, group in product(_REPLY_WIDTHS, search.groups(search.start, openers[0])):
            reply = search.plan(search.after(search.start, openers[0], group), width).guess
            assert reply is not None
            replies[str(search.clue(openers[0], group))] = question.words[reply]
    meter.finish()
    return Book([question.words[opener] for opener in openers], replies)


def _sampled(question: Question) -> Question:
    """For long words, an even sample of the candidates, and the most familiar guesses."""
    if len(question.words[0]) <= _SHORT:
        return question
    step = -(-len(question.weights) // _MOST_CANDIDATES)
    words = [*dict.fromkeys((*question.candidates[::step], *question.words[:_MOST_GUESSES]))]
    return replace(question, words=words, weights=question.weights[::step])


def _hold_round(search: Search, openers: list[int], entrants: int, width: int) -> None:
    """Sort the leading openers by cost, as many of them as are played out before work ends."""
    costs: dict[int, float] = {}
    try:
        for opener in openers[:entrants]:
            cost = search.cost(search.start, opener, width)
            costs[opener] = cost if (entrants, width) == _FINAL else cost % LOSS
    finally:
        openers[: len(costs)] = sorted(costs, key=costs.__getitem__)
