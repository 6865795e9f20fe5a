"""The game's own count of wins: the way to `--total`, and a check on our count."""

from bot.desktop.protocol import Desktop
from bot.engine.events import Counter
from bot.engine.eyes import Eyes
from bot.engine.feed import Feed
from bot.engine.user import User
from bot.errors import CouldNot

COUNT_SECONDS = 5.0
"""How long a counter in plain view gets to rise. The real games' delay is not known."""
POLL_SECONDS = 0.05
UNCOUNTED_WINS = 3


class WinCounter:
    def __init__(self, desktop: Desktop, user: User, eyes: Eyes, feed: Feed) -> None:
        self._desktop, self._user, self._eyes, self._feed = desktop, user, eyes, feed
        self._count: int | None = None
        self._uncounted = 0
        """Our wins since the counter was last seen to change."""
        self._won_at: float | None = None

    def read(self) -> int | None:
        """The count now, where it is sure. A run that plays to a total moves its goal by it."""
        count, tally = self._eyes.win_count(), self._feed.tally
        if count is None:
            if tally.total is not None and tally.win_count is None:
                raise CouldNot(
                    "the game's WIN COUNT cannot be read; bring it into view, or say what it is "
                    "with --have N"
                )
            return None
        goal = tally.goal if tally.total is None else tally.wins + max(tally.total - count, 0)
        if count != self._count or goal != tally.goal:
            self._feed.emit(Counter(win_count=count, goal=goal))
        if count != self._count:
            self._count, self._uncounted = count, 0
        elif self._uncounted >= UNCOUNTED_WINS:
            raise CouldNot(
                f"WIN COUNT has stayed at {count} through {self._uncounted} wins, so the game is "
                "not counting them; restart the game, and win one by hand to see that it counts"
            )
        return count

    def has_risen(self, since: int | None) -> bool:
        """Whether the counter shows a win since it read so, and none of ours is still owed."""
        if since is None or self._uncounted:
            return False
        count = self._eyes.win_count()
        return count is not None and count > since

    def denies_win(self, since: int | None) -> bool:
        """Whether the counter, given its time, still reads as it did."""
        return since is not None and self._await_change(since, self._desktop.now(), 0) == since

    def note_win(self) -> None:
        self._uncounted += 1
        self._won_at = self._desktop.now()

    def let_count(self, unread_seconds: float) -> None:
        """Give the game time to count our last win: until it shows, or so long if it cannot."""
        if self._won_at is not None:
            self._await_change(self._count, self._won_at, unread_seconds)
            self._won_at = None
            self.read()

    def _await_change(self, old: int | None, since: float, unread_seconds: float) -> int | None:
        while True:
            count = None if old is None else self._eyes.win_count()
            limit = unread_seconds if count is None else COUNT_SECONDS
            if count not in (None, old) or self._desktop.now() - since >= limit:
                return count
            self._user.wait(POLL_SECONDS)
