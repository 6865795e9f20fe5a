"""What to make of steps that do not show: try again, rest, try another board, or give up."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bot.desktop.protocol import Desktop, Window
from bot.engine.binding import Binding
from bot.engine.events import Incident, Note, Trouble
from bot.engine.feed import Feed
from bot.engine.finder import Board
from bot.engine.pace import Pace
from bot.errors import CouldNot
from bot.games.playing import Hopeless, Missed, Notice, Sight, Step
from templates.pixels import Pixels

TRIES_AT_FIRST = 5
"""Tries at one board, while it has yet to answer anything."""
TRIES = 9
"""Tries at one position that the game answers wrongly."""
REST_SECONDS = (0, 0, 1, 8, 30, 60)
"""After so many tries in a row with no effect. A click is seldom lost twice over, and a frozen
game will carry out every try when it wakes."""
ON_TRIAL = "a press went unanswered; finding out how fast this game takes input"


@dataclass(frozen=True)
class Attempt:
    """A step that has been begun, and has not shown."""

    board: Board
    step: Step[Any]
    start: Sight[Any]
    evidence: Pixels | None = None
    """The screen when the wait for it ran out; None if it was cut short, and so is no failure."""


class Setbacks:
    def __init__(self, desktop: Desktop, binding: Binding, pace: Pace, feed: Feed) -> None:
        self._desktop, self._binding, self._pace, self._feed = desktop, binding, pace, feed
        self._answering: set[Window | None] = set()
        self._failures: Counter[Any] = Counter()
        self._ignored = 0
        self._rest: tuple[Any, float] = None, 0.0

    def succeeded(self, attempt: Attempt) -> None:
        self._answering.add(attempt.board.window)
        self._ignored, self._rest = 0, (None, 0.0)
        self._pace.succeeded()
        if attempt.step.is_move:
            self._failures.clear()

    def missed(self, attempt: Attempt, miss: Missed) -> None:
        """Report a lost press that the step itself is making up for."""
        if miss.on_trial:
            self._feed.emit(Note(message=ON_TRIAL))
        else:
            self._report(attempt, attempt.start.position, None, ignored=True)
            self._pace.failed()

    def resting(self, sight: Sight[Any]) -> bool:
        """Whether it is too soon to try again at a position where the game has gone silent."""
        position, until = self._rest
        return sight.position == position and self._desktop.now() < until

    def failed(self, attempt: Attempt, sight: Sight[Any]) -> None:
        """Report a step that left the game as in this sight. It may leave the board, or raise."""
        board, step, position = attempt.board, attempt.step, sight.position
        cause = None if position is None else board.player.failed(step, position)
        if isinstance(cause, Hopeless):
            raise CouldNot(cause.reason)
        ignored = position == attempt.start.position
        if isinstance(cause, Notice):
            self._feed.emit(Note(message=cause.message))
        else:
            self._report(attempt, position, cause, ignored)
            self._pace.failed()
        if not ignored:
            self._answering.add(board.window)
        if board.window not in self._answering and not isinstance(cause, Notice):
            tries, most = self._binding.leave(), TRIES_AT_FIRST
        elif ignored and cause is None:
            self._ignored += 1
            rest = REST_SECONDS[min(self._ignored, len(REST_SECONDS) - 1)]
            self._rest = position, self._desktop.now() + rest
            return
        else:
            self._failures[attempt.start.position] += 1
            tries, most = self._failures[attempt.start.position], TRIES
        if tries >= most:
            raise CouldNot(
                f"the game ignored or mistook {tries} tries. {board.player.no_effect_causes}"
            )

    def _report(self, attempt: Attempt, position: Any, cause: str | None, ignored: bool) -> None:
        kind = Trouble.NO_EFFECT if ignored else Trouble.SURPRISE
        words = "no effect" if ignored else "an unexpected board after"
        message = cause or f"{words}: {attempt.step.description}"
        board = None if position is None else str(position)
        self._feed.emit(Incident(kind=kind, message=message, board=board), attempt.evidence)
