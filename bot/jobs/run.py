"""One run of the bot, and what it is asked to do. Listeners hear its events."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.desktop import child, system
from bot.desktop.protocol import Desktop
from bot.engine.events import (
    LARGEST_COUNT,
    End,
    Event,
    GameOver,
    Listener,
    Start,
)
from bot.engine.feed import Feed, Tally
from bot.engine.finder import Finder
from bot.engine.loop import Loop
from bot.engine.timing import Timing
from bot.engine.user import Requests
from bot.engine.watcher import NO_PICTURE, Watcher
from bot.errors import Cure, Exit, Problem, StoppedByUser
from bot.games.game import Game, Progress
from bot.games.profiles import Players
from bot.games.recognise import mix_up
from bot.practice.game import Setup, report_nothing
from bot.runs import history
from bot.runs.journal import Journal
from bot.runs.keeper import Keeper
from bot.session import Session, open_session
from solver.errors import BadInput
from templates.pixels import Pixels

SLOWEST_PACE_MS = 2000


@dataclass(frozen=True)
class Settings:
    """The flags of `play`, under their names there. Raises `BadInput`."""

    wins: int | None = None
    total: int | None = None
    have: int | None = None
    resume: bool = False
    dry_run: bool = False
    profile: str | None = None
    pace: int = 0
    practice: bool = False
    """A demo or a benchmark: it uses no profile, and is never resumed."""
    record: bool = False

    def __post_init__(self) -> None:
        for name, least, most in (
            ("wins", 1, LARGEST_COUNT),
            ("total", 1, LARGEST_COUNT),
            ("have", 0, LARGEST_COUNT),
            ("pace", 0, SLOWEST_PACE_MS),
        ):
            if (value := getattr(self, name)) is not None and not least <= value <= most:
                raise BadInput(f"--{name} must be from {least} to {most:,}")
        if self.wins is not None and (self.total is not None or self.have is not None):
            raise BadInput(
                "--wins counts this run's wins, and --total and --have the game's own; "
                "give one or the other"
            )

    def start(self, game: Game[Any], earlier: Tally) -> Start:
        """The run's `Start` event. With a total, its goal is a guess until WIN COUNT is read."""
        total = self.total or (None if self.wins else earlier.total)
        if total is None and self.have is not None:
            total = game.usual_goal
        if total is None:
            goal = self.wins or earlier.goal or game.usual_goal
        elif game.has_counter:
            count = earlier.win_count if self.have is None else self.have
            goal = earlier.wins + max(total - (count or 0), 0)
        else:
            raise BadInput(f"--total and --have do not apply to {game.name}; use --wins")
        return Start(
            game=game.name,
            goal=goal,
            profile=self.profile,
            practice=self.practice,
            no_cheat=game.options.no_cheat,
            total=total,
            have=self.have,
        )


ALREADY_REACHED = f"that goal is already reached; {Cure.NEW_GOAL}"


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
        *,
        requests: Requests | None = None,
    ) -> None:
        self.game, self.settings, self._warn = game, settings, warn
        self.pace = Timing(settings.pace / 1000)
        self._requests = requests or Requests()
        self._players = Players(game, settings.profile, warn, practice=settings.practice)
        game.next_keys()  # which refuses keys that cannot be pressed
        no_cheat = game.options.no_cheat
        self.earlier = history.resumable(game.name, no_cheat=no_cheat) if settings.resume else None
        """The run that this one goes on from."""
        if self.earlier and self.earlier.warning:
            warn(self.earlier.warning)
        tally = self.earlier.tally if self.earlier else Tally()
        self._start = settings.start(game, tally)
        self._keeper = keeper = Keeper(game, keeps_all=settings.record)
        listeners = [keeper.hear, self._store_learnt, *listeners]
        self._feed = Feed(tally.after(self._start), listeners, keeper.keep_frame)

    @property
    def tally(self) -> Tally:
        return self._feed.tally

    @property
    def folder(self) -> Path | None:
        """Where the journal is, once play has begun, even if play has ended in an exception."""
        return self._keeper.journal.folder if self._keeper.journal else None

    def pause(self) -> None:
        """Let go, and send nothing until `resume`."""
        self._requests.pause = True

    def resume(self) -> None:
        self._requests.pause = False

    def toggle_pause(self) -> None:
        self._requests.toggle_pause()

    def cancel(self) -> None:
        """Make `play` return within a second, with nothing held."""
        self._requests.cancel()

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
        with (
            open_session(self._requests, desktop, self._keeper.tap) as session,
            ExitStack() as stack,
        ):
            if not self.settings.dry_run:
                stack.enter_context(session.desktop.reserved())
            unattended = not (self.settings.dry_run or self.settings.practice)
            if unattended and not stack.enter_context(system.screen_awake()):
                self._warn("cannot keep the screen awake; turn off sleep and the screen saver.")
            self._open_journal()
            return self._play_in(session)

    def _play_in(self, session: Session) -> Result:
        desktop, user, game, feed = session.desktop, session.user, self.game, self._feed
        finder = Finder(desktop, self._players, feed, reports_choice=True)
        watcher = Watcher(desktop, user.wait, finder, self._keeper.recorder)
        loop = Loop(desktop, user, watcher, self.pace, feed, game, practice=self.settings.practice)

        def work() -> str:
            game.progress = lambda done, total: user.check()
            try:
                return loop.run(dry=self.settings.dry_run)
            except StoppedByUser:
                raise
            except Exception:
                # The last frame is captured here, as the watchdog guards only this thread.
                with suppress(Exception):
                    watcher.picture(is_vital=True)
                raise

        def end(status: Exit, reason: Problem | str) -> Result:
            if status is not Exit.COULD_NOT:
                return self._end(status, reason, None, session.left_running)
            seen = watcher.last
            if seen.image is not NO_PICTURE and seen.placement is None and not self.tally.window:
                reason = mix_up(seen.image, game.name, "the screen") or reason
            return self._end(status, reason, watcher.last_frame, session.left_running)

        return session.supervise(game, feed, self._start, work, end)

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
        journal = self._keeper.journal
        folder = journal.folder if journal and journal.intact else None
        picture = journal.folder / end.frame if journal and end.frame else None
        problem = reason if isinstance(reason, Problem) else None
        return Result(status, end.reason, self.tally, folder, picture, left_running, problem)

    def _open_journal(self) -> None:
        if self.settings.dry_run:
            return
        if self.earlier:
            self._keeper.journal = Journal(self.earlier.folder, self._warn)
        else:
            self._keeper.journal = Journal.new(self.game.name, self._warn)

    def _store_learnt(self, event: Event) -> None:
        if self._keeper.journal and isinstance(event, GameOver | End):
            self._players.store_learnt()


WINDOW_MARGIN = 40
"""Room for a title bar and a task bar."""


def practice_window(
    game: Game[Any], desktop: Desktop, seed: int | None = None
) -> AbstractContextManager[Counter[str]]:
    """The game in a window that fits the screen, for the block. Yields its own count of events."""
    screen = desktop.monitors()[0].grown(-WINDOW_MARGIN)
    width, height = game.practice(Setup(), report_nothing).size
    scale = min(1.0, round(screen.width / width, 2), round(screen.height / height, 2))
    arguments = [game.name, f"--scale={scale}", *([f"--seed={seed}"] * (seed is not None))]
    return child.running(child.practice_command(*arguments))
