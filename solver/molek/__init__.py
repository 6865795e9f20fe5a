"""MOLEK-SYNTEZ solitaire: rules, notation and solver."""

from solver.molek.notation import parse, split
from solver.molek.rules import RANKS, Move, Position, deal

__all__ = ["RANKS", "Move", "Position", "deal", "parse", "split"]
