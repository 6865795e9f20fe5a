"""How hard to try. Budgets count positions, not seconds, so every machine gives the same answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

Progress = Callable[[int], None]
"""Told how many positions have been examined, many times a second. It may raise to stop."""

_PROGRESS_EVERY = 64


@dataclass(frozen=True)
class Effort:
    width: int
    """How many states the first beam follows after each move."""
    polish: int
    """The widest beam worth trying once a longer win is in hand."""
    memory: int
    """How many states to hold at once."""
    budget: int
    """How many positions to examine in all."""

    def within(self, budget: int | None) -> Self:
        return self if budget is None else replace(self, budget=budget)


@dataclass
class Meter:
    """Counts the positions that one search examines."""

    effort: Effort
    progress: Progress | None
    examined: int = 0

    @property
    def is_spent(self) -> bool:
        return self.examined >= self.effort.budget

    def examine(self) -> bool:
        """Count one more position, if the budget allows it."""
        if self.is_spent:
            return False
        self.examined += 1
        if self.examined % _PROGRESS_EVERY == 0:
            self.report()
        return True

    def report(self) -> None:
        if self.progress:
            self.progress(self.examined)
