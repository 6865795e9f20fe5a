"""A Wordle position as it is seen: marked rows, and the letters typed below them."""

from dataclasses import dataclass, field

from bot.games.wordle import palette
from bot.games.wordle.palette import Key
from bot.games.wordle.rows import Shades
from solver.wordle import Board, Size


@dataclass(frozen=True)
class Sheet:
    """Two sheets are equal if they show the same, whatever their colours are taken to mean."""

    size: Size
    words: tuple[str, ...] = ()
    typed: str = ""
    """The letters that have not been submitted yet."""
    shades: Shades = ()
    key: Key | None = field(default_factory=dict, compare=False)
    """None only in play, while the clues have yet to tell what the colours mean."""

    @property
    def board(self) -> Board:
        assert self.key is not None
        return Board(palette.clues(self.words, self.shades, self.key), self.size)

    def __str__(self) -> str:
        if self.key is None:
            return " ".join(f"{word}={'?' * len(word)}" for word in self.words)
        return str(self.board)
