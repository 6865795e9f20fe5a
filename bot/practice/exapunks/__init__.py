"""A practice table for EXAPUNKS solitaire."""

from bot.practice.exapunks.table import ExapunksTable

__all__ = ["ExapunksTable"]
