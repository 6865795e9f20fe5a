"""A conversation with a person who plays Wordle by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from bot.games.wordle.advice import wrapped
from solver import wordle
from solver.errors import BadInput

INTRODUCTION = (
    "Type each row as WORD=MARKS, or the marks alone if you played the suggestion.",
    "Marks are G (right place), Y (elsewhere) and B (absent), or 2, 1 and 0.",
    "You can also type skip, all, undo, new, help or quit.",
)
COMMANDS = {
    "skip": "the site refuses the suggestion, so give another; skip WORD rules out that word",
    "all": "list every word that fits; * marks a rare one",
    "undo": "take back the last row",
    "new": "start another game",
    "help": "show this",
    "quit": "leave",
}
CHOICES = (
    "The choices are ranked by how many guesses the game will still take on average, if you play "
    "that word and then follow the suggestions. Fewer is better, and the first is the suggestion."
)


@dataclass
class Conversation:
    parse: Callable[[str], wordle.Board]
    guess: Callable[[wordle.Board], str]
    """The suggestion for a board. It raises `NoWordFits`."""
    skipped: set[str] = field(default_factory=set)
    wants_all: bool = False

    def boards(
        self, ask: Callable[[str], str], say: Callable[[str], None]
    ) -> Iterator[wordle.Board]:
        """The board after each thing the person types, until it is won or they leave."""
        say("\n".join(map(wrapped, INTRODUCTION)))
        board = self.parse("")
        yield board
        while not board.is_won:
            try:
                typed = ask(f"row {len(board.clues) + 1}> ").strip().lower()
            except EOFError:
                return
            if typed in ("quit", "q", "exit"):
                return
            if typed in ("help", "h", "?"):
                commands = (wrapped(meaning, command) for command, meaning in COMMANDS.items())
                say("\n".join((*map(wrapped, INTRODUCTION[:-1]), *commands, wrapped(CHOICES))))
                continue
            self.wants_all = typed == "all"
            try:
                board = self._after(board, typed)
            except (BadInput, wordle.NoWordFits) as error:
                say(wrapped(str(error)))
                say(
                    wrapped("That was not added. Type it again, undo an earlier row, or type help.")
                )
            else:
                yield board

    def _after(self, board: wordle.Board, typed: str) -> wordle.Board:
        match typed.split():
            case [] | ["all"]:
                return board
            case ["undo" | "u"]:
                return self.parse(" ".join(map(str, board.clues[:-1])))
            case ["new"]:
                return self.parse("")
            case ["skip"]:
                self.skipped.add(self.guess(board))
                return board
            case ["skip", word] if _is_word_for(word, board):
                self.skipped.add(word)
                return board
        with suppress(BadInput, wordle.NoWordFits):
            typed = str(wordle.parse(f"{self.guess(board)}={typed}"))
        board = self.parse(f"{board} {typed}")
        self.guess(board)  # a row that no word fits is a slip, so it is refused here
        return board


def _is_word_for(text: str, board: wordle.Board) -> bool:
    """SKIP is itself a guess of four letters, so what follows it may be its marks."""
    return text.isalpha() and bool(text.strip("bygx")) and len(text) == board.size.length
