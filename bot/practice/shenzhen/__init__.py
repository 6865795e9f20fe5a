"""A practice table for SHENZHEN I/O solitaire."""

from bot.practice.shenzhen.table import ShenzhenTable

__all__ = ["ShenzhenTable"]
