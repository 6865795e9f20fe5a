"""The Wordles of a run, as far as its events tell them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from bot.engine import events
from bot.engine.feed import Tally
from bot.errors import CouldNot
from bot.games.playing import Outcome
from bot.games.wordle.game import Wordle
from bot.runs import history
from solver import wordle
from solver.errors import BadInput
from solver.wording import in_digits

TILE_COLOURS = {"G": "#3f7d3a", "Y": "#947b12", "B": "#55575a", "?": "#222222"}
"""Dark enough for white letters. A mark is `?` while a site's colours are not understood."""
LIKELIEST = 5


@dataclass(frozen=True)
class Round:
    notation: str
    outcome: Outcome | None
    """None unless a run saw the game to its end."""
    most_rows: int | None = None
    hard: bool = False

    @classmethod
    def last_in(cls, tally: Tally) -> "Round | None":
        """The latest game of a Wordle run in which a row was played."""
        if tally.open_game and tally.open_game.board:
            return cls._of(tally.open_game, None)
        return cls._of(tally.last_game, tally.last_outcome) if tally.last_game else None

    @classmethod
    def _of(cls, game: events.Game, outcome: Outcome | None) -> "Round | None":
        most_rows = int(game.edition[-1]) if game.edition else None
        played = cls(game.board, outcome, most_rows, bool(game.hard))
        with suppress(BadInput):  # a journal may be damaged
            if wordle.parse(game.board.replace("?", "B")).clues:
                return played
        return None

    @property
    def rows(self) -> list[tuple[str, str]]:
        """Each word and its marks."""
        rows = (row.partition("=") for row in self.notation.split())
        return [(word, marks) for word, _, marks in rows]

    def board(self, game: Wordle) -> wordle.Board:
        """Raises `CouldNot` if too little is known for a review."""
        if "?" in self.notation:
            words = " ".join(word for word, _ in self.rows)
            raise CouldNot(
                "the bot never learnt what this game's colours meant",
                f"run `charlatan review wordle {words} --answer WORD`",
            )
        board = game.parse(self.notation)
        rows = len(board.clues) if self.outcome is Outcome.LOST else self.most_rows or 0
        if rows >= len(board.clues) and not game.options.rows:
            board = replace(board, size=replace(board.size, rows=rows))
        if self.outcome is not Outcome.WON or board.is_won:
            return board
        if not game.options.answer:
            raise CouldNot("this game was won, but its journal lacks the word", "add --answer WORD")
        return board.after(game.parse_played(game.options.answer).clues[0])

    def upshot(self, game: Wordle) -> str:
        """The word, as far as it is known. A game that can still be played is not given away."""
        word, marks = self.rows[-1]
        if not marks.strip("G"):
            return f"The word was {word.upper()}."
        if self.outcome is Outcome.WON:
            return "The winning row was hidden."
        if self.outcome is not Outcome.LOST:
            return f"The word was not found in {in_digits(len(self.rows), 'row')}."
        try:
            board = self.board(game)
            solver = game.solver_for(board.size)
            fits = solver.suggest(replace(board, repeats=solver.repeats_for(board))).candidates
        except (CouldNot, BadInput, wordle.NoWordFits):
            return "Lost, and the word is not known."
        if len(fits) == 1:
            return f"Lost. The only known word that fits is {fits[0].upper()}."
        names = ", ".join(fits[:LIKELIEST]).upper()
        return f"Lost. {len(fits):,} known words fit; the likeliest are {names}."


def rounds_in(run: Iterable[events.Event]) -> list[Round]:
    """Every game that ended, and last any that was left in the middle."""
    run = list(run)
    tallies = [*accumulate(run, Tally.after, initial=Tally())][1:]
    ends = [t for t, event in zip(tallies, run, strict=True) if isinstance(event, events.GameOver)]
    ends += [tally for tally in tallies[-1:] if tally.open_game and tally.open_game.board]
    return [each for each in map(Round.last_in, ends) if each]


def latest(warn: Callable[[str], None]) -> tuple[Path, Round]:
    """The last game of the latest Wordle run that has one, and that run's folder."""
    for run in history.runs_of("wordle"):
        if played := rounds_in(run.events):
            if run.warning:
                warn(run.warning)
            return run.folder, played[-1]
    raise CouldNot(
        "no run has played a Wordle yet", "run `charlatan play wordle`, or give the words"
    )
