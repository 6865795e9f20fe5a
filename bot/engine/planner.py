"""Decides what to do about a sight: a move, a new game, a wait, or the end of the run."""

import math
from dataclasses import dataclass
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.feed import Feed
from bot.engine.finder import Board
from bot.engine.score import Score, Verdict
from bot.engine.user import User
from bot.engine.win_counter import WinCounter
from bot.errors import CouldNot
from bot.games.playing import Hopeless, Obstructed, Outcome, Sight, Step


@dataclass(frozen=True)
class Finished:
    """The run has done what was asked of it."""

    reason: str


Choice = Step[Any] | Obstructed | Finished


class Planner:
    def __init__(
        self, desktop: Desktop, user: User, score: Score, counter: WinCounter, feed: Feed
    ) -> None:
        self._desktop, self._user, self._feed = desktop, user, feed
        self._score, self._counter = score, counter
        self._think_until = math.inf
        self._has_read_counter = False

    def keep_thinking(self) -> None:
        """For the solver to call now and then. It raises to break off the search."""
        self._user.check()
        if self._desktop.now() > self._think_until:
            raise TimeoutError

    def choose(self, board: Board, sight: Sight[Any]) -> Choice | None:
        """None for an unreadable sight that offers no way on."""
        position, verdict = sight.position, self._score.verdict
        with self._score.timed("between"):
            self._counter.let_count(board.player.count_seconds)
        given_up = verdict is not None and verdict.position == position
        playable = position is not None and not board.player.outcome(position) and not given_up
        begins = playable and not self._score.game_on(board)
        count = None
        if begins or (position is not None and not self._has_read_counter):
            count, self._has_read_counter = self._counter.read(), True
        tally = self._feed.tally
        if tally.wins >= tally.goal:
            total = f"the game's count is {tally.win_count}"
            return Finished("goal reached" + ("" if tally.total is None else f"; {total}"))
        if begins:
            self._score.begin(board, position, count)
        if playable:
            step = self._think(board, sight)
            if not isinstance(step, Hopeless):
                return step
            self._score.end(board, Verdict(Outcome.ABANDONED, position, step.reason))
        elif position is None:
            return self._restart(board, sight)
        return self._new_game(board, sight)

    def _think(self, board: Board, sight: Sight[Any]) -> Step[Any] | Obstructed | Hopeless:
        self._think_until = self._desktop.now() + board.player.think_seconds
        try:
            with self._score.timed("plan"):
                return board.player.next_step(sight.position, sight)
        except TimeoutError:
            return Hopeless("dealing again is quicker than thinking on")
        finally:
            self._think_until = math.inf

    def _restart(self, board: Board, sight: Sight[Any]) -> Choice | None:
        if step := board.player.restart(sight):
            if isinstance(step, Hopeless):
                raise CouldNot(step.reason)
            if self._score.game_on(board):
                reason = "it ended out of sight, so it is not counted"
                self._score.end(board, Verdict(Outcome.ABANDONED, None, reason))
            return step
        verdict = self._score.verdict
        return self._new_game(board, sight) if verdict and verdict.position is None else None

    def _new_game(self, board: Board, sight: Sight[Any]) -> Choice:
        step, verdict = board.player.new_game(sight), self._score.verdict
        if isinstance(step, Hopeless):
            raise CouldNot(step.reason)
        if step:
            return step
        if verdict is None:
            raise CouldNot("this game is already over; start another")
        if verdict.outcome is Outcome.WON:
            return Finished("won, and there is no next game to start")
        raise CouldNot(verdict.reason or "the game was lost")
