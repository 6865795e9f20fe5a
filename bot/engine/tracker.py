"""Finds the board, keeps to it in its window, and says what it shows. It sends no input."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from statistics import mode
from typing import Any

import numpy as np

from bot.desktop.protocol import Desktop, Window
from bot.engine import game_picture, limits, waits
from bot.engine.events import Found, Note, whole
from bot.engine.feed import Feed
from bot.engine.game_picture import Page, WindowPicture
from bot.errors import Kind, Problem
from bot.games.playing import Player, Sight, Wait
from bot.vision.reading import CutOff, Mark, Reader, Unreadable
from calibration.geometry import Box, Placement, Point, blank_out, bounds
from calibration.layout import COUNTER
from templates.pixels import Pixels, differ

APP_TITLE = re.compile("Charlatan($|: )")
"""Our own window shows a picture of the game."""
SPREAD = (0.02, 0.26, 0.5, 0.74, 0.98)
"""Where to ask for the window, across and down a board that does not read."""
NO_PICTURE = np.zeros((1, 1, 3), np.uint8)

_hidden = partial(Problem, Kind.HIDDEN)
OFF_SCREEN = _hidden("part of the board is off screen", "bring the whole game into view")
OUT_OF_SIGHT = _hidden(
    "the game is not in sight",
    "it may be closed, covered or another game. If it is in plain view, calibrate",
)
MOVED = _hidden("the game's window is on the move", "leave it in one place")
COVERED = _hidden("another window covers the board", "move it away, or bring the game to the front")
RESTLESS = _hidden("the board never stands still")


@dataclass(frozen=True)
class Board:
    """A board on the screen, and what reads and plays its edition."""

    reader: Reader[Any]
    player: Player[Any]
    placement: Placement
    """In the pointer's coordinates."""
    position: Any = None
    """What it showed when it was found, if it could be read."""
    marks: Sequence[Mark] = ()
    win_count: int | None = None
    window: Window | None = None

    @property
    def box(self) -> Box:
        return self.placement.box(self.player.surface.board)

    @property
    def finished(self) -> bool:
        return self.position is not None and self.player.outcome(self.position) is not None

    def pixel(self, point: Point) -> Point:
        return Point(*map(math.floor, self.placement.point(point)))

    def overlaps(self, other: "Board") -> bool:
        return self.box.contains(other.box.centre)

    def windows(self, desktop: Desktop, marks: Sequence[Mark]) -> Iterator[Window | None]:
        """The window in front at each card or tile seen, or with none, all over the board."""
        left, top, width, height = self.player.surface.board
        spread = [Point(left + x * width, top + y * height) for x, y in product(SPREAD, SPREAD)]
        points = [mark.box.centre for mark in marks] or spread
        return (desktop.window_at(self.pixel(point)) for point in points)


@dataclass(frozen=True)
class Search:
    image: Pixels
    boards: Sequence[Board]
    problem: Problem
    """Why there is no board, if there is none."""


