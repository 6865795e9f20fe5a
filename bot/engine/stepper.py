"""Takes one step and sees it through, however late its result may show."""

from dataclasses import replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.events import Cause, Note, Trying
from bot.engine.eyes import Eyes
from bot.engine.feed import Feed
from bot.engine.finder import Board
from bot.engine.hands import Hands
from bot.engine.patience import Patience
from bot.engine.score import Score
from bot.engine.script import ScriptRunner
from bot.engine.setbacks import Attempt, Setbacks
from bot.engine.waits import ACTION_SECONDS, Waits
from bot.games.playing import Missed, Obstructed, Sight, Step


class Stepper:
    def __init__(
        self,
        desktop: Desktop,
        eyes: Eyes,
        hands: Hands,
        scripts: ScriptRunner,
        waits: Waits,
        patience: Patience,
        score: Score,
        setbacks: Setbacks,
        feed: Feed,
    ) -> None:
        self._desktop, self._eyes, self._hands, self._scripts = desktop, eyes, hands, scripts
        self._waits, self._patience, self._score = waits, patience, score
        self._setbacks, self._feed = setbacks, feed
        self._attempt: Attempt | None = None

    def take(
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
            if step.may_win:
                self._feed.emit(Trying(move=step.description, board=str(start.position)))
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
        self._attempt = Attempt(board, step, start, self._eyes.last.image)
        return None

    def account_for(self, board: Board, sight: Sight[Any]) -> None:
        """Learn from a sight at rest what became of the last step, and of our game."""
        if self._attempt and self._attempt.board.window != board.window:
            self._attempt = None
        if self._confirm_late(sight):
            return
        attempt = self._attempt
        if self._score.review(board, sight):
            self._attempt = None
        elif attempt and (sight.position is not None or attempt.start.position is None):
            self._attempt = None
            if attempt.evidence is not None:
                self._setbacks.failed(attempt, sight)

    def excuse(self) -> None:
        """The user has come between, so the last step is no failure whatever shows."""
        self._attempt = self._attempt and replace(self._attempt, evidence=None)

    def notice_an_end(self) -> None:
        """Our last move may end the game during a pause, and a dialog soon hides how."""
        attempt = self._attempt
        if attempt and self._desktop.now() - attempt.start.time < ACTION_SECONDS:
            sight = self._eyes.look()
            if sight.position is not None and attempt.board.player.outcome(sight.position):
                self._confirm_late(sight)

    def _see_through(self, attempt: Attempt) -> Sight[Any] | Obstructed | None:
        step = attempt.step
        if step.action.script is None:
            with self._score.timed("verify" if step.is_move else "between"):
                return self._waits.until_shown(step.action, attempt.start)

        def report(miss: Missed) -> None:
            self._setbacks.missed(replace(attempt, evidence=self._eyes.last.image), miss)

        with self._score.timed("act" if step.is_move else "between"):
            result = self._scripts.run(step.action.script, attempt.board, report)
        if result is None or isinstance(result, Obstructed):
            return result
        return replace(self._eyes.last, time=self._desktop.now(), position=result)

    def _confirm(self, position: Any) -> bool:
        """Accept the attempt as shown, unless it is the end of a game in some other window."""
        attempt = self._attempt
        assert attempt
        if attempt.board.player.outcome(position) and self._eyes.covered():
            return False
        self._attempt = None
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
