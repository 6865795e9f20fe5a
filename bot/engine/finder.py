"""Finds the board on the screen, chooses between several, and keeps to it in its window."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product
from statistics import mode
from typing import Any

import numpy as np

from bot.desktop.protocol import Desktop, Window
from bot.engine import limits
from bot.engine.events import Found, Note, whole
from bot.engine.feed import Feed
from bot.engine.known_windows import is_app
from bot.errors import Kind, Problem
from bot.games.playing import Player
from bot.games.profiles import Players
from bot.vision.reading import CutOff, Mark, Reader, Unreadable
from calibration.table import COUNTER
from templates.geometry import Box, Placement, Point, blank_out
from templates.pixels import Pixels

SPREAD = (0.02, 0.26, 0.5, 0.74, 0.98)
"""Where to ask for the window, across and down a board that does not read."""

OFF_SCREEN = Problem(
    Kind.HIDDEN, "part of the board is off screen", "bring the whole game into view"
)
OUT_OF_SIGHT = Problem(
    Kind.NO_BOARD,
    "the game is not in sight",
    "it may be closed, covered or another game. If it is in plain view, calibrate",
)


@dataclass(frozen=True)
class FoundBoard:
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

    def overlaps(self, other: "FoundBoard") -> bool:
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
    boards: Sequence[FoundBoard]
    problem: Problem
    """Why there is no board, if there is none."""


class Phase(Enum):
    SEARCHING = auto()
    """A board in any window may be the game."""
    KEEPING = auto()
    """The board has been read at rest, so no other window is searched."""
    JUST_CLOSED = auto()
    """The game's window has closed. The boards that the next search finds were there before."""
    CLOSED = auto()
    """Only an unfinished board in a new window can be the game."""