class Tracker:
    def __init__(
        self,
        desktop: Desktop,
        sleep: Callable[[float], None],
        reader: Reader[Any],
        player_of: Callable[[Reader[Any]], Player[Any]],
        feed: Feed,
        *,
        chooses_board: bool = True,
    ) -> None:
        """Unless it `chooses_board` for the user, several boards in view are not remarked on."""
        self._desktop, self.sleep, self._feed = desktop, sleep, feed
        self._reader, self._player_of = reader, player_of
        self.board: Board | None = None
        self.keeps_to_window = False
        """Set once the board has been read at rest. From then on no other window is searched."""
        self.closed_at: float | None = None
        """When the game's window was found to have closed, until another takes its place."""
        self.most_in_view = 1
        self._chooses_board = chooses_board
        self.times_placed = 0
        """How often `Found` has told of a new place."""
        self.last: Sight[Any] = Sight(0.0, NO_PICTURE, problem=OUT_OF_SIGHT)
        """The latest sight of the whole board."""
        self._latest_board: Board | None = None
        self.page: Page | None = None
        self._pictured: tuple[WindowPicture, Box] | None = None
        self._read_for: Board | None = None
        self._marks: Sequence[Mark] = ()
        self._window_box: Box | None = None
        self._monitors: list[Box] = []
        self._search_at = math.inf
        self._searches: dict[tuple[Reader[Any], Box], Search] = {}
        self._screenshot_windows: set[Window | None] = set()
        self._just_closed = False
        self._unanswered: Counter[Window | None] = Counter()
        self._focus: Window | None = None
        self._at_last_rest: tuple[Board | None, Sight[Any]] = None, self.last

    @property
    def reader(self) -> Reader[Any]:
        return self.board.reader if self.board else self._reader

    @property
    def last_frame(self) -> Pixels | None:
        """The latest picture of the game's page, whole. Unlike a sight, this may be stored."""
        return self.page.frame(self._pictured[0]) if self._pictured and self.page else None

    def new_frame(self) -> Pixels | None:
        """The board now; or if it does not read, the page. None if there has been no board."""
        if self.picture() and self._pictured and self.last.position is not None:
            return self._pictured[0].frame(self._pictured[1])
        return self.last_frame

    def picture(self) -> WindowPicture | None:
        """Of the game's window, unless that is gone or shows another page, such as a mailbox."""
        board, page = self._latest_board, self.page
        if not (board and page and (picture := game_picture.capture(self._desktop, board.window))):
            return None
        if not page.is_shown_in(picture):
            # A game may change its own title, but then its board is still there.
            is_read = self.board and self.read().position is not None
            return self.note_page(is_in_play=False) if is_read else None
        self._pictured = picture, picture.placed(board.placement).box(board.player.surface.area)
        return picture

    def note_page(self, *, is_in_play: bool = True) -> WindowPicture | None:
        """Take what the board's window shows now to be the game's own page."""
        board = self.board
        if not (board and (picture := game_picture.capture(self._desktop, board.window))):
            return None
        placement, surface = picture.placed(board.placement), board.player.surface
        area = placement.box(surface.area).within(bounds(picture.image))
        self.page = Page(picture, placement, area, placement.box(surface.board), is_in_play)
        self._pictured = picture, area
        return picture

    def find(self) -> Sight[Any]:
        """A sight of the board, after a search if there is none or it has long been unreadable."""
        self.follow_window()
        if not self.board or self._desktop.now() > self._search_at:
            self.search()
            self._search_at = math.inf
            if not self.board:
                self.sleep(limits.SEARCH_SECONDS / 2)
        return self.read()

    def read(self) -> Sight[Any]:
        return self._read(self._capture())

    def watch(self, wait: Wait[Any], lag: float = 0.0) -> Sight[Any]:
        read = (lambda sight: sight) if wait.box else self._read
        return waits.watch(wait, partial(self._capture, wait.box), read, self.sleep, lag)

    def at_rest(
        self, lag: float = 0.0, known: Sight[Any] | None = None, poll: float = 0.0
    ) -> Sight[Any]:
        """A sight at rest, readable or not, unless one is `known` already.

        It has no placement if what it shows is not all the game's own window.
        """
        board, rest = self.board, Wait[Any](quiet=limits.REST_SECONDS, poll=poll)
        sight = known or self.watch(replace(rest, limit=limits.RESTLESS_SECONDS + lag), lag)
        self.follow_window()
        if self.board is not board:
            return Sight(sight.time, sight.image, problem=MOVED)
        if sight.placement and self.is_covered():
            sight = Sight(sight.time, sight.image, problem=COVERED)
        elif not sight.at_rest:
            sight = replace(sight, position=None, problem=sight.problem or RESTLESS)
        if sight.position is None:
            self._search_at = min(self._search_at, sight.time + limits.SEARCH_SECONDS)
        else:
            self._search_at, self.keeps_to_window = math.inf, True
            is_in_play = not (board and board.player.outcome(sight.position))
            if is_in_play and not (self.page and self.page.is_in_play):
                self.note_page()
        return sight

    def next_at_rest(self, known: Sight[Any] | None) -> Sight[Any]:
        """For a board that the user plays: a sight at rest once it differs from the one `known`.

        While the board does not read, it returns now and then although nothing has changed.
        """
        board, old = self._at_last_rest
        while True:
            self._follow_focus()
            new = self.find()
            if not self.board:
                return new
            if known is None or self.board is not board or _has_changed(old, new):
                break
            if known.position is None and new.time - known.time > limits.SEARCH_SECONDS:
                return self.at_rest(known=replace(new, at_rest=True))
            # A large or shimmering board takes longer to look at, and so is looked at less often.
            pause = (self._desktop.now() - new.time) / limits.WATCHING_SHARE
            self.sleep(min(max(pause, limits.WATCHING_SECONDS), limits.IDLE_SECONDS))
        sight = self.at_rest(poll=limits.LONGEST_POLL_SECONDS)
        self._at_last_rest = (self.board if sight.problem is not MOVED else None), self.last
        return sight

    def is_covered(self) -> bool:
        """Whether some of the latest sight belongs to another window."""
        board = self.board
        return bool(board and set(board.windows(self._desktop, self._marks)) != {board.window})

    def win_count(self) -> int | None:
        """The game's own count, from a picture of the whole window: it may lie anywhere there."""
        sight = self._grab(self._window_box or Box.around(self._monitors))
        if self.board is None or sight.placement is None:
            return None
        return self.board.reader.win_count(sight.image, sight.placement)

    def try_another_board(self) -> None:
        """This one does not answer, so it may be a picture. It is taken again if it is alone."""
        assert self.board
        self._unanswered[self.board.window] += 1
        self.board, self.keeps_to_window = None, False

    def follow_window(self) -> bool:
        """Move with the window, which needs no search. Returns whether it has a new size."""
        if not (self.board and self._window_box and self.board.window is not None):
            return False
        old, new = self._window_box, self._desktop.window_box(self.board.window)
        if new is None:
            if self.keeps_to_window:
                self.closed_at, self._just_closed = self._desktop.now(), True
            self.board, self.keeps_to_window = None, False
        elif new[2:] != old[2:]:
            return True
        elif new != old:
            placement = self.board.placement.moved(new.left - old.left, new.top - old.top)
            self._take(replace(self.board, placement=placement))
        return False

    # Capturing and reading

    def _capture(self, box: Box | None = None) -> Sight[Any]:
        if not self.board:
            return replace(self.last, time=self._desktop.now())
        return self._grab(self.board.placement.box(box or self.board.player.surface.area))

    def _grab(self, on_screen: Box) -> Sight[Any]:
        time, region = self._desktop.now(), on_screen.within(Box.around(self._monitors))
        if not (self.board and region.width and region.height):
            return Sight(time, NO_PICTURE, problem=OFF_SCREEN)
        image = self._desktop.grab(region)
        return Sight(time, image, self.board.placement.in_picture(region, image.shape[1]))

    def _read(self, captured: Sight[Any]) -> Sight[Any]:
        """A picture that has not changed is not read again."""
        board = self.board
        if board and not (
            board is self._read_for and np.array_equal(captured.image, self.last.image)
        ):
            self._read_for, self._marks = board, ()
            self.last = self._read_afresh(board, captured)
        self.last = replace(self.last, time=captured.time)
        return self.last

    def _read_afresh(self, board: Board, sight: Sight[Any]) -> Sight[Any]:
        if not (sight.placement and self._is_on_screen(board)):
            return Sight(sight.time, sight.image, problem=OFF_SCREEN)
        try:
            reading = board.reader.read_at(sight.image, sight.placement)
        except CutOff as refusal:
            return replace(sight, problem=refusal.problem)
        except Unreadable as refusal:
            problem = refusal.problem if refusal.placement else OUT_OF_SIGHT
            return replace(sight, problem=problem, board_in_view=bool(refusal.placement))
        self._marks, self._search_at = reading.marks, math.inf
        return replace(sight, position=reading.position, board_in_view=True)

    def _is_on_screen(self, board: Board) -> bool:
        return all(
            any(monitor.contains(Point(x, y)) for monitor in self._monitors)
            for box in (board.box, *map(board.placement.box, board.player.surface.buttons))
            for x in (box.left + 1, box.right - 1)
            for y in (box.top + 1, box.bottom - 1)
        )

    # Choosing a board

    def search(self) -> None:
        earlier, self._monitors = self._monitors, self._desktop.monitors()
        if earlier != self._monitors:
            self._read_for = None
        resized = self.follow_window()
        if self.board and self.keeps_to_window:
            self._search_window(self.board, resized)
            return
        searches = [self._boards_in(monitor, self._reader) for monitor in self._monitors]
        boards = [board for search in searches for board in search.boards]
        if len(searches) > 1 and all(board.position is None for board in boards):
            boards += self._boards_in(Box.around(self._monitors), self._reader).boards
        if boards := self._eligible(boards):
            count = sum(board.position is not None for board in boards)
            if self._chooses_board and count > self.most_in_view:
                self.most_in_view = count
                words = f"{count} boards are in view; playing an unfinished one that answers a move"
                self._feed.emit(Note(message=words))
            self._take(min(boards, key=self._rank))
        elif not self.board:
            search = min(searches, key=lambda search: search.problem is OUT_OF_SIGHT)
            # Once there has been a board, the last sight stays one of its place.
            image = self.last.image if self._read_for else search.image
            self.last = Sight(0.0, image, problem=search.problem)

    def _search_window(self, old: Board, resized: bool) -> None:
        screen = Box.around(self._monitors)
        window = None if old.window is None else self._desktop.window_box(old.window)
        region = (window or screen).within(screen)
        if not (region.width and region.height):
            return
        # Part of a board may pass for another edition, so only a new size brings one in mid-game.
        any_edition = resized or not self._feed.tally.open_game
        for reader in dict.fromkeys([old.reader, self._reader]):
            boards = [
                board
                for board in self._boards_in(region, reader).boards
                if board.window == old.window
                and (any_edition or board.reader is old.reader)
                and (resized or _may_replace(old, board))
            ]
            if boards:
                self._take(min(boards, key=lambda board: board.position is None))
                return

    def _follow_focus(self) -> None:
        """With no move of ours to tell a game from a picture, take the one the user turns to."""
        earlier, self._focus = self._focus, self._desktop.focused_window()
        if self._focus in (None, earlier, self.board and self.board.window) or not self._monitors:
            return
        box = self._focus and self._desktop.window_box(self._focus)
        if box and all((region := box.within(Box.around(self._monitors)))[2:]):
            for board in self._boards_in(region, self._reader).boards:
                if board.window == self._focus and board.position is not None:
                    self._screenshot_windows.discard(board.window)
                    self._take(board)
                    return

    def _eligible(self, boards: Sequence[Board]) -> list[Board]:
        """After the game's window has closed, a board that was there already is only a picture.

        A game that opens a new window, as some do to fill the screen, shows what we last saw.
        """
        if self._just_closed:
            game, self._just_closed = self._feed.tally.open_game, False
            last = game and game.board
            others = {board.window for board in boards if str(board.position) != last}
            self._screenshot_windows |= others | set(self._unanswered)
        return [
            board
            for board in boards
            if board.window not in self._screenshot_windows
            and (self.closed_at is None or (board.position is not None and not board.finished))
        ]

    def _rank(self, board: Board) -> tuple[int, ...]:
        tally = self._feed.tally
        return (
            self._unanswered[board.window],
            board.window is None or board.window != tally.window,
            # A board already at the total may be a screenshot, and would end the run untested.
            tally.total is not None and (board.win_count or 0) >= tally.total,
            board.finished,
            board.position is None,
            board.window != self._desktop.focused_window(),
        )

    def _take(self, board: Board) -> None:
        before = self.board and (self.board.placement, self._window_box)
        self.board, self._latest_board, self.closed_at = board, board, None
        self._window_box = None if board.window is None else self._desktop.window_box(board.window)
        if not (self.page and self.page.picture.window == board.window):
            self.note_page(is_in_play=False)
        if before != (board.placement, self._window_box):
            surface, on_screen = board.player.surface, board.placement.box
            buttons = tuple(whole(on_screen(box)) for box in surface.buttons)
            place = board.reader.skin.places.get(COUNTER)
            counter = place and whole(on_screen(place))
            window = self._window_box and whole(self._window_box)
            self.times_placed += 1
            self._feed.emit(Found(whole(on_screen(surface.area)), buttons, counter, window))

    # Searching a picture

    def _boards_in(self, region: Box, reader: Reader[Any]) -> Search:
        """Every board in a region, with its window. An unchanged picture is not searched again."""
        image = self._desktop.grab(region)
        found = self._searches.get((reader, region))
        if found is None or not np.array_equal(image, found.image):
            if len(self._searches) > limits.MOST_BOARDS:
                self._searches.clear()
            found = self._searches[reader, region] = self._search_picture(image, reader)
        boards = []
        for board in found.boards:
            board = replace(board, placement=board.placement.on_screen(region, image.shape[1]))
            window = mode(board.windows(self._desktop, board.marks))
            if window is None or not APP_TITLE.match(self._desktop.title(window)):
                boards.append(replace(board, window=window))
        return replace(found, boards=boards)

    def _search_picture(self, image: Pixels, reader: Reader[Any]) -> Search:
        """A reader may stop at the likeliest board, so each is blanked out to show the next."""
        boards: list[Board] = []
        rest, cut_off = image.copy(), False
        while len(boards) < limits.MOST_BOARDS:
            board, at_edge = self._likeliest(rest, reader, boards)
            cut_off |= at_edge
            if board is None:
                break
            boards.append(board)
            blank_out(rest, board.box)
        hidden = None if boards else reader.locate_hidden(image)
        if isinstance(hidden, Placement):
            return Search(image, [Board(reader, self._player_of(reader), hidden)], OUT_OF_SIGHT)
        return Search(image, boards, hidden or (OFF_SCREEN if cut_off else OUT_OF_SIGHT))

    def _likeliest(
        self, image: Pixels, reader: Reader[Any], known: Sequence[Board]
    ) -> tuple[Board | None, bool]:
        """A new board that reads, or else one that is surely there; and whether any was cut off."""
        unread, cut_off = None, False
        for edition, placement in reader.locate(image):
            board = Board(edition, self._player_of(edition), placement)
            if any(other.overlaps(board) for other in known):
                continue
            try:
                reading = edition.read_at(image, placement)
            except Unreadable as refusal:
                cut_off |= isinstance(refusal, CutOff)
                unread = unread or (board if refusal.placement else None)
            else:
                read = replace(board, position=reading.position, marks=reading.marks)
                return replace(read, win_count=edition.win_count(image, placement)), cut_off
        return unread, cut_off


def _may_replace(old: Board, new: Board) -> bool:
    """A board that was found but not read is placed less exactly, so the old place is kept.

    A finished board in another place is not the game that we were playing.
    """
    return new.position is not None if old.overlaps(new) else not new.finished


def _has_changed(old: Sight[Any], new: Sight[Any]) -> bool:
    """A board that reads the same has not, whatever flickers on it."""
    return old.position != new.position or (new.position is None and differ(old.image, new.image))
