"""Look, plan, act, verify: one loop for every game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.binding import Binding
from bot.engine.events import Cause, Note, Plan, Waiting
from bot.engine.eyes import Eyes
from bot.engine.feed import Feed
from bot.engine.finder import Board, Finder
from bot.engine.hands import Hands
from bot.engine.pace import Pace
from bot.engine.patience import FIRST_SIGHT_SECONDS, Patience
from bot.engine.planner import Finished, Planner
from bot.engine.score import Score
from bot.engine.script import ScriptRunner
from bot.engine.setbacks import Attempt, Setbacks
from bot.engine.user import Interrupted, User
from bot.engine.waits import Waits
from bot.engine.witness import Witness
from bot.errors import CouldNot
from bot.games.playing import Hopeless, Missed, Obstructed, Player, Sight, Step
from bot.vision.reading import Reader

RESCUES = 8
PAUSES_IN_A_ROW = 200
LOCKED = "the screen is locked; unlock it"
FROZEN = "the game does not answer, and may be frozen; if it stays so, restart it"


@dataclass
class Stall:
    """What has been tried, or borne, since the game last answered."""

    rescues: int = 0
    pauses: int = 0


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
        self._scripts = ScriptRunner(desktop, user, self.eyes, self._hands)
        self._waits = Waits(desktop, user, self._binding, self.eyes, self._hands)
        self._patience = Patience(desktop, user, self._binding, self.eyes, feed)
        witness = Witness(desktop, user, self.eyes, feed)
        self._score = Score(desktop, witness, feed)
        self.planner = Planner(desktop, user, self._score, witness, feed)
        self._setbacks = Setbacks(desktop, self._binding, pace, feed)
        self._attempt: Attempt | None = None
        self._stall = Stall()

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
                    sight, afresh = self._take(board, step, sight, afresh), False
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
        attempt = self._attempt
        if attempt and attempt.board.window == board.window and self._confirm_late(sight):
            return sight
        if self._score.review(board, sight):
            self._attempt = None
        elif attempt and (sight.position is not None or attempt.start.position is None):
            self._attempt = None
            if attempt.evidence is not None and attempt.board.window == board.window:
                self._setbacks.failed(attempt, sight)
        if self._setbacks.resting(sight):
            self._patience.wait(Cause.FROZEN, f"{FROZEN}. {board.player.deafness}")
            return None
        return sight

    def _take(
        self, board: Board, step: Step[Any], start: Sight[Any], afresh: bool
    ) -> Sight[Any] | None:
        """Act and verify. Returns the sight that shows the step, if one does."""
        # A game that we have just ended may still be in motion, and needs only NEW GAME.
        if (afresh or not self._score.verdict) and not self._waits.still_shows(start):
            return None
        gestures = () if step.action.script else step.action.gestures
        # On a board that does not read, the click that gives the focus might hit anything.
        if afresh and (start.position is not None or not self._hands.has_keyboard(board)):
            gestures = board.player.focus + gestures
        # Better not to pick a card up than to find, with it in hand, that it cannot be put down.
        obstacle = self._hands.obstacle(step.action.gestures, board) if afresh else None
        if not obstacle:
            self._attempt = Attempt(board, step, start)
            with self._score.timed("act"):
                obstacle = self._hands.perform(gestures, board)
        if obstacle:
            self._patience.wait(Cause.HIDDEN, obstacle.reason)
            return None
        self._patience.go_on()
        if step.notice:
            self._feed.emit(Note(message=step.notice))
        after = self._see_through(Attempt(board, step, start))
        if isinstance(after, Obstructed):
            self._patience.wait(Cause.HIDDEN, after.reason)
            return None
        if after and self._confirm(after.position):
            return after
        self._attempt = Attempt(board, step, start, self.eyes.last.image)
        return None

    def _see_through(self, attempt: Attempt) -> Sight[Any] | Obstructed | None:
        step = attempt.step
        if step.action.script is None:
            with self._score.timed("verify" if step.is_move else "between"):
                return self._waits.until_shown(step.action, attempt.start)

        def report(miss: Missed) -> None:
            self._setbacks.missed(replace(attempt, evidence=self.eyes.last.image), miss)

        with self._score.timed("act" if step.is_move else "between"):
            result = self._scripts.run(step.action.script, attempt.board, report)
        if result is None or isinstance(result, Obstructed):
            return result
        return replace(self.eyes.last, time=self._desktop.now(), position=result)

    def _confirm(self, position: Any) -> bool:
        """Accept the attempt as shown, unless it is the end of a game in some other window."""
        attempt = self._attempt
        assert attempt
        if attempt.board.player.outcome(position) and self.eyes.covered():
            return False
        self._attempt, self._stall = None, Stall()
        self._patience.go_on()
        self._patience.renew()
        self._setbacks.succeeded(attempt)
        self._score.confirm(attempt.board, attempt.step, position)
        return True

    def _confirm_late(self, sight: Sight[Any]) -> bool:
        """Whether the attempt was only slow to show, or was hidden when it did."""
        attempt = self._attempt
        position = attempt and attempt.step.action.result(attempt.start, sight)
        return position is not None and self._confirm(position)

    def _rescue(self, board: Board, sight: Sight[Any]) -> None:
        """Free a card in hand, if that may be why the board does not read; or else wait."""
        tried = self._stall.rescues
        gestures = board.player.rescue(sight, tried) if tried < RESCUES else ()
        if gestures and not self._hands.perform(gestures, board):
            self._stall.rescues += 1
        else:
            self._wait_for_board(sight)

    def _wait_for_board(self, sight: Sight[Any]) -> None:
        board = self._binding.board
        player = board.player if board else self._first_player
        words = player.waits_for(sight) if sight.placement or not board else None
        self._patience.wait(Cause.HIDDEN, words or sight.problem, curable=bool(words))

    def _give_way(self) -> None:
        self._stall = Stall(pauses=self._stall.pauses + 1)
        if self._stall.pauses > PAUSES_IN_A_ROW:
            raise CouldNot("something else keeps moving the pointer; close it and use --resume")
        if self._attempt:
            self._attempt = replace(self._attempt, evidence=None)
        self._user.give_way(self._feed, meanwhile=self._notice_an_end)
        self._patience.renew()

    def _notice_an_end(self) -> None:
        """Our last move may end the game during a pause, and a dialog soon hides how."""
        if (attempt := self._attempt) and attempt.board is self._binding.board:
            sight = self.eyes.look()
            if sight.position is not None and attempt.board.player.outcome(sight.position):
                self._confirm_late(sight)
