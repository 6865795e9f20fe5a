"""Waits out whatever keeps play from going on, says what that is, and gives up in the end."""

from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, limits
from bot.engine.events import Cause, Incident, Paused, Resumed, Trouble, Waiting
from bot.engine.feed import Feed
from bot.engine.user import User
from bot.engine.watcher import Watcher
from bot.errors import CouldNot, Kind, Problem
from solver.wording import span

CLOSED = Problem(Kind.CLOSED, "the game's window has closed", "start the game again")
CAUSES = {Kind.FROZEN: Cause.FROZEN, Kind.LOCKED: Cause.LOCKED, Kind.CLOSED: Cause.CLOSED}


class HoldUps:
    def __init__(
        self, desktop: Desktop, user: User, watcher: Watcher, feed: Feed, game: str
    ) -> None:
        self._desktop, self._user, self._watcher = desktop, user, watcher
        self._feed, self._game = feed, game
        self._since: float | None = None
        """When play was first held up, unless it has made progress since."""
        self._reported: Problem | None = None

    def note_progress(self) -> None:
        self._since = None
        self.resume()

    def forget(self) -> None:
        """Another pause takes the place of this one, and will report its own end."""
        self._since = self._reported = None

    def is_time_to_ask(self, problem: Problem) -> bool:
        since = self._since
        if since is None or self._desktop.now() - since < limits.ASK_AFTER_SECONDS:
            return False
        return self.explained(problem).kind is not Kind.BLACK_CAPTURE

    def wait_out(self, problem: Problem, *, will_ask: bool = False) -> None:
        """Sleep a little, having said what for. Raises `CouldNot` if it has lasted too long."""
        if problem.kind is Kind.FAILED:
            raise CouldNot(problem)
        now, watcher = self._desktop.now(), self._watcher
        since = self._since = now if self._since is None else self._since
        game_is_there = self._watcher.has_seen_game or problem.kind is Kind.DIALOG
        limit = limits.HELD_UP_SECONDS if game_is_there else limits.FIRST_SIGHT_SECONDS
        if watcher.finder.closed_at is not None:
            problem, since, limit = CLOSED, watcher.finder.closed_at, limits.CLOSED_SECONDS
        elif now - since >= limits.UNREPORTED_SECONDS:
            problem = self.explained(problem)
        if (left := limit - (now - since)) < 0:
            what = "no answer" if problem.kind is Kind.FROZEN else "no board to play"
            raise CouldNot(f"{what} for {span(limit)}: {problem.cause}", problem.cure)
        is_long = now - since >= limits.UNREPORTED_SECONDS + limits.ASK_AFTER_SECONDS * will_ask
        # Until some board has been seen, the user is still bringing the game up.
        is_news = game_is_there or watcher.board or problem.kind is Kind.BLACK_CAPTURE
        if is_long and is_news and problem != self._reported:
            self._report(problem, round(left))
        self._user.wait(limits.IDLE_SECONDS if is_long else limits.CHECK_SECONDS)

    def explained(self, problem: Problem) -> Problem:
        window = self._watcher.board.window if self._watcher.board else None
        return blind_spots.explain(problem, self._desktop, window, [self._game])

    def _report(self, problem: Problem, seconds: int) -> None:
        if self._reported is None:
            incident = Incident(kind=Trouble.HIDDEN, message=f"waiting: {problem}")
            self._feed.emit(incident, self._watcher.new_frame())
        self._reported, cause = problem, CAUSES.get(problem.kind, Cause.HIDDEN)
        if self._watcher.has_seen_game:
            self._feed.emit(Paused(cause=cause, reason=str(problem), seconds=seconds))
        else:
            self._feed.emit(Waiting(seconds=seconds, reason=str(problem)))

    def resume(self) -> None:
        if self._reported and self._watcher.has_seen_game:
            self._feed.emit(Resumed())
        self._reported = None
