"""Chooses the board to play, and keeps to that board in that window."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.desktop.protocol import Desktop, Window
from bot.engine.events import Found, Note, ScreenBox
from bot.engine.feed import Feed
from bot.engine.finder import Board, Finder, Search
from bot.vision.reading import Reader
from calibration.geometry import Box
from calibration.layout import COUNTER


class Binding:
    def __init__(self, desktop: Desktop, finder: Finder, reader: Reader[Any], feed: Feed) -> None:
        self._desktop, self._finder, self._reader, self._feed = desktop, finder, reader, feed
        self.board: Board | None = None
        self.window_box: Box | None = None
        self.firm = False
        """Set once the board has been read at rest. From then on no other window is searched."""
        self.closed_at: float | None = None
        """When the game's window was found to have closed, until another takes its place."""
        self._pictures: set[Window | None] = set()
        self._just_closed = False
        self._unanswered: Counter[Window | None] = Counter()
        self._most_in_view = 1

    def leave(self) -> int:
        """Try another board next, if one is in view. Returns how often this one has been left."""
        assert self.board
        window, self.board, self.firm = self.board.window, None, False
        self._unanswered[window] += 1
        return self._unanswered[window]

    def follow_window(self) -> bool:
        """Move with the window, which needs no search. Returns whether it has a new size."""
        if not (self.board and self.window_box and self.board.window is not None):
            return False
        old, new = self.window_box, self._desktop.window_box(self.board.window)
        if new is None:
            if self.firm:
                self.closed_at, self._just_closed = self._desktop.now(), True
            self.board, self.firm = None, False
        elif new[2:] != old[2:]:
            return True
        elif new != old:
            placement = self.board.placement.moved(new.left - old.left, new.top - old.top)
            self._bind(replace(self.board, placement=placement))
        return False

    def search(self) -> Search | None:
        """Look for the board again. Returns the last search of the whole screen, if it made one."""
        resized = self.follow_window()
        if self.board and self.firm:
            self._search_window(self.board, resized)
            return None
        monitors = self._desktop.monitors()
        searches = [self._finder.search(self._reader, monitor) for monitor in monitors]
        boards = [board for search in searches for board in search.boards]
        if len(monitors) > 1 and all(board.position is None for board in boards):
            boards += self._finder.search(self._reader, Box.around(monitors)).boards
        if boards := self._eligible(boards):
            self._say_if_several(boards)
            self._bind(min(boards, key=self._rank))
        return max(searches, key=lambda search: search.cut_off)

    def _search_window(self, old: Board, resized: bool) -> None:
        screen = Box.around(self._desktop.monitors())
        window = None if old.window is None else self._desktop.window_box(old.window)
        region = (window or screen).within(screen)
        if not (region.width and region.height):
            return
        # Part of a board may pass for another edition, so only a new size brings one in mid-game.
        any_edition = resized or not self._feed.tally.open_game
        for reader in dict.fromkeys([old.reader, self._reader]):
            boards = [
                board
                for board in self._finder.search(reader, region).boards
                if board.window == old.window
                and (any_edition or board.reader is old.reader)
                and (resized or _may_replace(old, board))
            ]
            if boards:
                self._bind(min(boards, key=lambda board: board.position is None))
                return

    def _eligible(self, boards: Sequence[Board]) -> list[Board]:
        """After the game's window has closed, a board that was there already is only a picture.

        A game that opens a new window, as some do to fill the screen, shows what we last saw.
        """
        if self._just_closed:
            game, self._just_closed = self._feed.tally.open_game, False
            last = game and game.board
            self._pictures |= {board.window for board in boards if str(board.position) != last}
            self._pictures |= set(self._unanswered)
        return [
            board
            for board in boards
            if board.window not in self._pictures
            and (self.closed_at is None or (board.position is not None and not board.finished))
        ]

    def _rank(self, board: Board) -> tuple[int, ...]:
        tally = self._feed.tally
        return (
            self._unanswered[board.window],
            board.window is None or board.window != tally.window,
            # A picture that showed the total would end the run before any move could unmask it.
            tally.total is not None and (board.win_count or 0) >= tally.total,
            board.finished,
            board.position is None,
            board.window != self._desktop.focused_window(),
        )

    def _say_if_several(self, boards: Sequence[Board]) -> None:
        if (count := sum(board.position is not None for board in boards)) > self._most_in_view:
            self._most_in_view = count
            message = f"{count} boards are in view; playing an unfinished one that answers a move"
            self._feed.emit(Note(message=message))

    def _bind(self, board: Board) -> None:
        before = self.board and (self.board.placement, self.window_box)
        self.board, self.closed_at = board, None
        self.window_box = None if board.window is None else self._desktop.window_box(board.window)
        if before != (board.placement, self.window_box):
            boxes = [_whole(board.placement.box(box)) for box in board.player.reach[1:]]
            area = _whole(board.placement.box(board.player.area))
            window = self.window_box and _whole(self.window_box)
            place = board.reader.skin.places.get(COUNTER)
            counter = place and _whole(board.placement.box(place))
            self._feed.emit(Found(area, tuple(boxes), counter, window))


def _may_replace(old: Board, new: Board) -> bool:
    """A glimpse places a board worse than a reading did. A finished one elsewhere is not ours."""
    return new.position is not None if old.overlaps(new) else not new.finished


def _whole(box: Box) -> ScreenBox:
    return round(box.left), round(box.top), round(box.width), round(box.height)
