"""A practice table for EXAPUNKS solitaire."""

from bot.practice.exapunks.table import Table

__all__ = ["Table"]
