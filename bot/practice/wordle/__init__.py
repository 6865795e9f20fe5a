"""A practice Wordle."""

from bot.practice.wordle.art import THEMES
from bot.practice.wordle.page import WordlePage

__all__ = ["THEMES", "WordlePage"]
