"""One run of the bot, for any front end. It prints nothing: listeners hear its events."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from bot.desktop import real, system
from bot.desktop.protocol import Desktop
from bot.engine.events import End, Event, GameOver, Incident, Listener, Note, now
from bot.engine.feed import Feed
from bot.engine.loop import Loop
from bot.engine.score import Score
from bot.engine.tally import Tally
from bot.engine.timing import Timing
from bot.engine.tracker import NO_PICTURE, Tracker
from bot.engine.user import Requests
from bot.engine.watchdog import Watchdog
from bot.errors import CouldNot, Exit, Problem, StoppedByUser, bug
from bot.games.game import Game, Progress
from bot.games.recognise import mix_up
from bot.runs import history
from bot.runs.journal import Journal
from bot.runs.players import Players
from bot.runs.settings import Settings
from solver.errors import BadInput
from templates.pixels import Pixels

ALREADY_REACHED = "that goal is already reached; raise --wins or --total, or leave out --resume"


@dataclass(frozen=True)
class Result:
    status: Exit
    reason: str
    tally: Tally
    folder: Path | None = None
    """The run's folder, if its journal could be written."""
    frame: Path | None = None
    """The last picture of the game, after a failure. There is none if no game was found."""
    left_running: bool = False
    """Whether a call that never returned is still holding a thread. It can send no more input."""
    problem: Problem | None = None
    """The reason as a value, where the run could not go on."""

    @property
    def cause_and_cure(self) -> tuple[str, str]:
        """The reason in its two parts. The cure may be empty."""
        return (self.problem.cause, self.problem.cure) if self.problem else (self.reason, "")