class Finder:
    def __init__(
        self, desktop: Desktop, players: Players, feed: Feed, *, reports_choice: bool
    ) -> None:
        """With `reports_choice`, the user is told when there are several boards to choose from."""
        self._desktop, self._players, self._feed = desktop, players, feed
        self._reports_choice = reports_choice
        self.phase = Phase.SEARCHING
        self.board: FoundBoard | None = None
        self.window_box: Box | None = None
        self.monitors: list[Box] = []
        self.closed_at: float | None = None
        """When the game's window was found to have closed, until another takes its place."""
        self.most_in_view = 1
        self.times_placed = 0
        """How often `Found` has told of a new place."""
        self._searches: dict[tuple[Reader[Any], Box], Search] = {}
        self._screenshot_windows: set[Window | None] = set()
        """Those whose board is taken to be only a picture of a game."""
        self._unanswered: Counter[Window | None] = Counter()
        self._focus: Window | None = None

    @property
    def reader(self) -> Reader[Any]:
        return self.board.reader if self.board else self._players.reader

    def try_another_board(self) -> None:
        """This one does not answer, so it may be a picture. It is taken again if it is alone."""
        assert self.board
        self._unanswered[self.board.window] += 1
        self.board, self.phase = None, Phase.SEARCHING

    def follow_window(self) -> bool:
        """Move with the window, which needs no search. Returns whether it has a new size."""
        if not (self.board and self.window_box and self.board.window is not None):
            return False
        old, new = self.window_box, self._desktop.window_box(self.board.window)
        if new is None:
            if self.phase is Phase.KEEPING:
                self.closed_at, self.phase = self._desktop.now(), Phase.JUST_CLOSED
            self.board = None
        elif new[2:] != old[2:]:
            return True
        elif new != old:
            placement = self.board.placement.moved(new.left - old.left, new.top - old.top)
            self._take(replace(self.board, placement=placement))
        return False

    # Choosing a board

    def search(self) -> Search | None:
        """Find and set `board`. If there is none, return the search that best explains why."""
        self.monitors = self._desktop.monitors()
        resized = self.follow_window()
        if self.board and self.phase is Phase.KEEPING:
            self._search_window(self.board, resized)
            return None
        searches = [self._boards_in(monitor, self._players.reader) for monitor in self.monitors]
        boards = [board for search in searches for board in search.boards]
        if len(searches) > 1 and all(board.position is None for board in boards):
            boards += self._boards_in(Box.around(self.monitors), self._players.reader).boards
        if boards := self._eligible(boards):
            count = sum(board.position is not None for board in boards)
            if self._reports_choice and count > self.most_in_view:
                self.most_in_view = count
                words = f"{count} boards are in view; playing an unfinished one that answers a move"
                self._feed.emit(Note(message=words))
            self._take(min(boards, key=self._rank))
        if self.board:
            return None
        return min(searches, key=lambda search: search.problem.kind is Kind.NO_BOARD)

    def _search_window(self, old: FoundBoard, resized: bool) -> None:
        screen = Box.around(self.monitors)
        window = None if old.window is None else self._desktop.window_box(old.window)
        region = (window or screen).within(screen)
        if not (region.width and region.height):
            return
        # Part of a board may pass for another edition, so only a new size brings one in mid-game.
        any_edition = resized or not self._feed.tally.open_game
        for reader in dict.fromkeys([old.reader, self._players.reader]):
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

    def follow_focus(self) -> None:
        """The coach cannot test a board with a move, so it takes the one in the focused window."""
        earlier, self._focus = self._focus, self._desktop.focused_window()
        if self._focus in (None, earlier, self.board and self.board.window) or not self.monitors:
            return
        box = self._focus and self._desktop.window_box(self._focus)
        if box and all((region := box.within(Box.around(self.monitors)))[2:]):
            for board in self._boards_in(region, self._players.reader).boards:
                if board.window == self._focus and board.position is not None:
                    self._screenshot_windows.discard(board.window)
                    self._take(board)
                    return

    def _eligible(self, boards: Sequence[FoundBoard]) -> list[FoundBoard]:
        """After the game's window has closed, a board that was there already is only a picture.

        A game that opens a new window, as some do to fill the screen, shows what we last saw.
        """
        if self.phase is Phase.JUST_CLOSED:
            game, self.phase = self._feed.tally.open_game, Phase.CLOSED
            last = game and game.board
            others = {board.window for board in boards if str(board.position) != last}
            self._screenshot_windows |= others | set(self._unanswered)
        return [
            board
            for board in boards
            if board.window not in self._screenshot_windows
            and (self.closed_at is None or (board.position is not None and not board.finished))
        ]

    def _rank(self, board: FoundBoard) -> tuple[int, ...]:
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

    def _take(self, board: FoundBoard) -> None:
        before = self.board and (self.board.placement, self.window_box)
        self.board, self.closed_at = board, None
        if self.phase is not Phase.KEEPING:
            self.phase = Phase.SEARCHING
        self.window_box = None if board.window is None else self._desktop.window_box(board.window)
        if before != (board.placement, self.window_box):
            surface, on_screen = board.player.surface, board.placement.box
            buttons = tuple(whole(on_screen(box)) for box in surface.buttons)
            place = board.reader.skin.places.get(COUNTER)
            counter = place and whole(on_screen(place))
            window = self.window_box and whole(self.window_box)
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
            # The app shows a picture of the game.
            if window is None or not is_app(self._desktop, window):
                boards.append(replace(board, window=window))
        return replace(found, boards=boards)

    def _search_picture(self, image: Pixels, reader: Reader[Any]) -> Search:
        """A reader may stop at the likeliest board, so each is blanked out to show the next."""
        boards: list[FoundBoard] = []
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
            return Search(
                image, [FoundBoard(reader, self._players.player_of(reader), hidden)], OUT_OF_SIGHT
            )
        return Search(image, boards, hidden or (OFF_SCREEN if cut_off else OUT_OF_SIGHT))

    def _likeliest(
        self, image: Pixels, reader: Reader[Any], known: Sequence[FoundBoard]
    ) -> tuple[FoundBoard | None, bool]:
        """A new board that reads, or else one that is surely there; and whether any was cut off."""
        unread, cut_off = None, False
        for edition, placement in reader.locate(image):
            board = FoundBoard(edition, self._players.player_of(edition), placement)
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


def _may_replace(old: FoundBoard, new: FoundBoard) -> bool:
    """A board that was found but not read is placed less exactly, so the old place is kept.

    A finished board in another place is not the game that we were playing. Nor is a smaller board
    where ours lay: that is what a cover has left of it.
    """
    is_smaller = (
        new.box.width * new.box.height < limits.SMALLER_BOARD * old.box.width * old.box.height
    )
    has_same_scale = math.isclose(old.placement.x_scale, new.placement.x_scale, rel_tol=0.03)
    if is_smaller and has_same_scale and old.overlaps(new):
        return False
    return new.position is not None if old.overlaps(new) else not new.finished
