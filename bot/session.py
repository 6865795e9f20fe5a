"""What playing, coaching and the app's preview share: a desktop, its clock, and Pause and Stop."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from msgspec import structs

from bot.desktop import real
from bot.desktop.protocol import Desktop
from bot.engine import limits
from bot.engine.events import Note, Start, now
from bot.engine.feed import Feed
from bot.engine.user import Requests
from bot.engine.watchdog import Watchdog
from bot.errors import CouldNot, Exit, Problem, StoppedByUser, bug
from bot.games.game import Game
from solver.errors import BadInput

EndT = TypeVar("EndT")


class Session:
    """One use of the desktop that the game is on. Every call to it goes through a watchdog."""

    def __init__(self, desktop: Desktop, requests: Requests, remarks: list[str]) -> None:
        self._watchdog = Watchdog(desktop, requests)
        self.desktop, self.user = self._watchdog.desktop, self._watchdog.user
        self.requests, self._remarks = requests, remarks

    @property
    def left_running(self) -> bool:
        """Whether `supervise` ended while a call to the system had still not returned."""
        return self._watchdog.left_running

    def sleep(self, seconds: float) -> None:
        """Raises `StoppedByUser` on request. Unlike `user.wait`, it ignores the mouse."""
        end = self.desktop.now() + seconds
        while end - self.desktop.now() > 2 * limits.WATCHING_SECONDS:
            self.desktop.sleep(limits.WATCHING_SECONDS)
            self.requests.obey_stop()
        self.desktop.sleep(max(end - self.desktop.now(), 0))
        self.requests.obey_stop()

    def supervise(
        self,
        game: Game[Any],
        feed: Feed,
        start: Start,
        work: Callable[[], str],
        end: Callable[[Exit, Problem | str], EndT],
    ) -> EndT:
        """Emit `start`, do the work on a thread of its own, and tell `end` how that went.

        The work returns why it has finished. After a bug, the exception is raised again.
        """

        def prepared_work() -> str:
            game.prepare()
            return work()

        try:
            feed.emit(structs.replace(start, time=now()))
            for remark in self._remarks:
                feed.emit(Note(message=remark))
            with game.reporting_to(lambda done, total: self.requests.obey_stop()):
                status, reason = Exit.DONE, self._watchdog.supervise(prepared_work)
        except CouldNot as failure:
            return end(Exit.COULD_NOT, failure.problem)
        except BadInput as error:  # such as a word list that does not suit the board found
            status, reason = Exit.BAD_INPUT, str(error)
        except (StoppedByUser, KeyboardInterrupt) as stop:
            status, reason = Exit.STOPPED, str(stop) or "interrupted"
        except Exception as error:
            end(Exit.COULD_NOT, bug(error))
            raise
        return end(status, reason)


@contextmanager
def open_session(
    requests: Requests | None = None,
    desktop: Desktop | None = None,
    record: Callable[[Desktop], Desktop] = lambda desktop: desktop,
) -> Iterator[Session]:
    """On this desktop, or else on the user's. Raises `CouldNot` if that will not open.

    `record` gives what is to stand in for the desktop.
    """
    remarks: list[str] = []
    with ExitStack() as stack:
        desktop = desktop or stack.enter_context(real.open_desktop(remarks.append))
        yield Session(record(desktop), requests or Requests(), remarks)
