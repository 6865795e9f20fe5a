"""A practice table for MOLEK-SYNTEZ solitaire."""

from bot.practice.molek.table import MolekTable

__all__ = ["MolekTable"]
