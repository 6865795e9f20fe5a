"""Says what the run is waiting for, and gives up when that has taken too long."""

from bot.desktop.protocol import Desktop
from bot.engine.binding import Binding
from bot.engine.events import Cause, Incident, Paused, Resumed, Trouble, Waiting
from bot.engine.eyes import Eyes
from bot.engine.feed import Feed
from bot.engine.user import GLANCE_SECONDS, User
from bot.errors import CouldNot

FIRST_SIGHT_SECONDS = 30.0
PLAYING_SECONDS = 600.0
CLOSED_SECONDS = 40.0
"""Long enough for a game to open a new window, and well within a minute."""
QUIET_SECONDS = 2.0
"""Whatever passes within this time is not worth a word."""
IDLE_SECONDS = 0.4
"""Between looks in a longer wait."""


class Patience:
    def __init__(
        self, desktop: Desktop, user: User, binding: Binding, eyes: Eyes, feed: Feed
    ) -> None:
        self._desktop, self._user, self._feed = desktop, user, feed
        self._binding, self._eyes = binding, eyes
        self._has_played = False
        self._since: float | None = None
        self._told: tuple[Cause, str] | None = None

    def wait(self, cause: Cause, reason: str, *, curable: bool = False) -> None:
        """Call for as long as play cannot go on. Raises `CouldNot` once the time is up.

        `curable` says that the game is there, and only waits for its user.
        """
        now, closed_at = self._desktop.now(), self._binding.closed_at
        self._since = now if self._since is None else self._since
        self._has_played |= self._binding.firm
        limit = PLAYING_SECONDS if self._has_played or curable else FIRST_SIGHT_SECONDS
        since = self._since
        if closed_at is not None:
            cause, since, limit = Cause.CLOSED, closed_at, CLOSED_SECONDS
            reason = "the game's window has closed; start the game again"
        if (left := limit - (now - since)) < 0:
            what = "no answer" if cause is Cause.FROZEN else "no board to play"
            raise CouldNot(f"{what} for {_in_words(limit)}: {reason}")
        # Until a board has been glimpsed, the user is still bringing the game up.
        worth_telling = self._has_played or curable or self._binding.board
        if worth_telling and now - since >= QUIET_SECONDS and (cause, reason) != self._told:
            self._tell(cause, reason, round(left))
        self._user.wait(IDLE_SECONDS if now - since >= QUIET_SECONDS else GLANCE_SECONDS)

    def go_on(self) -> None:
        """Input can be sent again."""
        if self._told and self._has_played:
            self._feed.emit(Resumed())
        self._told = None

    def renew(self) -> None:
        """The game has answered, or the user has been at it: any next wait is a new one."""
        self._has_played |= self._binding.firm
        self._since = self._told = None

    def _tell(self, cause: Cause, reason: str, seconds: int) -> None:
        if self._told is None:
            incident = Incident(kind=Trouble.HIDDEN, message=f"waiting: {reason}")
            self._feed.emit(incident, self._eyes.picture)
        self._told = cause, reason
        if self._has_played:
            self._feed.emit(Paused(cause=cause, reason=reason, seconds=seconds))
        else:
            self._feed.emit(Waiting(seconds=seconds, reason=reason))


def _in_words(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:.0f} minutes"
