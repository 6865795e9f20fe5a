"""Performs gestures at a pace, and only where the game's window will get them."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.desktop.protocol import Desktop
from bot.engine.finder import Board
from bot.engine.pace import Pace
from bot.engine.user import User
from bot.games.gestures import Click, Drag, Gesture, Hover, Key, LetGo
from bot.games.playing import Obstructed
from calibration.geometry import Point

USUAL_FRAME = 1 / 60
EDGE_MARGIN = 4
"""Pixels. The screen's very edge may open a panel, and its corner stops the run."""
LONGEST_KEY_SECONDS = 0.1
"""Any longer, and the key might repeat."""
FOCUS_SECONDS = 0.3
"""How long a window manager may take to pass the focus on after a click."""

COVERED = Obstructed("another window lies over a card or button, such as NEW GAME; move it away")
UNFOCUSED = Obstructed("another window keeps the keyboard; close it, or click on the game")


class Hands:
    def __init__(self, desktop: Desktop, user: User, pace: Pace) -> None:
        self._desktop, self._user = desktop, user
        self.pace = pace
        self._moved_at = self._released_at = self._stay_until = -math.inf

    def perform(self, gestures: Iterable[Gesture], board: Board) -> Obstructed | None:
        """Stops short of the first press or key that another window would get."""
        for gesture in gestures:
            self._get_ready(gesture, board)
            if obstacle := self.obstacle((gesture,), board):
                return obstacle
            match gesture:
                case Click(_, hold):
                    with self._pressed():
                        self._user.wait(max(hold, self.pace.hold))
                case Drag(_, end):
                    self._drag(board.pixel(end))
                case LetGo():
                    self._desktop.button(down=False)
                case Key(name):
                    if not self.has_keyboard(board):
                        return UNFOCUSED
                    self._type(name)
        return None

    def obstacle(self, gestures: Iterable[Gesture], board: Board) -> Obstructed | None:
        """Whether another window would now get one of the presses among these."""
        for gesture in gestures:
            for point in _presses(gesture):
                if self._desktop.window_at(board.pixel(point)) != board.window:
                    return COVERED
        return None

    def has_keyboard(self, board: Board) -> bool:
        deadline = self._released_at + FOCUS_SECONDS
        while self._desktop.locked() or self._desktop.focused_window() != board.window:
            if self._desktop.now() > deadline:
                return False
            self._user.wait(self.pace.hold)
        return True

    def _get_ready(self, gesture: Gesture, board: Board) -> None:
        """All the moving and resting, so that nothing comes between the guard and the press."""
        match gesture:
            case Hover(at):
                self._move(self._in_window(board, at))
            case Click(at) | Drag(at):
                self._move(board.pixel(at))
                self._rest_until(self._released_at + self.pace.between_presses)
                self._rest_until(self._moved_at + self.pace.beat)
            case LetGo():
                self._rest_until(self._moved_at + self.pace.lag)
            case Key(_, wait):
                self._rest_until(
                    max(self._desktop.now() + wait, self._released_at + self.pace.beat)
                )

    def _in_window(self, board: Board, at: Point) -> Point:
        """A place beside the board may be outside its window, or off the screen."""
        pixel = board.pixel(at)
        if board.player.area.contains(at):
            return pixel
        monitors = self._desktop.monitors()
        bounds = next((m for m in monitors if m.contains(board.box.centre)), monitors[0])
        if board.window is not None and (window := self._desktop.window_box(board.window)):
            bounds = window.within(bounds)
        left, top, width, height = bounds.grown(-EDGE_MARGIN)
        return Point(min(max(pixel.x, left), left + width), min(max(pixel.y, top), top + height))

    def _move(self, to: Point) -> None:
        self._rest_until(max(self._released_at + self.pace.beat, self._stay_until))
        if to != self._user.left_at:
            self._user.move_pointer(to)
            self._moved_at = self._desktop.now()

    @contextmanager
    def _pressed(self) -> Iterator[None]:
        try:
            self._desktop.button(down=True)
            yield
        finally:
            self._desktop.button(down=False)
            self._released_at = self._desktop.now()

    def _drag(self, end: Point) -> None:
        with self._pressed():
            self._user.wait(self.pace.hold)
            # A browser begins a drag at the first move, and follows it only from the second.
            self._move(Point(end.x, end.y + 1))
            self._user.wait(self.pace.hold)
            self._move(end)
            self._user.wait(self.pace.beat)
        # A game that polls would drop the card wherever the pointer had gone next.
        self._stay_until = self._released_at + max(self.pace.frame, USUAL_FRAME)

    def _type(self, name: str) -> None:
        try:
            self._desktop.key(name, down=True)
            self._user.wait(min(self.pace.hold, LONGEST_KEY_SECONDS))
        finally:
            self._desktop.key(name, down=False)
            self._released_at = self._desktop.now()

    def _rest_until(self, moment: float) -> None:
        # Rests count from the last input, so that time spent looking is not spent again.
        self._user.wait(moment - self._desktop.now())


def _presses(gesture: Gesture) -> tuple[Point, ...]:
    match gesture:
        case Click(at):
            return (at,)
        case Drag(start, end):
            return start, end
    return ()
