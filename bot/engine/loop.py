"""Read the board, choose a step, take it, count it: one loop for every game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, limits
from bot.engine.asking import Asking
from bot.engine.between_games import BetweenGames, Standing
from bot.engine.events import Cause, Incident, Paused, Plan, Resumed, Trouble, Waiting
from bot.engine.feed import Feed
from bot.engine.hands import Hands
from bot.engine.restorer import MINIMISED, Restorer
from bot.engine.score import Score, Verdict
from bot.engine.steps import Steps
from bot.engine.timing import Timing
from bot.engine.tracker import OUT_OF_SIGHT, Board, Tracker
from bot.engine.user import Interrupted, User
from bot.errors import CouldNot, Kind, Problem, StoppedByUser
from bot.games.playing import Outcome, Sight, Step
from solver.wording import span

LOCKED = Problem(Kind.LOCKED, "the screen is locked", "unlock it")
CLOSED = Problem(Kind.CLOSED, "the game's window has closed", "start the game again")
SILENT = "the game does not answer, and may be frozen"
CAUSES = {Kind.FROZEN: Cause.FROZEN, Kind.LOCKED: Cause.LOCKED, Kind.CLOSED: Cause.CLOSED}


@dataclass(frozen=True)
class Stuck:
    """There is nothing to press. If that lasts, the player is asked."""

    why: Problem


class Loop:
    """Plans are disposable: after any surprise, pause or wait it reads the board and goes on."""

    def __init__(
        self,
        desktop: Desktop,
        user: User,
        tracker: Tracker,
        score: Score,
        timing: Timing,
        feed: Feed,
        game: str,
        next_keys: Sequence[str],
        *,
        practice: bool,
    ) -> None:
        self._desktop, self._user, self._feed = desktop, user, feed
        self._tracker, self._score = tracker, score
        self._hands = Hands(desktop, user, timing.pace())
        self._steps = Steps(desktop, tracker, self._hands, timing, feed, score.timed)
        self._between = BetweenGames(
            desktop, user, tracker, self._hands, score, feed, game, next_keys
        )
        self._asking = Asking(desktop, user, tracker, self._between, score, feed)
        self._practice = practice
        self._game, self._restorer = game, Restorer(desktop, [game], user.move_pointer)
        self._still_sight: Sight[Any] | None = None
        """The sight at rest with which a failed step ended, which saves waiting for another."""
        self._recoveries = self._pauses = 0
        self._has_played = False
        self._held_up_since: float | None = None
        self._reported: Problem | None = None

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
                raise CouldNot(self._explained(failure.problem)) from None
            raise

    def _repeat(self, work: Callable[[], Stuck | Problem | str | None]) -> str:
        while True:
            try:
                self._user.check()
                match work():
                    case str(reason):
                        return reason
                    case Stuck(why) if self._is_time_to_ask(why):
                        if ending := self._ask(why):
                            return ending
                    case Stuck(why):
                        self._wait_out(why, will_ask=True)
                    case Problem() as problem:
                        self._wait_out(problem)
            except Interrupted:
                self._give_way()

    def _play(self) -> Stuck | Problem | str | None:
        """From a sight at rest, take steps for as long as each ends with a sight to go on from."""
        with self._score.timed("look"):
            sight = self._board_at_rest()
        if isinstance(sight, Problem):
            return sight
        refocus = True
        while board := self._tracker.board:
            step = self._choose(board, sight)
            if isinstance(step, Sight):
                sight, refocus = step, False
                continue
            if not isinstance(step, Step):
                return step
            self._between.answer = step.guess or self._between.answer
            self._score.count_try(step)
            end = self._steps.take(board, step, sight, refocus=refocus)
            if isinstance(end, Problem):
                return end
            self._resume()
            if end is None:
                break
            if confirmed := self._count(end):
                sight = confirmed
            elif step.result is None and self._steps.may_retry_from(end):
                sight = end
            else:
                self._still_sight = end if end.at_rest else None
                break
            refocus = False
        if board is None and not self._has_played and not self._practice:
            after = self._between.go_on(sight, Standing.UNSEEN)
            if isinstance(after, Problem):
                problem = sight.problem or OUT_OF_SIGHT
                return Stuck(problem) if after.kind is Kind.NO_WAY_ON else problem
        return None

    def _start_next_game(
        self, board: Board, sight: Sight[Any], standing: Standing
    ) -> Sight[Any] | Stuck | Problem | None:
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
                return after
            return Stuck(sight.problem if standing is Standing.UNSEEN and sight.problem else after)
        self._steps.disregard_failure()
        self._held_up_since = None
        self._resume()
        if standing is not Standing.OVER or not self._between.is_new(after):
            return None
        self._steps.note_deal()
        return after

    def _show_plan(self) -> Problem | str:
        self._tracker.find()
        sight, board = self._tracker.at_rest(), self._tracker.board
        if board is None or sight.position is None:
            return sight.problem or OUT_OF_SIGHT
        if isinstance(steps := board.player.plan(sight.position), Problem):
            raise CouldNot(steps)
        self._feed.emit(Plan(board=str(sight.position), steps=tuple(steps)))
        return "dry run: nothing was touched"

    def _board_at_rest(self) -> Sight[Any] | Problem:
        """A sight of the game's own window to go on from, once the last step is accounted for."""
        tracker, steps = self._tracker, self._steps
        still, self._still_sight = self._still_sight, None
        if self._desktop.locked():
            return LOCKED
        window = tracker.board.window if tracker.board else None
        if window is not None and self._restorer.restore(window):
            return MINIMISED
        if window is not None and not self._desktop.responds(window):
            tracker.follow_window()
            return Problem(Kind.FROZEN, SILENT, "if it stays so, restart it")
        in_view = tracker.board if not still and tracker.find().board_in_view else None
        if in_view and (park := in_view.player.surface.park):
            self._hands.perform(park, in_view)
        sight, board = tracker.at_rest(self._hands.lag, still), tracker.board
        self._has_played |= tracker.keeps_to_window
        if board and sight.placement is None and self._standing(board, None):
            if self._between.new_dialog(board.window):
                return replace(sight, at_rest=True)
            self._between.note_hold_up()
        if board is None and not (self._has_played or self._practice):
            is_coming_back = self._restorer.restore_likeliest()
            return (sight.problem or OUT_OF_SIGHT) if is_coming_back else sight
        if board is None or sight.placement is None:
            return sight.problem or OUT_OF_SIGHT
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
            return Problem(Kind.FROZEN, SILENT, board.player.cure_for_no_effect)
        return sight

    def _choose(
        self, board: Board, sight: Sight[Any]
    ) -> Step[Any] | Sight[Any] | Stuck | Problem | str | None:
        """A step, the sight of a new game, what is in the way, or why the run has done its job."""
        score, player, position = self._score, board.player, sight.position
        with score.timed("between"):
            if score.goal_is_reached(board, position):
                tally = self._feed.tally
                count = f"; the game's count is {tally.win_count}"
                return "goal reached" + count * (tally.total is not None)
        if score.is_playable(board, position):
            self._asking.keep_lesson(board, position)
            self._between.note_play(board)
            with score.timed("plan"):
                step = player.next_step(sight, self._steps.failures(board, sight))
            if not (isinstance(step, Problem) and step.kind is Kind.HOPELESS):
                return step
            score.end(board, Verdict(Outcome.ABANDONED, position, step))
        standing = self._standing(board, position)
        if standing is not Standing.OVER and sight.placement:
            recovery = player.recover(sight, self._recoveries)
            if isinstance(recovery, Step):
                self._recoveries += 1
                return recovery
            sight = replace(sight, problem=recovery or sight.problem)
        if standing is None:
            return sight.problem or OUT_OF_SIGHT
        return self._start_next_game(board, sight, standing)

    def _standing(self, board: Board, position: Any) -> Standing | None:
        """Where the last game stands, for a sight that shows no game to play. None in mid-game."""
        if not self._score.game_on(board):
            is_over = position is not None or self._score.verdict is not None or self._has_played
            return Standing.OVER if is_over else Standing.UNSEEN
        if not self._has_played:  # a resumed run has yet to see the game that it left
            return Standing.UNSEEN
        end = self._steps.attempt and self._steps.attempt.step.unseen_end
        # A run for one win does not leave a game that it may yet be shown to have won.
        may_be_over = end is Outcome.WON or (end and self._feed.tally.goal > 1)
        return Standing.PERHAPS_OVER if may_be_over else None

    def _unseen_end(self, sight: Sight[Any]) -> Outcome | None:
        """How the last step ended the game, if a dialog followed it and now another game is on."""
        attempt, board = self._steps.attempt, self._tracker.board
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
        self._resume()
        self._held_up_since, self._pauses = None, 0
        self._score.count_step(attempt.board, attempt.step, sight.position)
        return sight

    # When play cannot go on

    def _is_time_to_ask(self, problem: Problem) -> bool:
        since = self._held_up_since
        if since is None or self._desktop.now() - since < limits.ASK_AFTER_SECONDS:
            return False
        return self._explained(problem) is not blind_spots.BLACK

    def _ask(self, problem: Problem) -> str | None:
        """Have the user show the way on. Returns why the run has done its job, if it has."""
        self._held_up_since = self._reported = self._still_sight = None
        try:
            has_mouse = self._asking.ask(problem, self._explained)
        except CouldNot as nobody:
            board, verdict = self._tracker.board, self._score.verdict
            # A daily puzzle has no next game, so to have won it is no failure.
            is_daily = board and board.player.may_be_daily and not self._between.has_a_way(board)
            if is_daily and verdict and verdict.outcome is Outcome.WON:
                return f"won, but {nobody}"
            raise
        if has_mouse:
            raise Interrupted
        return None

    def _wait_out(self, problem: Problem, *, will_ask: bool = False) -> None:
        """Sleep a little, having said what for. Raises `CouldNot` if it has lasted too long."""
        if problem.kind is Kind.FAILED:
            raise CouldNot(problem)
        now, tracker = self._desktop.now(), self._tracker
        since = self._held_up_since = now if self._held_up_since is None else self._held_up_since
        game_is_there = self._has_played or problem.kind is Kind.DIALOG
        limit = limits.HELD_UP_SECONDS if game_is_there else limits.FIRST_SIGHT_SECONDS
        if tracker.closed_at is not None:
            problem, since, limit = CLOSED, tracker.closed_at, limits.CLOSED_SECONDS
        elif now - since >= limits.UNREPORTED_SECONDS:
            problem = self._explained(problem)
        if (left := limit - (now - since)) < 0:
            what = "no answer" if problem.kind is Kind.FROZEN else "no board to play"
            raise CouldNot(f"{what} for {span(limit)}: {problem.cause}", problem.cure)
        is_long = now - since >= limits.UNREPORTED_SECONDS + limits.ASK_AFTER_SECONDS * will_ask
        # Until some board has been seen, the user is still bringing the game up.
        is_news = game_is_there or tracker.board or problem is blind_spots.BLACK
        if is_long and is_news and problem != self._reported:
            self._report(problem, round(left))
        self._user.wait(limits.IDLE_SECONDS if is_long else limits.CHECK_SECONDS)

    def _explained(self, problem: Problem) -> Problem:
        window = self._tracker.board.window if self._tracker.board else None
        return blind_spots.explain(problem, self._desktop, window, [self._game])

    def _report(self, problem: Problem, seconds: int) -> None:
        if self._reported is None:
            incident = Incident(kind=Trouble.HIDDEN, message=f"waiting: {problem}")
            self._feed.emit(incident, self._tracker.new_frame())
        self._reported, cause = problem, CAUSES.get(problem.kind, Cause.HIDDEN)
        if self._has_played:
            self._feed.emit(Paused(cause=cause, reason=str(problem), seconds=seconds))
        else:
            self._feed.emit(Waiting(seconds=seconds, reason=str(problem)))

    def _resume(self) -> None:
        if self._reported and self._has_played:
            self._feed.emit(Resumed())
        self._reported = None

    def _give_way(self) -> None:
        self._recoveries, self._still_sight, self._pauses = 0, None, self._pauses + 1
        if self._pauses > limits.PAUSES_IN_A_ROW:
            raise CouldNot("something else keeps moving the pointer", "close it and use --resume")
        self._steps.disregard_failure()
        self._held_up_since = self._reported = None
        self._user.give_way(self._feed, meanwhile=self._await_last_step)
        self._between.note_hold_up(by_user=True)

    def _await_last_step(self) -> bool:
        """Count the last step if it has ended the game, before a dialog or a stop can hide that.

        Returns whether it may yet do so.
        """
        attempt = self._steps.attempt
        if not attempt or self._desktop.now() - attempt.start.time > limits.LAST_STEP_SECONDS:
            return False
        sight = self._tracker.read()
        position = attempt.step.result and attempt.step.result(sight)
        if position is not None and attempt.board.player.outcome(position):
            self._count(sight)
        return position is None
