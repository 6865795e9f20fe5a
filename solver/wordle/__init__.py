"""Wordle: its rules, its notation and a solver that looks ahead."""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.wordle.notation import parse, split
from solver.wordle.rules import (
    LENGTHS,
    Board,
    Clue,
    Knowledge,
    NoWordFits,
    Repeats,
    Size,
    UnknownSecret,
    allowed_in_hard_mode,
    knowledge,
    marks,
    rules_explaining,
)

__all__ = [
    "LENGTHS",
    "Board",
    "Clue",
    "Knowledge",
    "NoWordFits",
    "Repeats",
    "Size",
    "Solver",
    "Suggestion",
    "UnknownSecret",
    "allowed_in_hard_mode",
    "knowledge",
    "marks",
    "parse",
    "rules_explaining",
    "split",
]

if TYPE_CHECKING:
    from solver.wordle.solver import Solver, Suggestion
else:

    def __getattr__(name: str) -> object:
        """Import the solver on first use: it needs numpy, and the rules and notation do not."""
        if name in __all__:
            return getattr(import_module("solver.wordle.solver"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
