"""Says what the board shows now, and waits for it to change or rest. It sends no input."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bot.desktop.protocol import Desktop
from bot.engine import game_picture, known_windows, limits
from bot.engine.animations import Animations
from bot.engine.finder import OFF_SCREEN, OUT_OF_SIGHT, Finder, FoundBoard, Phase
from bot.engine.game_picture import GamePage, WindowPicture
from bot.engine.recorder import Recorder
from bot.errors import Kind, Problem
from bot.games.playing import Sight, Wait
from bot.vision.reading import CutOff, Unreadable
from calibration.skin import Skin
from templates.geometry import Box, Point, bounds
from templates.pixels import Pixels, differ

NO_PICTURE = np.zeros((1, 1, 3), np.uint8)
MOVED = Problem(Kind.MOVING, "the game's window is on the move", "leave it in one place")
COVERED = Problem(
    Kind.COVERED, "another window covers the board", "move it away, or bring the game to the front"
)
RESTLESS = Problem(Kind.HIDDEN, "the board never stands still")


class Watcher:
    def __init__(
        self,
        desktop: Desktop,
        sleep: Callable[[float], None],
        finder: Finder,
        recorder: Recorder | None,
    ) -> None:
        self._desktop, self.sleep, self.finder = desktop, sleep, finder
        self.recorder = recorder
        self.last: Sight[Any] = Sight(0.0, NO_PICTURE, problem=OUT_OF_SIGHT)
        """The latest sight of the whole board."""
        self.has_seen_game = False
        """Whether any board has been read at rest."""
        self.page: GamePage | None = None
        self._hidden_in: Pixels | None = None
        """The last picture at rest that showed no board."""
        self._read_for: tuple[FoundBoard, Skin] | None = None
        """The board and the skin that `last` was read with."""
        self._search_at = math.inf
        self._animations = Animations()

    @property
    def board(self) -> FoundBoard | None:
        return self.finder.board

    def find(self) -> Sight[Any]:
        """A sight of the board, after a search if there is none or it has long been unreadable."""
        self.finder.follow_window()
        if not self.board or self._desktop.now() > self._search_at:
            self.search()
            self._search_at = math.inf
            if not self.board:
                self.sleep(limits.SEARCH_SECONDS / 2)
        return self.read()

    def read(self) -> Sight[Any]:
        return self._read(self._capture())

    def watch(self, wait: Wait[Any], lag: float = 0.0) -> Sight[Any]:
        """The last sight of a wait. A slow game gets `lag` seconds more to show that it rests."""
        read = (lambda sight: sight) if wait.box else self._read
        captured = self._capture(wait.box)
        sight = read(captured)
        began = changed_at = sight.time
        ends_at = began + (self._animations.least_seconds(wait.animation) if wait.animation else 0)
        unchanged, moving = 0, False
        while not wait.until(sight):
            quiet = wait.quiet if sight.position is not None else wait.unread_quiet or wait.quiet
            if sight.time - changed_at > quiet + lag and unchanged >= limits.LEAST_CAPTURES:
                return replace(sight, at_rest=True)
            if (waited := captured.time - began) > wait.limit:
                return sight
            poll = max(waited * limits.POLL_SHARE, limits.SHORTEST_POLL_SECONDS)
            poll, left = min(poll, limits.LONGEST_POLL_SECONDS), ends_at - self._desktop.now()
            if left > 0 and sight.position is None:
                glance = max(min(waited * moving, limits.GLANCE_SECONDS), limits.FRAME_SECONDS)
                poll = min(glance, left)
            self.sleep(max(poll, wait.poll))
            earlier, captured, position = captured, self._capture(wait.box), sight.position
            # A board that reads the same before and after is at rest, whatever flickers on it.
            moving = position is None and differ(earlier.image, captured.image)
            is_overdue = captured.time - sight.time > min(waited / 2, limits.MOVING_READ_SECONDS)
            if position is None and captured.time < ends_at:
                is_due = not moving and captured.time - changed_at > limits.REST_SECONDS
            else:
                is_due = not moving or is_overdue
            if wait.box or is_due:
                sight = read(captured)
            unchanged += 1
            if moving or sight.position != position:
                changed_at, unchanged = captured.time, 0
        if wait.animation:
            self._animations.note(wait.animation, sight.time - began)
        return sight

    def at_rest(
        self, lag: float = 0.0, known: Sight[Any] | None = None, poll: float = 0.0
    ) -> Sight[Any]:
        """A sight at rest, readable or not, unless one is `known` already.

        It has no placement if what it shows is not all the game's own window.
        """
        board, rest = self.board, Wait[Any](quiet=limits.REST_SECONDS, poll=poll)
        sight = known or self.watch(replace(rest, limit=limits.RESTLESS_SECONDS + lag), lag)
        self.finder.follow_window()
        if self.board is not board:
            return Sight(sight.time, sight.image, problem=MOVED)
        if sight.placement and self.is_covered():
            sight = Sight(sight.time, sight.image, problem=COVERED)
        elif not sight.at_rest:
            sight = replace(sight, position=None, problem=sight.problem or RESTLESS)
        if sight.position is None:
            self._search_at = min(self._search_at, sight.time + limits.SEARCH_SECONDS)
            if self.recorder and not sight.board_in_view and sight.image is not self._hidden_in:
                self._hidden_in = sight.image
                self.picture()
        else:
            self._search_at, self.has_seen_game = math.inf, True
            self.finder.phase = Phase.KEEPING
            is_in_play = not (board and board.player.outcome(sight.position))
            if is_in_play and not (self.page and self.page.is_in_play):
                self.note_page()
        return sight

    def is_covered(self) -> bool:
        """Whether some of the latest sight belongs to another window."""
        board, marks = self.board, () if self.last.position is None else self.last.marks
        return bool(board and set(board.windows(self._desktop, marks)) != {board.window})

    def win_count(self) -> int | None:
        """The game's own count, from a picture of the whole window: it may lie anywhere there."""
        sight = self._grab(self.finder.window_box or Box.around(self.finder.monitors))
        if self.board is None or sight.placement is None:
            return None
        return self.board.reader.win_count(sight.image, sight.placement)

    def search(self) -> None:
        monitors, missed = self.finder.monitors, self.finder.search()
        if monitors != self.finder.monitors:
            self._read_for = None
        if missed:
            # Once there has been a board, the last sight stays one of its place.
            image = self.last.image if self._read_for else missed.image
            self.last = Sight(0.0, image, problem=missed.problem)
            if self.recorder and not self.page:
                self.recorder.offer_unread_game(self.finder.reader)
        elif self.board and not (self.page and self.page.picture.window == self.board.window):
            self.note_page(is_in_play=False)

    # Pictures that may be stored

    @property
    def last_frame(self) -> Pixels | None:
        """The latest picture of the game. Unlike a sight, this may be stored."""
        return self.recorder.latest if self.recorder and self.page else None

    def new_frame(self) -> Pixels | None:
        """The board now; or if it does not read, the page. None if there has been no board."""
        board, picture = self.board, self.picture(is_vital=self.last.position is None)
        if board and picture and self.last.position is not None:
            return picture.frame(picture.placed(board.placement).box(board.player.surface.area))
        return self.last_frame

    def picture(self, *, is_vital: bool = False) -> WindowPicture | None:
        """Of the game's window, unless that is gone or shows another page, such as a mailbox.

        It is recorded if it `is_vital`, and now and then while the board does not read.
        """
        board, page = self.board, self.page
        if not (page and (picture := game_picture.capture(self._desktop, page.picture.window))):
            return None
        if not page.is_shown_in(picture):
            # A game may change its own title, but then its board is still there.
            is_read = board and self.read().position is not None
            return self.note_page(is_in_play=False) if is_read else None
        if self.recorder and (is_vital or (self.last.position is None and self.recorder.is_due)):
            self.recorder.offer_page(picture, page.frame(picture), board)
        return picture

    def note_page(self, *, is_in_play: bool = True) -> WindowPicture | None:
        """Take what the board's window shows now to be the game's own page."""
        board = self.board
        if not (board and (picture := game_picture.capture(self._desktop, board.window))):
            return None
        placement, surface = picture.placed(board.placement), board.player.surface
        area = placement.box(surface.area).within(bounds(picture.image))
        is_own = known_windows.is_no_browser(self._desktop, board.window, board.reader.skin.game)
        boxes = area, placement.box(surface.board)
        self.page = GamePage(picture, placement, *boxes, is_in_play, may_be_a_browser=not is_own)
        return picture

    # Capturing and reading

    def _capture(self, box: Box | None = None) -> Sight[Any]:
        if not self.board:
            return replace(self.last, time=self._desktop.now())
        return self._grab(self.board.placement.box(box or self.board.player.surface.area))

    def _grab(self, on_screen: Box) -> Sight[Any]:
        time, region = self._desktop.now(), on_screen.within(Box.around(self.finder.monitors))
        if not (self.board and region.width and region.height):
            return Sight(time, NO_PICTURE, problem=OFF_SCREEN)
        image = self._desktop.grab(region)
        return Sight(time, image, self.board.placement.in_picture(region, image.shape[1]))

    def _read(self, captured: Sight[Any]) -> Sight[Any]:
        """A picture that has not changed is not read again."""
        board = self.board
        is_same_reader = board and self._read_for == (board, board.reader.skin_in_use)
        if board and not (is_same_reader and np.array_equal(captured.image, self.last.image)):
            self._read_for = board, board.reader.skin_in_use
            self.last = self._read_afresh(board, captured)
        self.last = replace(self.last, time=captured.time)
        if self.recorder and board:
            self.recorder.offer(self.last, board, self.page)
        return self.last

    def _read_afresh(self, board: FoundBoard, sight: Sight[Any]) -> Sight[Any]:
        if not (sight.placement and self._is_on_screen(board)):
            return Sight(sight.time, sight.image, problem=OFF_SCREEN)
        try:
            reading = board.reader.read_at(sight.image, sight.placement)
        except CutOff as refusal:
            return replace(sight, problem=refusal.problem, marks=refusal.marks)
        except Unreadable as refusal:
            problem = refusal.problem if refusal.placement else OUT_OF_SIGHT
            is_there = bool(refusal.placement)
            return replace(sight, problem=problem, board_in_view=is_there, marks=refusal.marks)
        self._search_at = math.inf
        return replace(sight, position=reading.position, board_in_view=True, marks=reading.marks)

    def _is_on_screen(self, board: FoundBoard) -> bool:
        return all(
            any(monitor.contains(Point(x, y)) for monitor in self.finder.monitors)
            for box in (board.box, *map(board.placement.box, board.player.surface.buttons))
            for x in (box.left + 1, box.right - 1)
            for y in (box.top + 1, box.bottom - 1)
        )
