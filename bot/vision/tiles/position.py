"""A Wordle position as it is seen: marked rows, and the letters typed below them."""

from dataclasses import dataclass, field

from bot.vision.tiles import palette
from bot.vision.tiles.palette import RIGHT, ColourLegend, Pattern
from solver.wordle import Board, Clue, Size
from templates.colours import Colour


@dataclass(frozen=True)
class TilePosition:
    """Two boards are equal if they show the same, whatever their colours are taken to mean."""

    size: Size
    words: tuple[str, ...] = ()
    typed: str = ""
    """The letters that have not been submitted yet."""
    pattern: Pattern = ()
    legend: ColourLegend | None = field(default="", compare=False)
    """None only in play, while the clues have yet to tell what the colours mean."""
    colours: tuple[Colour, ...] = field(default=(), compare=False)

    @staticmethod
    def of(board: Board) -> "TilePosition":
        """A board that is known without being seen, and so has no colours.

        >>> print(TilePosition.of(Board((Clue("crane", "BBYBG"),))).won_by("abide"))
        crane=BBYBG abide=GGGGG
        """
        marks, pattern = palette.numbered([clue.marks for clue in board.clues])
        words = tuple(clue.word for clue in board.clues)
        return TilePosition(board.size, words, "", pattern, "".join(marks))

    @property
    def board(self) -> Board:
        assert self.legend is not None
        return Board(palette.clues(self.words, self.pattern, self.legend), self.size)

    def won_by(self, word: str) -> "TilePosition":
        return TilePosition.of(self.board.after(Clue(word, RIGHT * len(word))))

    def continues(self, earlier: "TilePosition") -> bool:
        rows = len(earlier.words)
        return (self.words[:rows], self.pattern[:rows]) == (earlier.words, earlier.pattern)

    def __str__(self) -> str:
        if self.legend is None:
            return " ".join(f"{word}={'?' * len(word)}" for word in self.words)
        return str(self.board)
