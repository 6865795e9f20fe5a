"""Gives a person the next move, on the screen or in a picture. It sends no input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, events, limits
from bot.engine.events import End, Hint, Listener, Start, Waiting
from bot.engine.feed import Feed, Tally
from bot.engine.finder import OUT_OF_SIGHT, Finder, FoundBoard
from bot.engine.recorder import Recorder
from bot.engine.user import Requests
from bot.engine.watcher import Watcher
from bot.errors import Exit, Kind, Problem
from bot.games.game import Game
from bot.games.playing import Sight, Tip, Wait
from bot.games.profiles import Players
from bot.games.recognise import mix_up
from bot.games.solitaire.game import Solitaire
from bot.runs.journal import Journal
from bot.runs.keeper import Keeper
from bot.session import Session, open_session
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Reader, Unreadable
from templates.geometry import Box
from templates.pixels import Pixels, differ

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
        *,
        requests: Requests | None = None,
        record: bool = False,
    ) -> None:
        self.game, self._profile, self._warn, self._records = game, profile, warn, record
        self.left_running = False
        """Whether a call that never returned still holds a thread, once `watch` has returned."""
        self._requests = requests or Requests()
        self._players = Players(game, profile, warn, practice=False)
        self._keeper = keeper = Keeper(game, keeps_all=True)
        self._feed = Feed(Tally(), [keeper.hear, *listeners], keeper.keep_frame)

    @property
    def folder(self) -> Path | None:
        """Where the recording is, once it has begun."""
        return self._keeper.journal.folder if self._keeper.journal else None

    def cancel(self) -> None:
        """Make `watch` return within a second."""
        self._requests.cancel()

    def watch(self, desktop: Desktop | None = None) -> End:
        """Watch this desktop, or the user's, and return the last event.

        Raises `CouldNot`, before any event, if that will not open.
        """
        game, feed = self.game, self._feed
        start = Start(
            game=game.name, profile=self._profile, no_cheat=game.options.no_cheat, coach=True
        )
        keeper = self._keeper
        tap = keeper.tap if self._records else lambda desktop: desktop
        with open_session(self._requests, desktop, tap) as session:
            keeper.journal = Journal.new(game.name, self._warn) if self._records else None
            watch = _Watch(game, self._players, session, feed, keeper.recorder)
            end = session.supervise(game, feed, start, watch.run, self._end)
            self.left_running = session.left_running
        return end

    def _end(self, status: Exit, reason: Problem | str) -> End:
        if isinstance(reason, Problem) and reason.kind is Kind.DISPLAY_LOST:  # no run to resume
            reason = replace(reason, cure="check that the display works, and start the coach again")
        return self._feed.emit(End(reason=str(reason), status=status))


class _BoardChanged(Exception):
    """The board has changed since the position that is being thought about."""


class _Watch:
    """Turns each sight that the watcher gives into a hint, or into the reason why there is none."""

    def __init__(
        self,
        game: Game[Any],
        players: Players,
        session: Session,
        feed: Feed,
        recorder: Recorder | None,
    ) -> None:
        self._game, self._feed = game, feed
        self._desktop, self._requests = session.desktop, session.requests
        finder = Finder(self._desktop, players, feed, reports_choice=False)
        self._watcher = Watcher(self._desktop, session.sleep, finder, recorder)
        self._at_last_rest: tuple[FoundBoard | None, Sight[Any]] = None, self._watcher.last
        self._tip: Tip | None = None
        self._hint_placing: int | None = None
        """`Finder.times_placed` at the last hint. None once a `Waiting` has replaced that hint."""
        self._waiting_for: Problem | str | None = None
        self._unread_since: float | None = None

    def run(self) -> NoReturn:
        sight = None
        while True:
            self._requests.obey_stop()
            sight = self._next_at_rest(sight)
            board, position = self._watcher.board, sight.position
            if board and position is None and sight.placement and sight.at_rest:
                position = board.player.infer(sight)
            if board is None or position is None:
                self._explain(sight)
                continue
            self._unread_since = None
            try:
                self._await_empty_hand(board, sight)
                self._await_rest(board, sight)
                self._advise(board, replace(sight, position=position))
            except _BoardChanged:
                sight = None

    def _next_at_rest(self, known: Sight[Any] | None) -> Sight[Any]:
        """A sight at rest once it differs from the one `known`.

        While the board does not read, it returns now and then although nothing has changed.
        """
        watcher, (board, old) = self._watcher, self._at_last_rest
        while True:
            watcher.finder.follow_focus()
            new = watcher.find()
            if not watcher.board:
                return new
            if known is None or watcher.board is not board or _has_changed(old, new):
                break
            if known.position is None and new.time - known.time > limits.SEARCH_SECONDS:
                return watcher.at_rest(known=replace(new, at_rest=True))
            # A large or shimmering board takes longer to look at, and so is looked at less often.
            pause = (self._desktop.now() - new.time) / limits.WATCHING_SHARE
            watcher.sleep(min(max(pause, limits.WATCHING_SECONDS), limits.IDLE_SECONDS))
        sight = watcher.at_rest(poll=limits.LONGEST_POLL_SECONDS)
        has_moved = sight.problem and sight.problem.kind is Kind.MOVING
        self._at_last_rest = (None if has_moved else watcher.board), watcher.last
        return sight

    def _await_empty_hand(self, board: FoundBoard, sight: Sight[Any]) -> None:
        """A position that no move explains is believed only once the pointer has left its cards."""
        places = [board.placement.box(box) for box in board.player.places_of_doubt(sight)]
        while any(box.contains(self._desktop.pointer()) for box in places):
            self._watcher.sleep(limits.WATCHING_SECONDS)
            now = self._watcher.find()
            if self._watcher.board is not board or now.position != sight.position:
                raise _BoardChanged
            if now.time - sight.time > limits.IN_HAND_SECONDS:
                self._say_waiting(IN_HAND, IN_HAND)
        # The picture may lag behind the pointer, and still show the cards where they were held.
        if places:
            change = Wait[Any](
                lambda now: now.position != sight.position, limits.POINTER_LAG_SECONDS
            )
            if not self._watcher.watch(change).at_rest:
                raise _BoardChanged

    def _await_rest(self, board: FoundBoard, sight: Sight[Any]) -> None:
        if sight.position is not None and (quiet := board.player.seconds_to_rest(sight.position)):
            change = Wait[Any](
                lambda now: now.position != sight.position, quiet, poll=limits.CHECK_SECONDS
            )
            if not self._watcher.watch(change).at_rest:
                raise _BoardChanged

    def _advise(self, board: FoundBoard, sight: Sight[Any]) -> None:
        """The board stays watched during a long search, which the next move cuts short."""
        began = looked = self._desktop.now()
        tip = None

        def look(done: int, total: int | None) -> None:
            nonlocal looked
            self._requests.obey_stop()
            if self._desktop.now() - looked < limits.WATCHING_SECONDS:
                return
            position = self._watcher.find().position
            if self._watcher.board is None or position not in (None, sight.position):
                raise _BoardChanged
            looked = self._desktop.now()
            if tip and looked - began > limits.NOT_FOUND_SECONDS:
                self._give(tip)
            elif looked - began > limits.THINKING_SECONDS:
                self._say_waiting(SEARCHING, SEARCHING)

        with self._game.reporting_to(look):
            for each in board.player.tips(sight):
                tip = each
        assert tip
        self._give(tip)

    def _give(self, tip: Tip) -> None:
        board, last = self._watcher.board, self._tip
        assert board
        # A finished table may be cleared, and so read as another finished one.
        is_repeat = last is not None and (
            (last.board, last.facts) == (tip.board, tip.facts) or (last.is_over and tip.is_over)
        )
        if is_repeat and self._hint_placing == self._watcher.finder.times_placed:
            return
        self._tip, self._hint_placing, self._waiting_for = (
            tip,
            self._watcher.finder.times_placed,
            None,
        )
        # The watcher reads the tally to keep to its edition in mid-game, and to recognise the game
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
        elif problem.kind is Kind.COVERED and not self._watcher.last.board_in_view:
            delay = 0.0
        else:
            delay = limits.UNREPORTED_SECONDS
        if self._desktop.now() - self._unread_since < delay or self._waiting_for == problem:
            return
        self._say_waiting(problem, self._clearest(problem, sight))

    def _say_waiting(self, what: Problem | str, words: Problem | str) -> None:
        if self._waiting_for != what:
            self._waiting_for, self._hint_placing = what, None
            self._feed.emit(Waiting(reason=str(words)))

    def _clearest(self, problem: Problem, sight: Sight[Any]) -> Problem:
        board, name = self._watcher.board, self._game.name
        if board and sight.placement:
            advice = board.player.recover(sight, 0)  # A step is of no use, since we send no input.
            problem = advice if isinstance(advice, Problem) else problem
        elif not (board or self._tip):
            problem = mix_up(sight.image, name, "the screen") or problem
        return blind_spots.explain(problem, self._desktop, board.window if board else None, [name])


def _has_changed(old: Sight[Any], new: Sight[Any]) -> bool:
    """Positions are compared, to ignore flicker. Pixels count only if neither sight was read."""
    return old.position != new.position or (new.position is None and differ(old.image, new.image))


# The way to win the solitaire in a picture, a step at a time, with the coach's words and boxes.


@dataclass(frozen=True)
class Stage:
    """One position on the way. All boxes are in the picture's pixels."""

    hint: Hint
    cards: Sequence[tuple[str, Box]]
    """Each card in notation and where it lies, back to front. The picture shows only the start."""


def walk_through(game: Solitaire[Any], reader: Reader[Any], image: Pixels) -> list[Stage]:
    """A stage for each move, and a last one with no move: won, proven lost, or given up.

    The search reports to `game.progress`. Raises `Unreadable`.
    """
    edition, sight = _read(reader, image)
    assert isinstance(edition, CardReader)
    player, placement = game.player(edition), sight.placement
    assert placement
    return [
        Stage(Hint.of(tip, placement), [(card, placement.box(box)) for card, box in cards])
        for tip, cards in player.adviser.walk_through(sight)
    ]


def _read(reader: Reader[Any], image: Pixels) -> tuple[Reader[Any], Sight[Any]]:
    """A reading does not say which edition it is of, and the boxes depend on that."""
    for edition, placement in reader.locate(image):
        try:
            position = edition.read_at(image, placement).position
        except Unreadable:
            continue
        return edition, Sight(0.0, image, placement, position, board_in_view=True, at_rest=True)
    reader.read(image)  # which raises the most telling refusal
    raise AssertionError("a board was read that was not located")
