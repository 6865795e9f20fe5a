"""Look, plan, act, verify: one loop for every game."""

from collections.abc import Callable
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.binding import Binding
from bot.engine.events import Cause, Plan, Waiting
from bot.engine.eyes import Eyes
from bot.engine.feed import Feed
from bot.engine.finder import Board, Finder
from bot.engine.hands import Hands
from bot.engine.pace import Pace
from bot.engine.patience import FIRST_SIGHT_SECONDS, Patience
from bot.engine.planner import Finished, Planner
from bot.engine.score import Score
from bot.engine.script import ScriptRunner
from bot.engine.setbacks import Setbacks
from bot.engine.stepper import Stepper
from bot.engine.user import Interrupted, User
from bot.engine.waits import Waits
from bot.engine.win_counter import WinCounter
from bot.errors import CouldNot
from bot.games.playing import Hopeless, Obstructed, Player, Sight, Step
from bot.vision.reading import Reader

RESCUES = 8
PAUSES_IN_A_ROW = 200
LOCKED = "the screen is locked; unlock it"
FROZEN = "the game does not answer, and may be frozen; if it stays so, restart it"


class Loop:
    """Plans are disposable: after any surprise, pause or wait it looks again and goes on."""

    def __init__(
        self,
        desktop: Desktop,
        user: User,
        reader: Reader[Any],
        player_of: Callable[[Reader[Any]], Player[Any]],
        pace: Pace,
        feed: Feed,
    ) -> None:
        self._desktop, self._user, self._feed = desktop, user, feed
        self._first_player = player_of(reader)
        self._binding = Binding(desktop, Finder(desktop, player_of), reader, feed)
        self.eyes = Eyes(desktop, self._binding)
        self._hands = Hands(desktop, user, pace)
        self._waits = Waits(desktop, user, self._binding, self.eyes, self._hands)
        self._patience = Patience(desktop, user, self._binding, self.eyes, feed)
        counter = WinCounter(desktop, user, self.eyes, feed)
        self._score = Score(desktop, counter, feed)
        self.planner = Planner(desktop, user, self._score, counter, feed)
        self._setbacks = Setbacks(desktop, self._binding, pace, feed)
        self._stepper = Stepper(
            desktop,
            self.eyes,
            self._hands,
            ScriptRunner(desktop, user, self.eyes, self._hands),
            self._waits,
            self._patience,
            self._score,
            self._setbacks,
            feed,
        )
        self._rescues = self._pauses = 0

    def run(self, *, dry: bool = False) -> Finished:
        """Play to the goal, or only show the plan. Raises `CouldNot` or `StoppedByUser`."""
        if not dry:
            self._user.leave_corner(self._feed)
        self._feed.emit(Waiting(seconds=FIRST_SIGHT_SECONDS))
        while True:
            try:
                self._user.check()
                if finished := self._show_plan() if dry else self._play_on():
                    return finished
            except Interrupted:
                self._give_way()

    def _show_plan(self) -> Finished | None:
        sight, board = self._waits.until_at_rest(park=False), self._binding.board
        if board is None or sight.position is None:
            self._wait_for_board(sight)
            return None
        steps = board.player.plan(sight.position)
        if isinstance(steps, Hopeless):
            raise CouldNot(steps.reason)
        self._feed.emit(Plan(board=str(sight.position), steps=tuple(steps)))
        return Finished("dry run: nothing was touched")

    def _play_on(self) -> Finished | None:
        """Look afresh, then take steps for as long as each one shows."""
        with self._score.timed("look"):
            sight = self._look_afresh()
        afresh = True
        while sight and (board := self._binding.board):
            match self.planner.choose(board, sight):
                case Finished() as finished:
                    return finished
                case Step() as step:
                    sight, afresh = self._stepper.take(board, step, sight, afresh), False
                    self._pauses = 0 if sight else self._pauses
                    continue
                case Obstructed(reason):
                    self._patience.wait(Cause.HIDDEN, reason)
                case None:
                    self._rescue(board, sight)
            break
        return None

    def _look_afresh(self) -> Sight[Any] | None:
        """A sight of our own window to go on from, once the last attempt is accounted for."""
        board = self._binding.board
        if self._desktop.locked():
            self._patience.wait(Cause.LOCKED, LOCKED)
            return None
        if board and board.window is not None and not self._desktop.responds(board.window):
            self._binding.follow_window()
            self._patience.wait(Cause.FROZEN, FROZEN)
            return None
        sight, board = self._waits.until_at_rest(park=True), self._binding.board
        if board is None or sight.placement is None:
            self._wait_for_board(sight)
            return None
        self._stepper.account_for(board, sight)
        if sight.position is not None:
            self._rescues = 0
        if self._setbacks.resting(sight):
            self._patience.wait(Cause.FROZEN, f"{FROZEN}. {board.player.no_effect_causes}")
            return None
        return sight

    def _rescue(self, board: Board, sight: Sight[Any]) -> None:
        """Free a card in hand, if that may be why the board does not read; or else wait."""
        tried = self._rescues
        gestures = board.player.rescue(sight, tried) if tried < RESCUES else ()
        if gestures and not self._hands.perform(gestures, board):
            self._rescues += 1
        else:
            self._wait_for_board(sight)

    def _wait_for_board(self, sight: Sight[Any]) -> None:
        board = self._binding.board
        player = board.player if board else self._first_player
        words = player.waits_for(sight) if sight.placement or not board else None
        self._patience.wait(Cause.HIDDEN, words or sight.problem, curable=bool(words))

    def _give_way(self) -> None:
        self._rescues, self._pauses = 0, self._pauses + 1
        if self._pauses > PAUSES_IN_A_ROW:
            raise CouldNot("something else keeps moving the pointer; close it and use --resume")
        self._stepper.excuse()
        self._user.give_way(self._feed, meanwhile=self._stepper.notice_an_end)
        self._patience.renew()