class Run:
    """Plays once. `pause`, `resume`, `cancel` and `tally` may be used from any thread.

    Making one raises `BadInput` for settings, word lists or a profile that will not do.
    Listeners are called one at a time, but not all on one thread, and should return quickly.
    The last event that they hear is always `End`.

    Example:
        run = Run(registry.load("molek"), Settings(total=100), [print])
        result = run.play()
    """

    def __init__(
        self,
        game: Game[Any],
        settings: Settings,
        listeners: Sequence[Listener] = (),
        warn: Callable[[str], None] = lambda warning: None,
    ) -> None:
        self.game, self.settings, self._warn = game, settings, warn
        self.pace = Timing(settings.pace / 1000)
        self._requests = Requests()
        self._players = Players(game, settings.profile, warn, practice=settings.practice)
        self._players.player_of(self._players.reader)  # which refuses options that will not do
        self._next_keys = game.next_keys()
        no_cheat = game.options.no_cheat
        self.earlier = history.resumable(game.name, no_cheat=no_cheat) if settings.resume else None
        """The run that this one goes on from."""
        if self.earlier and self.earlier.warning:
            warn(self.earlier.warning)
        tally = self.earlier.tally if self.earlier else Tally()
        self._start = settings.start(game, tally)
        self._feed = Feed(tally.after(self._start), [self._record, *listeners], self._keep_frame)
        self._journal: Journal | None = None

    @property
    def tally(self) -> Tally:
        return self._feed.tally

    @property
    def folder(self) -> Path | None:
        """Where the journal is, once play has begun, even if play has ended in an exception."""
        return self._journal.folder if self._journal else None

    def pause(self) -> None:
        """Let go, and send nothing until `resume`."""
        self._requests.pause = True

    def resume(self) -> None:
        self._requests.pause = False

    def toggle_pause(self) -> None:
        self._requests.pause = not self._requests.pause

    def cancel(self) -> None:
        """Make `play` return within a second, with nothing held."""
        self._requests.stop = "stopped on request"

    def prepare(self, progress: Progress) -> None:
        """Do any long preparation now, to show its progress. Otherwise `play` does it."""
        with self.game.reporting_to(progress):
            self.game.prepare()

    def play(self, desktop: Desktop | None = None) -> Result:
        """Play on this desktop, or on the user's.

        Raises `CouldNot`, before any event, if that will not open or another run is going on it.
        """
        if self.earlier and self.tally.wins >= self.tally.goal:
            return self._end(Exit.DONE, ALREADY_REACHED)
        remarks: list[str] = []
        with ExitStack() as stack:
            desktop = desktop or stack.enter_context(real.open_desktop(remarks.append))
            watchdog = Watchdog(desktop, self._requests)
            if not self.settings.dry_run:
                stack.enter_context(watchdog.desktop.reserved())
            unattended = not (self.settings.dry_run or self.settings.practice)
            if unattended and not stack.enter_context(system.screen_awake()):
                self._warn("cannot keep the screen awake; turn off sleep and the screen saver.")
            return self._supervise(watchdog, remarks)

    def _supervise(self, watchdog: Watchdog, remarks: Sequence[str]) -> Result:
        desktop, user, players, feed = watchdog.desktop, watchdog.user, self._players, self._feed
        tracker = Tracker(desktop, user.wait, players.reader, players.player_of, feed)
        score = Score(desktop, tracker, feed, self.game.has_counter)
        name, keys, practice = self.game.name, self._next_keys, self.settings.practice
        loop = Loop(desktop, user, tracker, score, self.pace, feed, name, keys, practice=practice)

        def work() -> str:
            self.game.prepare()
            self.game.progress = lambda done, total: user.check()
            try:
                return loop.run(dry=self.settings.dry_run)
            except StoppedByUser:
                raise
            except Exception:
                # Only on this thread is a capture that hangs watched for.
                with suppress(Exception):
                    tracker.new_frame()
                raise

        frame = None
        reason: Problem | str
        try:
            self._open_journal()
            feed.emit(structs.replace(self._start, time=now()))
            for remark in remarks:
                feed.emit(Note(message=remark))
            with self.game.reporting_to(lambda done, total: self._requests.obey_stop()):
                status, reason = Exit.DONE, watchdog.supervise(work)
        except CouldNot as failure:
            status, reason, frame = Exit.COULD_NOT, failure.problem, tracker.last_frame
            seen = tracker.last
            if seen.image is not NO_PICTURE and seen.placement is None and not self.tally.window:
                reason = mix_up(seen.image, self.game.name, "the screen") or reason
        except BadInput as error:  # such as a word list that does not suit the board found
            status, reason = Exit.BAD_INPUT, str(error)
        except (StoppedByUser, KeyboardInterrupt) as stop:
            status, reason = Exit.STOPPED, str(stop) or "interrupted"
        except Exception as error:
            self._end(Exit.COULD_NOT, bug(error), tracker.last_frame)
            raise
        return self._end(status, reason, frame, watchdog.left_running)

    def _end(
        self,
        status: Exit,
        reason: Problem | str,
        frame: Pixels | None = None,
        left_running: bool = False,
    ) -> Result:
        with self._feed.turn:  # the loop's thread may be telling of a win
            end = End(wins=self.tally.wins, reason=str(reason), status=status)
            end = self._feed.emit(end, frame)
        journal = self._journal
        folder = journal.folder if journal and journal.intact else None
        picture = journal.folder / end.frame if journal and end.frame else None
        problem = reason if isinstance(reason, Problem) else None
        return Result(status, end.reason, self.tally, folder, picture, left_running, problem)

    def _open_journal(self) -> None:
        if self.settings.dry_run:
            return
        if self.earlier:
            self._journal = Journal(self.earlier.folder, self._warn)
        else:
            self._journal = Journal.new(self.game.name, self._warn)

    def _record(self, event: Event) -> None:
        if self._journal:
            self._journal.write(event)
            if isinstance(event, GameOver | End):
                self._players.store_learnt()

    def _keep_frame(self, event: Incident | End, frame: Pixels) -> str | None:
        return self._journal.keep_frame(event, frame) if self._journal else None
