"""MOLEK-SYNTEZ solitaire: rules, notation and solver."""

from solver.molek.notation import parse, split
from solver.molek.rules import RANKS, Move, Position, deal
from solver.molek.strategy import solve

__all__ = ["RANKS", "Move", "Position", "deal", "parse", "solve", "split"]
