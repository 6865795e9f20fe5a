"""Wordle: its rules, its notation and a solver that looks ahead."""

from solver.wordle.notation import parse, parse_words, split
from solver.wordle.rules import Board, Clue, Knowledge, allowed_in_hard_mode, knowledge, marks

__all__ = [
    "Board",
    "Clue",
    "Knowledge",
    "allowed_in_hard_mode",
    "knowledge",
    "marks",
    "parse",
    "parse_words",
    "split",
]
