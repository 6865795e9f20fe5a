"""Runs one step's script, judges it, and holds the one policy for steps that fail.

A failed step is never repeated here. The loop reads the board at rest and asks the player again,
and this module says how carefully, how soon and how often that may happen.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from bot.desktop.protocol import Desktop, Window
from bot.engine import limits
from bot.engine.events import Incident, Note, Trouble, Trying
from bot.engine.feed import Feed
from bot.engine.finder import FoundBoard
from bot.engine.hands import Hands
from bot.engine.timing import Pace, Timing
from bot.engine.watcher import Watcher
from bot.errors import CouldNot, Kind, Problem
from bot.games.playing import Sight, Step, Wait

FINDING_PACE = "a press went unanswered; finding out how fast this game takes input"


@dataclass
class Attempt:
    """A step that has been begun."""

    board: FoundBoard
    step: Step[Any]
    start: Sight[Any]
    animation: str
    """The animation that it came straight after, if any."""
    pace: Pace
    is_unreported: bool = False
    """Whether its script has ended, and a failure has been neither reported nor disregarded."""
    is_clean: bool = True
    """Whether it has neither been cut short nor been reported as a failure."""
    has_missed: bool = False
    """Whether it failed in a window that is known to take our input."""


class Steps:
    def __init__(
        self,
        desktop: Desktop,
        watcher: Watcher,
        hands: Hands,
        timing: Timing,
        feed: Feed,
        timed: Callable[[str], AbstractContextManager[None]],
    ) -> None:
        self._desktop, self._watcher, self._hands = desktop, watcher, hands
        self._timing, self._feed, self._timed = timing, feed, timed
        self.attempt: Attempt | None = None
        """The latest step with a result, until that result is seen or the step is given up."""
        self._animation = ""
        self._answering: set[Window | None] = set()
        self._failures: Counter[tuple[Window | None, Any]] = Counter()
        self._has_said_finding_pace = False
        self._ignored_in_a_row = 0
        self._back_off: tuple[Any, float] = None, 0.0

    def failures(self, board: FoundBoard, sight: Sight[Any]) -> int:
        return self._failures[board.window, sight.position]

    def may_retry_from(self, sight: Sight[Any]) -> bool:
        """Whether the board is as it was before the failed step, and a retry needs no wait."""
        attempt = self.attempt
        is_back = attempt is not None and sight.position == attempt.start.position
        return bool(attempt and is_back and self._timing.needs_no_wait_after(attempt.animation))

    def is_backing_off(self, sight: Sight[Any]) -> bool:
        """Whether it is too soon to try again at a position where the game has gone silent."""
        position, until = self._back_off
        return sight.position == position and self._desktop.now() < until

    def take(
        self, board: FoundBoard, step: Step[Any], start: Sight[Any], *, refocus: bool
    ) -> Sight[Any] | Problem | None:
        """Run the script. Returns the sight to judge it by, or what was in its way."""
        self.report_failure(start)
        if self._watcher.board is not board:
            return None
        failures = self.failures(board, self.attempt.start if self.attempt else start)
        careful = board.window not in self._answering or failures >= limits.CAREFUL_AFTER
        # A step that only clears the way is never judged, so its misses would teach nothing.
        careful |= step.result is None and self._timing.presses_are_in_doubt
        pace = self._hands.pace = self._timing.pace(careful=careful)
        animation = self._animation if step.is_move and not refocus else ""
        self._animation = ""
        with self._timed("verify"):
            if step.is_move and not self._still_shows(start, self._timing.wait_after(animation)):
                return None
        if step.result:
            # On an unreadable board a click might hit anything, so it is made only for the focus.
            refocus &= start.position is not None or not self._hands.has_keyboard(board.window)
            if refocus and (problem := self._hands.perform(board.player.surface.focus, board)):
                return problem
            self.attempt = Attempt(board, step, start, animation, pace, is_clean=False)
        if step.guess:
            board_before = str(start.position)
            self._feed.emit(Trying(move=step.description, board=board_before, guess=step.guess))
        if step.notice:
            self._feed.emit(Note(message=step.notice))
        if recorder := self._watcher.recorder:
            recorder.note_step(step, start)
        end = self._run(step, board, start)
        if step.result and self.attempt and not isinstance(end, Problem):
            self.attempt.is_unreported = self.attempt.is_clean = True
        return end

    def confirm(self, sight: Sight[Any]) -> tuple[Attempt, Sight[Any]] | None:
        """The attempt and the new position, if a sight shows that it has worked, however late."""
        attempt = self.attempt
        if not (attempt and attempt.step.result):
            return None
        if (position := attempt.step.result(sight)) is None:
            return None
        # A picture of a finished game in another window must not pass for our win.
        if attempt.board.player.outcome(position) and self._watcher.is_covered():
            return None
        self.attempt, self._animation = None, attempt.step.animation
        self._answering.add(attempt.board.window)
        self._ignored_in_a_row, self._back_off = 0, (None, 0.0)
        if attempt.is_clean:
            self._timing.worked(attempt.animation, attempt.pace)
        elif attempt.has_missed:
            self._timing.missed_only_at_the_end(attempt.animation)
        if attempt.step.is_move:
            self._failures.clear()
        return attempt, replace(sight, position=position)

    def note_deal(self) -> None:
        """A new game has just come into sight, and its deal may not be quite over."""
        self.attempt, self._animation = None, "deal"
        self._ignored_in_a_row, self._back_off = 0, (None, 0.0)

    def disregard_failure(self) -> None:
        """The user has come between, so the last step is no failure whatever shows."""
        if self.attempt:
            self.attempt.is_unreported = False

    def report_failure(self, sight: Sight[Any]) -> None:
        """Record that the attempt ended in this sight. May switch boards, or raise `CouldNot`."""
        attempt = self.attempt
        if attempt is None or not attempt.is_unreported:
            return
        attempt.is_unreported = attempt.is_clean = False
        window, before, position = attempt.board.window, attempt.start.position, sight.position
        problem = attempt.step.explain(position)
        kind = problem and problem.kind
        attempt.has_missed = window in self._answering
        if position != before:
            self._answering.add(window)
        self._failures[window, before] += 1
        answers, tries = window in self._answering, self._failures[window, before]
        if kind is Kind.TRIAL and self._watcher.finder.most_in_view == 1:
            self._feed.emit(Note(message=str(problem)))
        elif answers and kind is not Kind.REFUSED and self._timing.missed(attempt.animation):
            if not self._has_said_finding_pace:
                self._feed.emit(Note(message=FINDING_PACE))
            self._has_said_finding_pace = True
        else:
            self._feed.emit(_incident(attempt, position, problem), self._watcher.new_frame())
        if not answers:
            self._watcher.finder.try_another_board()
        elif position == before and kind is not Kind.REFUSED:
            self._ignored_in_a_row += 1
            seconds = limits.BACK_OFF_SECONDS[: self._ignored_in_a_row + 1][-1]
            self._back_off = position, self._desktop.now() + seconds
            return
        if tries >= (limits.TRIES if answers else limits.TRIES_AT_FIRST):
            cure = attempt.board.player.cure_for_no_effect
            raise CouldNot(Problem(Kind.FROZEN, f"the game ignored or mistook {tries} tries", cure))

    def _still_shows(self, start: Sight[Any], wait: float) -> bool:
        """Sit out the wait after an animation, and check that the board is as it was."""

        def unchanged(sight: Sight[Any]) -> bool:
            return bool(sight.position == start.position)

        if wait:
            # The last step may have been confirmed while part of the board was still moving.
            self._watcher.watch(Wait(unchanged, limits.REST_SECONDS), self._hands.lag)
            self._watcher.sleep(wait)
        is_fresh = self._desktop.now() - start.time < limits.STALE_SECONDS
        return is_fresh or unchanged(self._watcher.read())

    def _run(
        self, step: Step[Any], board: FoundBoard, sight: Sight[Any]
    ) -> Sight[Any] | Problem | None:
        try:
            request = next(step.script)
            while True:
                phase = "verify" if isinstance(request, Wait) else "act"
                with self._timed(phase if step.is_move else "between"):
                    if isinstance(request, Wait):
                        sight = self._watcher.watch(request, self._hands.lag)
                    elif problem := self._hands.perform(request, board):
                        return problem
                request = step.script.send(sight)
        except StopIteration as end:
            returned: Sight[Any] | Problem | None = end.value
            return returned


def _incident(attempt: Attempt, position: Any, problem: Problem | None) -> Incident:
    # A board that does not read after a move has a card in hand, so that move was not made either.
    unmoved = position in (None, attempt.start.position)
    words = "no effect" if unmoved else "an unexpected board after"
    refusal = problem and problem.kind is Kind.REFUSED
    board = attempt.start.position if unmoved else position
    return Incident(
        kind=Trouble.NO_EFFECT if unmoved else Trouble.SURPRISE,
        message=str(problem) if refusal else f"{words}: {attempt.step.description}",
        board=None if board is None else str(board),
    )
