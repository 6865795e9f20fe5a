"""Which game we are playing, and how it ends. Only the end of that game is ever counted.

The game's own WIN COUNT is a witness to our count, and the way to `--total`.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine import events, limits
from bot.engine.feed import Feed
from bot.engine.finder import FoundBoard
from bot.engine.watcher import Watcher
from bot.errors import CouldNot, Problem
from bot.games.game import Game
from bot.games.playing import Outcome, Sight, Step

UNSEEN = "it ended out of sight, so it is not counted"
ENDINGS = {Outcome.WON: events.Win, Outcome.LOST: events.Loss, Outcome.ABANDONED: events.Abandoned}


@dataclass
class GameCost:
    """What has gone into one game, from the end of the one before."""

    began: float
    steps: int = 0
    moves: int = 0
    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    position: Any
    """None where the end was told from a board that could not be read."""
    reason: Problem | str = ""


class Score:
    def __init__(self, desktop: Desktop, watcher: Watcher, feed: Feed, game: Game[Any]) -> None:
        self._desktop, self._watcher, self._feed = desktop, watcher, feed
        self._has_counter, self._hard = game.has_counter, game.options.hard
        self._cost = GameCost(desktop.now())
        self._games_without_a_win = 0
        self.verdict: Verdict | None = None
        """How the last game ended, until the next begins."""
        self._count: int | None = None
        self._has_read_counter = False
        self._uncounted = 0
        """Our wins since the counter was last seen to change."""
        self._won_at: float | None = None

    def game_on(self, board: FoundBoard) -> events.Game | None:
        """Our open game, if it is in this window. Journals of 0.1.0 name no window."""
        game = self._feed.tally.open_game
        return game if game and game.window in (None, board.window) else None

    def is_playable(self, board: FoundBoard, position: Any) -> bool:
        given_up = self.verdict is not None and self.verdict.position == position
        return position is not None and not board.player.outcome(position) and not given_up

    def goal_is_reached(self, board: FoundBoard, position: Any) -> bool:
        """Called before each step. Short of the goal, it also records the start of a new game."""
        if self._won_at is not None and self._has_counter:
            self._await_count(self._count, self._won_at, limits.UNREAD_COUNT_SECONDS)
            self._read_counter()
        self._won_at = None
        begins = self.is_playable(board, position) and not self.game_on(board)
        is_first_board = position is not None and not self._has_read_counter
        if is_first_board:
            self._check_edition(board)
        count = self._read_counter() if begins or is_first_board else None
        if self._feed.tally.wins >= self._feed.tally.goal:
            return True
        if begins:
            if self._games_without_a_win >= limits.GAMES_WITHOUT_A_WIN:
                raise CouldNot(f"{limits.GAMES_WITHOUT_A_WIN} games in a row were not won")
            self.verdict = None
            game = events.Game(
                board=str(position),
                window=board.window,
                win_count=count,
                edition=board.player.proportions,
                hard=self._hard or None,
            )
            self._feed.emit(game)
        return False

    def count_try(self, step: Step[Any]) -> None:
        """A step is about to be taken, whether or not it will show."""
        self._cost.steps += step.result is not None
        if (steps := self._cost.steps) > limits.STEPS_A_GAME:
            raise CouldNot(f"one game took {steps} steps, so the bot is going round in circles")

    def count_step(self, board: FoundBoard, step: Step[Any], position: Any) -> None:
        """A step has shown on the screen. It may have ended the game."""
        with self._feed.turn:  # so that a stop cannot come between a winning move and its win
            if step.is_move:
                self._cost.moves += 1
                self._feed.emit(events.Move(move=step.description, board=str(position)))
            if self.game_on(board) and (outcome := board.player.outcome(position)):
                self.end(board, Verdict(outcome, position))

    def review(self, board: FoundBoard, sight: Sight[Any], unseen_end: Outcome | None) -> bool:
        """End our game if it ended while we could not see, and say if it did.

        `unseen_end` is the outcome to go by if the sight already shows the next game.
        """
        if not (game := self.game_on(board)):
            return False
        position = sight.position
        finished = position is not None and board.player.outcome(position) is not None
        guess = self._feed.tally.open_guess
        outcome = unseen_end or board.player.ending(game.board, sight, guess)
        position = None if unseen_end else position
        if outcome is Outcome.WON and position is None:
            position = board.player.hidden_win(game.board, guess)
        if self._has_risen(game.win_count):
            self.end(board, Verdict(Outcome.WON, position if finished else None))
        elif outcome is Outcome.WON and self._stays_at(game.win_count):
            reason = "the board looks won, but WIN COUNT did not change"
            self.end(board, Verdict(Outcome.ABANDONED, position, reason))
        elif outcome:
            self.end(board, Verdict(outcome, position, UNSEEN * (outcome is Outcome.ABANDONED)))
        elif finished:
            reason = "the finished game on screen is not the one that was being played"
            self.end(board, Verdict(Outcome.ABANDONED, position, reason))
        return not self.game_on(board)

    def end(self, board: FoundBoard, verdict: Verdict) -> None:
        tally, cost, position = self._feed.tally, self._cost, verdict.position
        assert tally.open_game
        self.verdict, self._cost = verdict, GameCost(self._desktop.now())
        self._games_without_a_win += 1
        if won := verdict.outcome is Outcome.WON:
            self._games_without_a_win, self._won_at = 0, self._cost.began
            self._uncounted += 1
        length = None if position is None else board.player.length(position)
        self._feed.emit(
            ENDINGS[verdict.outcome](
                wins=tally.wins + won,
                goal=tally.goal,
                board=tally.open_game.board if position is None else str(position),
                moves=cost.moves if length is None else length,
                seconds=round(self._cost.began - cost.began, 2),
                spent_ms={phase: round(time * 1000) for phase, time in cost.seconds.items()},
                reason=str(verdict.reason) or None,
            )
        )

    @contextmanager
    def timed(self, phase: str) -> Iterator[None]:
        seconds, start = self._cost.seconds, self._desktop.now()
        try:
            yield
        finally:
            seconds[phase] += self._desktop.now() - start

    def _check_edition(self, board: FoundBoard) -> None:
        """Wins on one edition count for nothing on another, so a resumed run keeps to its own."""
        pairs = zip(self._feed.tally.edition or (), board.player.proportions, strict=False)
        if not all(math.isclose(*pair, rel_tol=limits.SAME_PROPORTION) for pair in pairs):
            cause = "the run that was to go on was played on another edition of this game"
            raise CouldNot(cause, "bring that one into view, or start a new run")

    def _read_counter(self) -> int | None:
        """The count now, where it is sure. A run that plays to a total moves its goal by it."""
        count, tally, self._has_read_counter = self._watcher.win_count(), self._feed.tally, True
        if count is None:
            if tally.total is not None and tally.win_count is None:
                cure = "bring it into view, or say what it is with --have N"
                raise CouldNot("the game's WIN COUNT cannot be read", cure)
            return None
        goal = tally.goal if tally.total is None else tally.wins + max(tally.total - count, 0)
        if count != self._count or goal != tally.goal:
            self._feed.emit(events.Counter(win_count=count, goal=goal))
        if count != self._count:
            self._count, self._uncounted = count, 0
        elif self._uncounted >= limits.UNCOUNTED_WINS:
            raise CouldNot(
                f"WIN COUNT has stayed at {count} through {self._uncounted} wins, so the game is "
                "not counting them",
                "restart the game, and win one by hand to see that it counts",
            )
        return count

    def _has_risen(self, old: int | None) -> bool:
        """Whether WIN COUNT rose by exactly one, with no earlier win of ours still to show."""
        return old is not None and not self._uncounted and self._watcher.win_count() == old + 1

    def _stays_at(self, old: int | None) -> bool:
        return old is not None and self._await_count(old, self._desktop.now(), 0) == old

    def _await_count(self, old: int | None, since: float, unread_seconds: float) -> int | None:
        """The count once it has changed, or has had its time to."""
        while True:
            count = None if old is None else self._watcher.win_count()
            limit = unread_seconds if count is None else limits.COUNT_SECONDS
            if count not in (None, old) or self._desktop.now() - since >= limit:
                return count
            self._watcher.sleep(limits.CHECK_SECONDS)
