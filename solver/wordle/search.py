"""Look ahead to the end of the game, following the few most promising guesses at each turn.

A plan's cost is the number of guesses it takes for each candidate, weighted by likelihood and
summed. A lost game adds `LOSS` guesses. Words are indices into the question's `words`.
The functions at the end run ever wider searches, within a budget of work.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.wordle.patterns import Indices, PatternTable, rank, spell, use_hints
from solver.wordle.rules import Clue, Repeats, marks

LOSS = 10**9
WIDEST = 250

# Work is counted in table cells rather than seconds, so that every machine finds the same guess.
# One step in Python takes as long as this many cells, and 100 million take about a second.
_STEP = 3000
# With more candidates than this, guessing one of them hardly ever tells the rest apart.
_HANDFUL = 16

Group = tuple[int, ...]
"""Candidates, likeliest first."""


@dataclass(frozen=True)
class Question:
    """Which word should be guessed now?"""

    words: Sequence[str]
    """All that may be guessed. The candidates come first."""
    weights: Sequence[int]
    """The likelihood of each candidate, highest first."""
    turns: int
    hard: bool = False
    repeats: Repeats = Repeats.USUAL

    @property
    def candidates(self) -> tuple[str, ...]:
        return tuple(self.words[: len(self.weights)])


class State(NamedTuple):
    candidates: Group
    turns: int
    allowed: Indices
    """The words that may be guessed, which hard mode narrows."""
    allowed_hash: int = 0

    @property
    def key(self) -> tuple[Group, int, int]:
        return self.candidates, self.turns, self.allowed_hash


class Plan(NamedTuple):
    cost: float
    guess: int | None
    """None when all that is known is that no plan costs less than `cost`."""


class Search:
    """Branch and bound over one question. `spend` hears of all work, and may raise to end it."""

    def __init__(
        self, question: Question, spend: Callable[[int], None] = lambda work: None
    ) -> None:
        self._words, self._weights, self._hard = question.words, question.weights, question.hard
        self._repeats = question.repeats
        self._spend = spend
        self._weight_array = np.array(self._weights, np.int64)
        self._spelt = spell(self._words)
        self._table = PatternTable(self._spelt, self._spelt[:, : len(self._weights)], self._repeats)
        self._rankings: dict[object, NDArray[np.int32]] = {}
        self._plans: dict[object, Plan] = {}
        candidates = tuple(range(len(self._weights)))
        self.start = State(candidates, question.turns, np.arange(len(self._words)))

    def best_looking(self, count: int) -> list[int]:
        """The most promising first guesses, without looking ahead."""
        return [guess for guess, _ in self._ranked(self.start, count)]

    def plan(self, state: State, width: int, limit: float = inf) -> Plan:
        """The cheapest plan below `limit` that keeps to the `width` best-looking guesses a turn."""
        if len(state.candidates) <= 2 or state.turns == 1:
            return Plan(self._floor(state.candidates, state.turns), state.candidates[0])
        known = self._plans.get((state.key, width))
        if known and (known.guess is not None or known.cost >= limit):
            return known
        best = Plan(limit, None)
        # Only a guess that may win can average under two guesses, and those are quick to rank.
        two_each = 2 * self._weight(state.candidates)
        if len(state.candidates) <= _HANDFUL:
            for guess, floor in self._ranked(state, width, candidates_only=True):
                if floor <= two_each and floor < best.cost:
                    best = self._better(best, state, guess, width)
        if best.cost > two_each:
            for guess, floor in self._ranked(state, width):
                if floor < best.cost:
                    best = self._better(best, state, guess, width)
        self._plans[state.key, width] = best
        return best

    def cost(self, state: State, guess: int, width: int, limit: float = inf) -> float:
        """The cost of playing `guess` and planning on from there, exact if it is below `limit`."""
        self._spend(_STEP + 30 * len(state.candidates))
        groups = self.groups(state, guess)
        floors = [self._floor(group, state.turns - 1) for group in groups]
        cost: float = self._weight(state.candidates) + sum(floors)
        for group, floor in zip(groups, floors, strict=True):
            if cost >= limit or len(group) <= 2:
                break
            after = self.after(state, guess, group)
            cost += self.plan(after, width, limit - cost + floor).cost - floor
        return cost

    def groups(self, state: State, guess: int) -> list[Group]:
        """The candidates left by each way that the guess could miss, the largest group first."""
        groups = defaultdict(list)
        patterns = self._table.column(np.array(state.candidates), guess)
        for word, pattern in zip(state.candidates, patterns, strict=True):
            if word != guess:
                groups[pattern].append(word)
        return sorted(map(tuple, groups.values()), key=len, reverse=True)

    def after(self, state: State, guess: int, group: Group) -> State:
        if not self._hard:
            return State(group, state.turns - 1, state.allowed)
        self._spend(_STEP + 2 * len(state.allowed))
        spelt = self._spelt.take(state.allowed, axis=1)
        allowed = state.allowed[use_hints(self.clue(guess, group), spelt, self._repeats)]
        return State(group, state.turns - 1, allowed, hash(allowed.tobytes()))

    def clue(self, guess: int, group: Group) -> Clue:
        word = self._words[guess]
        return Clue(word, marks(word, self._words[group[0]], self._repeats))

    def _better(self, best: Plan, state: State, guess: int, width: int) -> Plan:
        cost = self.cost(state, guess, width, best.cost)
        return Plan(cost, guess) if cost < best.cost else best

    def _ranked(
        self, state: State, count: int, *, candidates_only: bool = False
    ) -> Iterator[tuple[int, int]]:
        """The best-looking guesses, each with a floor under its cost."""
        key = state.key, candidates_only
        last_clue = state.turns == 2
        if key not in self._rankings:
            candidates = np.array(state.candidates)
            guesses = candidates if candidates_only else state.allowed
            self._rankings[key] = rank(
                self._table,
                candidates,
                self._weight_array,
                guesses,
                WIDEST,
                last_clue=last_clue,
                on_rows=lambda rows: self._spend(2 * _STEP + rows * (len(guesses) + _STEP // 2)),
            )
        two_each = 2 * self._weight(state.candidates)
        for guess, delayed in self._rankings[key][:count].tolist():
            hit = self._weights[guess] if guess in state.candidates else 0
            yield guess, two_each - hit + delayed * (LOSS if last_clue else 1)

    def _floor(self, candidates: Group, turns: int) -> int:
        """The cost if the likeliest told all others apart: exact for two words or one turn."""
        likeliest = self._weights[candidates[0]]
        return likeliest + (self._weight(candidates) - likeliest) * (2 if turns > 1 else 1 + LOSS)

    def _weight(self, candidates: Group) -> int:
        return sum(map(self._weights.__getitem__, candidates))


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


class OutOfWork(Exception):
    pass


@dataclass
class Meter:
    """Counts work, reports it once it is long enough to notice, and ends it at `stop_at`."""

    budget: int
    progress: Progress | None
    stop_at: float = inf
    spent: int = 0

    def spend(self, work: int) -> None:
        self.spent += work
        self._report(min(self.spent, self.budget - 1))
        if self.spent > self.stop_at:
            raise OutOfWork

    def finish(self) -> None:
        self._report(self.budget)

    def _report(self, done: int) -> None:
        if self.progress and min(self.spent, self.budget) > QUICK:
            self.progress(done, self.budget)


def budget_for(length: int, *, own_lists: bool) -> int:
    """The work that one guess is worth. Long words take so few guesses that more gains little."""
    if length > _SHORT:
        return QUICK // 2
    return THOROUGH if own_lists else QUICK


def best_guess(question: Question, budget: int, progress: Progress | None = None) -> str:
    """The first guess of the widest search that the budget lets finish."""
    if len(question.weights) <= 2 or question.turns <= 1:
        return question.words[0]
    question = _sampled(question)
    meter = Meter(budget, progress)
    search = Search(question, meter.spend)
    (guess,) = search.best_looking(1)
    meter.stop_at = budget
    to_beat = inf
    with suppress(OutOfWork):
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
    return ever_wider_means(question, guesses, budget, progress)[-1]


def ever_wider_means(
    question: Question, guesses: Sequence[str], budget: int, progress: Progress | None = None
) -> list[list[float]]:
    """`mean_guesses` at each width that the budget lets finish, and always at the narrowest."""
    if question.turns <= 1:
        weights = dict(zip(question.candidates, question.weights, strict=True))
        chances = (weights.get(guess, 0) / sum(question.weights) for guess in guesses)
        return [[1 + (1 - chance) * LOST_GUESSES for chance in chances]]
    question = _sampled(question)
    words = [*dict.fromkeys((*question.words, *guesses))]
    meter = Meter(budget, progress)
    search = Search(replace(question, words=words), meter.spend)
    # A guess that is in no list is played once, and never planned with.
    start = search.start._replace(allowed=search.start.allowed[: len(question.words)])
    means, total = [], sum(question.weights)
    with suppress(OutOfWork):
        for width in _WIDTHS:
            costs = [search.cost(start, words.index(guess), width) for guess in guesses]
            means.append([(cost % LOSS + cost // LOSS * LOST_GUESSES) / total for cost in costs])
            meter.stop_at = budget
    meter.finish()
    return means


def _sampled(question: Question) -> Question:
    """For long words, an even sample of the candidates, and the most familiar guesses."""
    if len(question.words[0]) <= _SHORT:
        return question
    step = -(-len(question.weights) // _MOST_CANDIDATES)
    words = [*dict.fromkeys((*question.candidates[::step], *question.words[:_MOST_GUESSES]))]
    return replace(question, words=words, weights=question.weights[::step])
