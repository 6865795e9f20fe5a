"""Wordle: its rules, its notation and a solver that looks ahead."""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.wordle.conflicts import NoWordFits
from solver.wordle.notation import parse, parse_words, split
from solver.wordle.rules import Board, Clue, Knowledge, allowed_in_hard_mode, knowledge, marks

__all__ = [
    "Board",
    "Clue",
    "Knowledge",
    "NoWordFits",
    "Solver",
    "Suggestion",
    "allowed_in_hard_mode",
    "knowledge",
    "marks",
    "parse",
    "parse_words",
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
