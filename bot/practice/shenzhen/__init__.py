"""A practice table for SHENZHEN I/O solitaire."""

from bot.practice.shenzhen.table import Table

__all__ = ["Table"]
