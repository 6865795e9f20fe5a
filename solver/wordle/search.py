"""Look ahead to the end of the game, following the few most promising guesses at each turn.

A plan's cost is the number of guesses it takes for each candidate, weighted by likelihood and
summed. A lost game adds `LOSS` guesses. Words are indices into the question's `words`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.wordle.patterns import Indices, PatternTable, spell, use_hints
from solver.wordle.ranking import rank
from solver.wordle.rules import Clue, Repeats, marks

LOSS = 10**9
WIDEST = 250

# Work is counted in table cells rather than seconds, so that every machine finds the same guess.
# A step of Python is worth this many, and 100 million take about a second.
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


class Position(NamedTuple):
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
        self.start = Position(candidates, question.turns, np.arange(len(self._words)))

    def best_looking(self, count: int) -> list[int]:
        """The most promising first guesses, without looking ahead."""
        return [guess for guess, _ in self._ranked(self.start, count)]

    def plan(self, position: Position, width: int, limit: float = inf) -> Plan:
        """The cheapest plan below `limit` that keeps to the `width` best-looking guesses a turn."""
        if len(position.candidates) <= 2 or position.turns == 1:
            return Plan(self._floor(position.candidates, position.turns), position.candidates[0])
        known = self._plans.get((position.key, width))
        if known and (known.guess is not None or known.cost >= limit):
            return known
        best = Plan(limit, None)
        # Only a candidate can beat two guesses a word, and ranking those alone is far cheaper.
        two_each = 2 * self._weight(position.candidates)
        if len(position.candidates) <= _HANDFUL:
            for guess, floor in self._ranked(position, width, candidates_only=True):
                if floor <= two_each and floor < best.cost:
                    best = self._better(best, position, guess, width)
        if best.cost > two_each:
            for guess, floor in self._ranked(position, width):
                if floor < best.cost:
                    best = self._better(best, position, guess, width)
        self._plans[position.key, width] = best
        return best

    def cost(self, position: Position, guess: int, width: int, limit: float = inf) -> float:
        """The cost of playing `guess` and planning on from there, exact if it is below `limit`."""
        self._spend(_STEP + 30 * len(position.candidates))
        groups = self.groups(position, guess)
        floors = [self._floor(group, position.turns - 1) for group in groups]
        cost: float = self._weight(position.candidates) + sum(floors)
        for group, floor in zip(groups, floors, strict=True):
            if cost >= limit or len(group) <= 2:
                break
            after = self.after(position, guess, group)
            cost += self.plan(after, width, limit - cost + floor).cost - floor
        return cost

    def groups(self, position: Position, guess: int) -> list[Group]:
        """The candidates left by each way that the guess could miss, the largest group first."""
        groups = defaultdict(list)
        patterns = self._table.column(np.array(position.candidates), guess)
        for word, pattern in zip(position.candidates, patterns, strict=True):
            if word != guess:
                groups[pattern].append(word)
        return sorted(map(tuple, groups.values()), key=len, reverse=True)

    def after(self, position: Position, guess: int, group: Group) -> Position:
        if not self._hard:
            return Position(group, position.turns - 1, position.allowed)
        self._spend(_STEP + 2 * len(position.allowed))
        spelt = self._spelt.take(position.allowed, axis=1)
        allowed = position.allowed[use_hints(self.clue(guess, group), spelt, self._repeats)]
        return Position(group, position.turns - 1, allowed, hash(allowed.tobytes()))

    def clue(self, guess: int, group: Group) -> Clue:
        word = self._words[guess]
        return Clue(word, marks(word, self._words[group[0]], self._repeats))

    def _better(self, best: Plan, position: Position, guess: int, width: int) -> Plan:
        cost = self.cost(position, guess, width, best.cost)
        return Plan(cost, guess) if cost < best.cost else best

    def _ranked(
        self, position: Position, count: int, *, candidates_only: bool = False
    ) -> Iterator[tuple[int, int]]:
        """The best-looking guesses, each with a floor under its cost."""
        key = position.key, candidates_only
        last_clue = position.turns == 2
        if key not in self._rankings:
            candidates = np.array(position.candidates)
            guesses = candidates if candidates_only else position.allowed
            self._rankings[key] = rank(
                self._table,
                candidates,
                self._weight_array,
                guesses,
                WIDEST,
                last_clue=last_clue,
                on_rows=lambda rows: self._spend(2 * _STEP + rows * (len(guesses) + _STEP // 2)),
            )
        two_each = 2 * self._weight(position.candidates)
        for guess, delayed in self._rankings[key][:count].tolist():
            hit = self._weights[guess] if guess in position.candidates else 0
            yield guess, two_each - hit + delayed * (LOSS if last_clue else 1)

    def _floor(self, candidates: Group, turns: int) -> int:
        """The cost if the likeliest told all others apart: exact for two words or one turn."""
        likeliest = self._weights[candidates[0]]
        return likeliest + (self._weight(candidates) - likeliest) * (2 if turns > 1 else 1 + LOSS)

    def _weight(self, candidates: Group) -> int:
        return sum(map(self._weights.__getitem__, candidates))
