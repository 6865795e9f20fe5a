"""Watches a person play and gives the next move. It sends no input, and prints nothing."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from bot.desktop import real
from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, events, limits
from bot.engine.events import End, Hint, Listener, Note, Start, Waiting
from bot.engine.feed import Feed
from bot.engine.tally import Tally
from bot.engine.tracker import COVERED, OUT_OF_SIGHT, Board, Tracker
from bot.engine.user import Requests
from bot.engine.watchdog import Watchdog
from bot.errors import CouldNot, Exit, Kind, Problem, StoppedByUser, bug
from bot.games.game import Game
from bot.games.playing import Sight, Tip, Wait
from bot.games.recognise import mix_up
from bot.runs.players import Players
from solver.errors import BadInput

SEARCHING = "this position is hard, and the search goes on"
IN_HAND = Problem(
    Kind.HIDDEN,
    "a card is held, or hidden",
    "put it down, or move the pointer off the cards. If they are all in plain view, calibrate",
)


class Coach:
    """Watches once, until it is cancelled. `cancel` may be called from any thread.

    Making one raises `BadInput` for options, word lists or a profile that will not do. Listeners
    hear `Start`, then `Hint`, `Waiting`, `Found` and `Note`, and last of all `End`. They are called
    one at a time, but not all on one thread, and should return quickly.

    Example:
        Coach(registry.load("molek"), listeners=[print]).watch()
    """

    def __init__(
        self,
        game: Game[Any],
        profile: str | None = None,
        listeners: Sequence[Listener] = (),
        warn: Callable[[str], None] = lambda warning: None,
    ) -> None:
        self.game, self._profile = game, profile
        self.left_running = False
        """Whether a call that never returned still holds a thread, once `watch` has returned."""
        self._requests = Requests()
        self._players = Players(game, profile, warn, practice=False)
        self._players.player_of(self._players.reader)  # which refuses options that will not do
        self._feed = Feed(Tally(), listeners, keep_frame=lambda event, frame: None)

    def cancel(self) -> None:
        """Make `watch` return within a second."""
        self._requests.stop = "stopped on request"

    def watch(self, desktop: Desktop | None = None) -> End:
        """Watch this desktop, or the user's, and return the last event.

        Raises `CouldNot`, before any event, if that will not open.
        """
        game, remarks = self.game, list[str]()
        with ExitStack() as stack:
            desktop = desktop or stack.enter_context(real.open_desktop(remarks.append))
            stack.enter_context(game.reporting_to(lambda done, total: self._requests.obey_stop()))
            watchdog = Watchdog(desktop, self._requests)
            watch = _Watch(game, self._players, watchdog.desktop, self._requests, self._feed)
            self._feed.emit(
                Start(game=game.name, profile=self._profile, no_cheat=game.options.no_cheat)
            )
            for remark in remarks:
                self._feed.emit(Note(message=remark))
            try:
                watchdog.supervise(watch.run)
            except (StoppedByUser, KeyboardInterrupt) as stop:
                end = End(reason=str(stop) or "interrupted", status=Exit.STOPPED)
            except CouldNot as failure:
                # Only a failed display raises this. Its usual cure names --resume, which we lack.
                cure = "check that the display works, and start the coach again"
                end = End(reason=str(replace(failure.problem, cure=cure)))
            except BadInput as error:  # such as a word list that does not suit the board found
                end = End(reason=str(error), status=Exit.BAD_INPUT)
            except Exception as error:
                self._feed.emit(End(reason=str(bug(error))))
                raise
            self.left_running = watchdog.left_running
            return self._feed.emit(end)


class _BoardChanged(Exception):
    """The board has changed since the position that is being thought about."""


class _Watch:
    """Turns each sight that the tracker gives into a hint, or into the reason why there is none."""

    def __init__(
        self, game: Game[Any], players: Players, desktop: Desktop, requests: Requests, feed: Feed
    ) -> None:
        self._game, self._desktop, self._requests, self._feed = game, desktop, requests, feed
        self._tracker = Tracker(
            desktop, self._sleep, players.reader, players.player_of, feed, chooses_board=False
        )
        self._tip: Tip | None = None
        self._hint_placing: int | None = None
        """The tracker's `times_placed` at the last hint, while nothing else has been said since."""
        self._waiting_for: Problem | str | None = None
        self._unread_since: float | None = None

    def run(self) -> None:
        self._game.prepare()
        sight = None
        while True:
            self._requests.obey_stop()
            sight = self._tracker.next_at_rest(sight)
            board, position = self._tracker.board, sight.position
            if board and position is None and sight.placement and sight.at_rest:
                position = board.player.infer(sight)
            if board is None or position is None:
                self._explain(sight)
                continue
            self._unread_since = None
            try:
                self._await_rest(board, sight)
                self._advise(board, replace(sight, position=position))
            except _BoardChanged:
                sight = None

    def _sleep(self, seconds: float) -> None:
        """Unlike a run's sleep, this takes no notice of the mouse."""
        end = self._desktop.now() + seconds
        while end - self._desktop.now() > 2 * limits.WATCHING_SECONDS:
            self._desktop.sleep(limits.WATCHING_SECONDS)
            self._requests.obey_stop()
        self._desktop.sleep(max(end - self._desktop.now(), 0))
        self._requests.obey_stop()

    def _await_rest(self, board: Board, sight: Sight[Any]) -> None:
        if sight.position is not None and (quiet := board.player.seconds_to_rest(sight.position)):
            change = Wait[Any](
                lambda now: now.position != sight.position, quiet, poll=limits.CHECK_SECONDS
            )
            if not self._tracker.watch(change).at_rest:
                raise _BoardChanged

    def _advise(self, board: Board, sight: Sight[Any]) -> None:
        """The board stays watched during a long search, which the next move cuts short."""
        began = looked = self._desktop.now()
        tip = None

        def look(done: int, total: int | None) -> None:
            nonlocal looked
            self._requests.obey_stop()
            if self._desktop.now() - looked < limits.WATCHING_SECONDS:
                return
            position = self._tracker.find().position
            if self._tracker.board is None or position not in (None, sight.position):
                raise _BoardChanged
            looked = self._desktop.now()
            if tip and looked - began > limits.NOT_FOUND_SECONDS:
                self._give(tip)
            elif looked - began > limits.THINKING_SECONDS and self._waiting_for != SEARCHING:
                self._waiting_for, self._hint_placing = SEARCHING, None
                self._feed.emit(Waiting(reason=SEARCHING))

        with self._game.reporting_to(look):
            for each in self._game.tips(board.player, sight):
                tip = each
        assert tip
        self._give(tip)

    def _give(self, tip: Tip) -> None:
        board, last = self._tracker.board, self._tip
        assert board
        # A finished table may be cleared, and so read as another finished one.
        is_repeat = last is not None and (
            (last.board, last.facts) == (tip.board, tip.facts) or (last.is_over and tip.is_over)
        )
        if is_repeat and self._hint_placing == self._tracker.times_placed:
            return
        self._tip, self._hint_placing, self._waiting_for = tip, self._tracker.times_placed, None
        # The tracker reads the tally to keep to its edition in mid-game, and to recognise the game
        # in a new window.
        game = events.Game(board=tip.board) if tip.board and not tip.is_over else None
        self._feed.tally = Tally(open_game=game, window=board.window)
        self._feed.emit(Hint.of(tip, board.placement, is_repeat=is_repeat))

    def _explain(self, sight: Sight[Any]) -> None:
        """Say why the board does not read, once that is unlikely to be a card in hand."""
        problem = sight.problem or OUT_OF_SIGHT
        if self._unread_since is None:
            self._unread_since = self._desktop.now()
        if sight.placement and self._tip and self._tip.is_over:
            return  # A game that is over may hide its board as it likes.
        if sight.board_in_view and self._tip:
            delay, problem = limits.IN_HAND_SECONDS, IN_HAND if self._game.has_cards else problem
        elif problem is COVERED and not self._tracker.last.board_in_view:
            delay = 0.0
        else:
            delay = limits.UNREPORTED_SECONDS
        if self._desktop.now() - self._unread_since < delay or self._waiting_for == problem:
            return
        self._waiting_for, self._hint_placing = problem, None
        self._feed.emit(Waiting(reason=str(self._clearest(problem, sight))))

    def _clearest(self, problem: Problem, sight: Sight[Any]) -> Problem:
        board, name = self._tracker.board, self._game.name
        if board and sight.placement:
            advice = board.player.recover(sight, 0)  # A step is of no use, since we send no input.
            problem = advice if isinstance(advice, Problem) else problem
        elif not (board or self._tip):
            problem = mix_up(sight.image, name, "the screen") or problem
        return blind_spots.explain(problem, self._desktop, board.window if board else None, [name])
