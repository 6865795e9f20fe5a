"""A practice table for MOLEK-SYNTEZ solitaire."""

from bot.practice.molek.table import Table

__all__ = ["Table"]
