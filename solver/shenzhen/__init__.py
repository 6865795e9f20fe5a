"""SHENZHEN I/O solitaire: rules, notation and solver."""

from solver.shenzhen.automatic import Automatic
from solver.shenzhen.moves import Collect, Move, Place, Shift
from solver.shenzhen.notation import parse, split
from solver.shenzhen.rules import Position, deal
from solver.shenzhen.strategy import solve

__all__ = [
    "Automatic",
    "Collect",
    "Move",
    "Place",
    "Position",
    "Shift",
    "deal",
    "parse",
    "solve",
    "split",
]
