"""EXAPUNKS solitaire: rules, notation and solver."""

from solver.exapunks.notation import parse, split
from solver.exapunks.rules import Move, Position, deal
from solver.exapunks.strategy import solve

__all__ = ["Move", "Position", "deal", "parse", "solve", "split"]
