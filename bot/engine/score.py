"""Which game we are playing, and how it ends. Only the end of that game is ever counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine import events
from bot.engine.feed import Feed
from bot.engine.finder import Board
from bot.engine.win_counter import WinCounter
from bot.errors import CouldNot
from bot.games.playing import Outcome, Sight, Step

STEPS_A_GAME = 500
GAMES_WITHOUT_A_WIN = 50
"""Without cheats three deals in four are hopeless; fifty in a row are no longer bad luck."""
ENDINGS = {Outcome.WON: events.Win, Outcome.LOST: events.Loss, Outcome.ABANDONED: events.Abandoned}


@dataclass
class GameCost:
    """What has gone into one game, from the end of the one before."""

    began: float
    steps: int = 0
    moves: int = 0
    seconds: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    position: Any
    """None where the end was told from a board that could not be read."""
    reason: str = ""


class Score:
    def __init__(self, desktop: Desktop, counter: WinCounter, feed: Feed) -> None:
        self._desktop, self._counter, self._feed = desktop, counter, feed
        self._cost = GameCost(desktop.now())
        self._winless = 0
        self.verdict: Verdict | None = None
        """How the last game ended, until the next begins."""

    def game_on(self, board: Board) -> events.Game | None:
        """Our open game, if it is in this window. Journals of 0.1.0 name no window."""
        game = self._feed.tally.open_game
        return game if game and game.window in (None, board.window) else None

    def begin(self, board: Board, position: Any, win_count: int | None) -> None:
        if self._winless >= GAMES_WITHOUT_A_WIN:
            raise CouldNot(f"{GAMES_WITHOUT_A_WIN} games in a row were not won")
        self.verdict = None
        self._feed.emit(events.Game(board=str(position), window=board.window, win_count=win_count))

    def confirm(self, board: Board, step: Step[Any], position: Any) -> None:
        """A step has shown on the screen. It may have ended the game."""
        self._cost.steps += 1
        if self._cost.steps > STEPS_A_GAME:
            raise CouldNot(f"one game took {STEPS_A_GAME} steps; the bot is going round in circles")
        if step.is_move:
            self._cost.moves += 1
            self._feed.emit(events.Move(move=step.description, board=str(position)))
        if self.game_on(board) and (outcome := board.player.outcome(position)):
            self.end(board, Verdict(outcome, position))

    def review(self, board: Board, sight: Sight[Any]) -> bool:
        """End our game if a sight shows that it ended while we could not see. Says if it did."""
        if not (game := self.game_on(board)):
            return False
        position = sight.position
        finished = position is not None and board.player.outcome(position) is not None
        outcome = board.player.ending(game.board, sight, self._feed.tally.open_move)
        if self._counter.has_risen(game.win_count):
            self.end(board, Verdict(Outcome.WON, position if finished else None))
        elif outcome is Outcome.WON and self._counter.denies_win(game.win_count):
            reason = "the board looks won, but WIN COUNT did not change"
            self.end(board, Verdict(Outcome.ABANDONED, position, reason))
        elif outcome:
            self.end(board, Verdict(outcome, position))
        elif finished:
            reason = "the finished game on screen is not the one that was being played"
            self.end(board, Verdict(Outcome.ABANDONED, position, reason))
        return not self.game_on(board)

    def end(self, board: Board, verdict: Verdict) -> None:
        tally, cost, position = self._feed.tally, self._cost, verdict.position
        assert tally.open_game
        won = verdict.outcome is Outcome.WON
        self._winless = 0 if won else self._winless + 1
        if won:
            self._counter.note_win()
        self.verdict, self._cost = verdict, GameCost(self._desktop.now())
        length = None if position is None else board.player.length(position)
        self._feed.emit(
            ENDINGS[verdict.outcome](
                wins=tally.wins + won,
                goal=tally.goal,
                board=tally.open_game.board if position is None else str(position),
                moves=cost.moves if length is None else length,
                seconds=round(self._cost.began - cost.began, 2),
                spent_ms={phase: round(time * 1000) for phase, time in cost.seconds.items()},
                reason=verdict.reason or None,
            )
        )

    @contextmanager
    def timed(self, phase: str) -> Iterator[None]:
        seconds, start = self._cost.seconds, self._desktop.now()
        try:
            yield
        finally:
            seconds[phase] = seconds.get(phase, 0.0) + self._desktop.now() - start
