"""Read the board, choose a step, take it, count it: one loop for every game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.asking import Asking
from bot.engine.between_games import BetweenGames, Standing
from bot.engine.events import Plan, Waiting
from bot.engine.feed import Feed
from bot.engine.finder import OUT_OF_SIGHT, FoundBoard
from bot.engine.hands import Hands
from bot.engine.hold_ups import HoldUps
from bot.engine.restorer import MINIMISED, Restorer
from bot.engine.score import Score, Verdict
from bot.engine.steps import Steps
from bot.engine.timing import Timing
from bot.engine.user import Interrupted, User
from bot.engine.watcher import Watcher
from bot.errors import CouldNot, Cure, Kind, Problem, StoppedByUser
from bot.games.game import Game
from bot.games.playing import Outcome, Sight, Step

LOCKED = Problem(Kind.LOCKED, "the screen is locked", "unlock it")
SILENT = "the game does not answer, and may be frozen"


@dataclass(frozen=True)
class Done:
    """The run has done its job."""

    reason: str


@dataclass(frozen=True)
class HeldUp:
    """Something is in the way that may pass, such as a pop-up."""

    problem: Problem


@dataclass(frozen=True)
class Stuck:
    """No game is on, and there is nothing to press. If that lasts, the user is asked."""

    problem: Problem


@dataclass(frozen=True)
class LookAgain:
    """There is no sight to go on from, so the board must be read at rest."""

    still: Sight[Any] | None = None
    """The sight at rest with which a failed step ended, which saves waiting for another."""


Break = Done | HeldUp | Stuck | LookAgain
"""Why an unbroken row of steps has ended."""


class Loop:
    """Plans are disposable: after any surprise, pause or wait it reads the board and goes on."""

    def __init__(
        self,
        desktop: Desktop,
        user: User,
        watcher: Watcher,
        timing: Timing,
        feed: Feed,
        game: Game[Any],
        *,
        practice: bool,
    ) -> None:
        self._desktop, self._user, self._watcher, self._feed = desktop, user, watcher, feed
        self._score = score = Score(desktop, watcher, feed, game)
        self._hands = hands = Hands(desktop, user, timing.pace())
        self._steps = Steps(desktop, watcher, hands, timing, feed, score.timed)
        self._between = BetweenGames(
            desktop, user, watcher, hands, score, feed, game.name, game.next_keys()
        )
        self._asking = Asking(desktop, user, watcher, self._between, score, feed)
        self._hold_ups = HoldUps(desktop, user, watcher, feed, game.name)
        self._restorer = Restorer(desktop, [game.name], user.move_pointer)
        self._practice = practice
        self._recoveries = self._pauses = 0
        """Recoveries since the last readable board, and pauses since the last confirmed step."""

    def run(self, *, dry: bool = False) -> str:
        """Play to the goal, or only show the plan, and say which was done.

        Raises `CouldNot` or `StoppedByUser`.
        """
        if not dry:
            self._user.leave_corner(self._feed)
        self._feed.emit(Waiting(seconds=limits.FIRST_SIGHT_SECONDS))
        try:
            return self._repeat(self._show_plan if dry else self._play)
        except StoppedByUser:
            deadline = self._desktop.now() + limits.LAST_STEP_AT_STOP_SECONDS
            while self._desktop.now() < deadline and self._await_last_step():
                self._desktop.sleep(limits.LONGEST_POLL_SECONDS)
            raise
        except CouldNot as failure:
            if failure.problem.kind is Kind.FROZEN:
                raise CouldNot(self._hold_ups.explained(failure.problem)) from None
            raise

    def _repeat(self, work: Callable[[Sight[Any] | None], Break]) -> str:
        last: Break = LookAgain()
        while not isinstance(last, Done):
            try:
                self._user.check()
                match last := work(last.still if isinstance(last, LookAgain) else None):
                    case Stuck(problem) if self._hold_ups.is_time_to_ask(problem):
                        last = self._ask(problem)
                    case Stuck(problem):
                        self._hold_ups.wait_out(problem, will_ask=True)
                    case HeldUp(problem):
                        self._hold_ups.wait_out(problem)
            except Interrupted:
                last = LookAgain()
                self._give_way()
        return last.reason

    def _play(self, still: Sight[Any] | None) -> Break:
        """Look once, then choose, act and count while each step ends with a clear sight."""
        with self._score.timed("look"):
            now: Sight[Any] | Break = self._look(still)
        refocus = True
        while isinstance(now, Sight):
            if (board := self._watcher.board) is None:
                return self._start_with_no_board(now)
            choice = self._choose(board, now)
            now = self._act(board, choice, now, refocus) if isinstance(choice, Step) else choice
            refocus = False
        return now

    def _act(
        self, board: FoundBoard, step: Step[Any], sight: Sight[Any], refocus: bool
    ) -> Sight[Any] | Break:
        self._between.note_step(step)
        self._score.count_try(step)
        end = self._steps.take(board, step, sight, refocus=refocus)
        if isinstance(end, Problem):
            return HeldUp(end)
        self._hold_ups.resume()
        if end is None:
            return LookAgain()
        if confirmed := self._count(end):
            return confirmed
        if step.result is None and self._steps.may_retry_from(end):
            return end
        return LookAgain(end if end.at_rest else None)

    def _start_with_no_board(self, sight: Sight[Any]) -> Break:
        """A run may begin on a win screen that hides the whole game."""
        if self._watcher.has_seen_game or self._practice:
            return LookAgain()
        if not isinstance(after := self._between.go_on(sight, Standing.UNSEEN), Problem):
            return LookAgain()
        problem = sight.problem or OUT_OF_SIGHT
        return Stuck(problem) if after.kind is Kind.NO_WAY_ON else HeldUp(problem)

    def _start_next_game(
        self, board: FoundBoard, sight: Sight[Any], standing: Standing
    ) -> Sight[Any] | Break:
        """Press one thing. Returns a sight of the new game, if play can go straight on from it."""
        verdict = self._score.verdict
        is_the_only_game = board.player.may_be_daily and self._feed.tally.goal <= 1
        if standing is Standing.OVER and is_the_only_game and not self._between.has_a_way(board):
            if verdict is None:
                raise CouldNot("this game is already over", "start another")
            raise CouldNot(verdict.reason or "the game was lost")
        with self._score.timed("between"):
            after = self._between.go_on(sight, standing)
        if isinstance(after, Problem):
            if after.kind is not Kind.NO_WAY_ON:
                return HeldUp(after)
            return Stuck(sight.problem if standing is Standing.UNSEEN and sight.problem else after)
        self._steps.disregard_failure()
        self._hold_ups.note_progress()
        # The keys go on at once when the game's closing dialog has come up.
        has_dialog_come = sight.board_in_view and not after.board_in_view
        if standing is Standing.OVER and self._between.keys and has_dialog_come:
            return after
        if standing is not Standing.OVER or not self._between.is_new(after):
            return LookAgain()
        self._steps.note_deal()
        return after

    def _show_plan(self, still: Sight[Any] | None) -> Break:
        self._watcher.find()
        sight, board = self._watcher.at_rest(), self._watcher.board
        if board is None or sight.position is None:
            return HeldUp(sight.problem or OUT_OF_SIGHT)
        if isinstance(steps := board.player.plan(sight.position), Problem):
            raise CouldNot(steps)
        self._feed.emit(Plan(board=str(sight.position), steps=tuple(steps)))
        return Done("dry run: nothing was touched")

    def _look(self, still: Sight[Any] | None) -> Sight[Any] | HeldUp:
        """A sight of the game's own window to go on from, once the last step is accounted for."""
        watcher, steps = self._watcher, self._steps
        if self._desktop.locked():
            return HeldUp(LOCKED)
        window = watcher.board.window if watcher.board else None
        if window is not None and self._restorer.restore(window, in_play=watcher.has_seen_game):
            return HeldUp(MINIMISED)
        if window is not None and not self._desktop.responds(window):
            watcher.finder.follow_window()
            return HeldUp(Problem(Kind.FROZEN, SILENT, "if it stays so, restart it"))
        in_view = watcher.board if not still and watcher.find().board_in_view else None
        if in_view and (park := in_view.player.surface.park):
            self._hands.perform(park, in_view)
        sight, board = watcher.at_rest(self._hands.lag, still), watcher.board
        if board and sight.placement is None and self._standing(board, None):
            if self._between.new_dialog(board.window):
                return replace(sight, at_rest=True)
            self._between.note_hold_up()
        if board is None and not (self._watcher.has_seen_game or self._practice):
            is_coming_back = self._restorer.restore_likeliest()
            return HeldUp(sight.problem or OUT_OF_SIGHT) if is_coming_back else sight
        if board is None or sight.placement is None:
            return HeldUp(sight.problem or OUT_OF_SIGHT)
        if steps.attempt and steps.attempt.board.window != board.window:
            steps.attempt = None
        if not self._count(sight) and self._score.review(board, sight, self._unseen_end(sight)):
            steps.attempt = None
        if sight.position is not None:
            self._recoveries = 0
            steps.report_failure(sight)
            # While the board is as it was, one more press may yet finish the step.
            if steps.attempt and steps.attempt.start.position != sight.position:
                steps.attempt = None
        if steps.is_backing_off(sight):
            return HeldUp(Problem(Kind.FROZEN, SILENT, board.player.cure_for_no_effect))
        return sight

    def _choose(self, board: FoundBoard, sight: Sight[Any]) -> Step[Any] | Sight[Any] | Break:
        """The next step; or, where it has had to start a new game, the sight of that."""
        score, player, position = self._score, board.player, sight.position
        with score.timed("between"):
            if score.goal_is_reached(board, position):
                tally = self._feed.tally
                count = f"; the game's count is {tally.win_count}"
                return Done(
                    "goal reached" + count * (tally.total is not None and tally.is_count_read)
                )
        if score.is_playable(board, position):
            self._asking.keep_lesson(board, position)
            self._between.note_play(board)
            with score.timed("plan"):
                step = player.next_step(sight, self._steps.failures(board, sight))
            if isinstance(step, Step):
                return step
            if step.kind is not Kind.HOPELESS:
                return HeldUp(step)
            score.end(board, Verdict(Outcome.ABANDONED, position, step))
        standing = self._standing(board, position)
        if standing is not Standing.OVER and sight.placement:
            recovery = player.recover(sight, self._recoveries)
            if isinstance(recovery, Step):
                self._recoveries += 1
                return recovery
            if recovery and recovery.kind is Kind.HOPELESS:
                if standing is None:
                    score.end(board, Verdict(Outcome.ABANDONED, None, recovery))
                    standing = Standing.OVER
            else:
                sight = replace(sight, problem=recovery or sight.problem)
        if standing is None:
            return HeldUp(sight.problem or OUT_OF_SIGHT)
        return self._start_next_game(board, sight, standing)

    def _standing(self, board: FoundBoard, position: Any) -> Standing | None:
        """Where the last game stands, for a sight that shows no game to play. None in mid-game."""
        if not self._score.game_on(board):
            is_over = (
                position is not None
                or self._score.verdict is not None
                or self._watcher.has_seen_game
            )
            return Standing.OVER if is_over else Standing.UNSEEN
        if not self._watcher.has_seen_game:  # a resumed run has yet to see the game that it left
            return Standing.UNSEEN
        end = self._steps.attempt and self._steps.attempt.step.unseen_end
        # With a goal of one win, move on only if the unseen last step would have won.
        may_be_over = end is Outcome.WON or (end and self._feed.tally.goal > 1)
        return Standing.PERHAPS_OVER if may_be_over else None

    def _unseen_end(self, sight: Sight[Any]) -> Outcome | None:
        """How the last step ended the game, if a dialog followed it and now another game is on."""
        attempt, board = self._steps.attempt, self._watcher.board
        if not (board and self._between.has_passed_a_dialog and self._between.is_new(sight)):
            return None
        if attempt is None:  # the game is one that an earlier run left
            game = self._score.game_on(board)
            return Outcome.ABANDONED if game and game.board != str(sight.position) else None
        return attempt.step.unseen_end if sight.position != attempt.start.position else None

    def _count(self, sight: Sight[Any]) -> Sight[Any] | None:
        """Count the last step if this sight shows it, and return the sight to go on from."""
        if not (confirmed := self._steps.confirm(sight)):
            return None
        attempt, sight = confirmed
        self._hold_ups.note_progress()
        self._pauses = 0
        self._score.count_step(attempt.board, attempt.step, sight.position)
        return sight

    # When play cannot go on

    def _ask(self, problem: Problem) -> Done | LookAgain:
        """Have the user show the way on."""
        self._hold_ups.forget()
        try:
            has_mouse = self._asking.ask(problem, self._hold_ups.explained)
        except CouldNot as nobody:
            board, verdict = self._watcher.board, self._score.verdict
            # A daily puzzle has no next game, so to have won it is no failure.
            is_daily = board and board.player.may_be_daily and not self._between.has_a_way(board)
            if is_daily and verdict and verdict.outcome is Outcome.WON:
                return Done(f"won, but {nobody}")
            raise
        if has_mouse:
            raise Interrupted
        return LookAgain()

    def _give_way(self) -> None:
        self._recoveries, self._pauses = 0, self._pauses + 1
        if self._pauses > limits.PAUSES_IN_A_ROW:
            raise CouldNot("something else keeps moving the pointer", f"close it and {Cure.RESUME}")
        self._steps.disregard_failure()
        self._hold_ups.forget()
        self._user.give_way(self._feed, meanwhile=self._await_last_step)
        self._between.note_hold_up(by_user=True)

    def _await_last_step(self) -> bool:
        """Count the last step if it has ended the game, before a dialog or a stop can hide that.

        Returns whether it may yet do so.
        """
        attempt = self._steps.attempt
        if not attempt or self._desktop.now() - attempt.start.time > limits.LAST_STEP_SECONDS:
            return False
        sight = self._watcher.read()
        position = attempt.step.result and attempt.step.result(sight)
        if position is not None and attempt.board.player.outcome(position):
            self._count(sight)
        return position is None
