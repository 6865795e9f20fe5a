"""All that the bot needs of a computer: a screen, windows, a mouse, a keyboard and a clock."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import product
from typing import NamedTuple, Protocol, TypeAlias

from templates.geometry import Box, Point
from templates.pixels import Pixels

Window: TypeAlias = int
"""Names one top-level window for as long as it is open. Only compare it."""
ANSWER_SECONDS = 0.25
Presses: TypeAlias = Callable[[], int]
"""Says how often one key has been pressed since it was last asked."""


class MouseUse(NamedTuple):
    presses: Sequence[Point] = ()
    """Where the primary button has been pressed since the last report."""
    is_held: bool = False
    """Whether it has been down at any time since then."""


Mouse: TypeAlias = Callable[[], MouseUse]


class Cover(NamedTuple):
    """A window that lies in front of another."""

    window: Window
    box: Box
    """With its frame."""
    is_dialog: bool = False
    """Whether the system says that the one behind owns it. To be of one program is not enough."""


class Desktop(Protocol):
    """Coordinates are the pointer's. They may be negative, and coarser than captured pixels.

    Other threads may call these while `grab` hangs, and `let_go` while anything does. They raise
    `CouldNot` once the display has gone.
    """

    def reserved(self) -> AbstractContextManager[None]:
        """Keep other runs off this display, or raise `CouldNot`. A simulated one has no others."""
        return nullcontext()

    def is_hosted(self) -> bool:
        """Whether this is a screen of the game's own, which none of our windows is on."""
        return False

    def monitors(self) -> list[Box]:
        """Never empty. It follows a change of resolution within half a second."""

    def other_screens(self) -> list[str]:
        """The DISPLAY of each X screen beside this one. They can be neither seen nor clicked."""
        return []

    def grab(self, box: Box) -> Pixels:
        """A BGR picture of part of the screen, at its own resolution; black if there is none."""

    def locked(self) -> bool:
        """Whether a lock screen or a system prompt has taken the screen from every program."""

    def window_at(self, point: Point) -> Window | None:
        """The window that a press here would reach. A menu or tooltip is a window of its own."""

    def focused_window(self) -> Window | None:
        """The window that a key would reach. On bare X11 that is the one under the pointer."""

    def window_box(self, window: Window) -> Box | None:
        """Where a window lies, or None once it has closed. A minimised one is still open."""

    def windows_over(self, window: Window) -> list[Cover]:
        """Those in front of a window. A desktop that cannot list them finds the larger ones."""
        box = self.window_box(window)
        return [each for each in windows_seen_in(self, box) if each.window != window] if box else []

    def windows(self) -> list[Window]:
        """All that are open, the front one first. A desktop that cannot list them looks."""
        return [each.window for box in self.monitors() for each in windows_seen_in(self, box, 5)]

    def is_minimised(self, window: Window) -> bool:
        """Or else on another workspace."""
        return False

    def restore(self, window: Window) -> None:
        """Ask for a window to be shown, put in front, and given the focus."""
        return

    def program(self, window: Window) -> str:
        """The name of the program that it belongs to. Empty if that is not known."""
        return ""

    def title(self, window: Window) -> str:
        """Empty if it has none, or has closed."""

    def responds(self, window: Window) -> bool:
        """Whether its program answers within `ANSWER_SECONDS`; True if it cannot be asked."""

    def pointer(self) -> Point: ...

    def idle_seconds(self) -> float:
        """Since the last use of the mouse or a key, ours included. Infinite if it is not known."""
        return math.inf

    def watching_mouse(self) -> AbstractContextManager[Mouse]:
        """Notice the user's clicks for a while. A desktop that cannot do so reports none."""
        return nullcontext(MouseUse)

    def move(self, to: Point) -> None: ...

    def button(self, down: bool) -> None:
        """Press or release the primary button, whichever hand the mouse is set up for."""

    def key(self, name: str, down: bool) -> None:
        """Press or release a character's key, or one that pyautogui names, such as `enter`."""

    def let_go(self) -> None:
        """Release all that we hold. Never raises, and returns at once though another call hangs."""

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


def spread_over(box: Box, count: int = 20) -> list[Point]:
    """The middles of a grid of `count` by `count` cells."""
    shares = [(n + 0.5) / count for n in range(count)]
    return [box.part(x, y, x, y).centre for x, y in product(shares, shares)]


def windows_seen_in(desktop: Desktop, box: Box, count: int = 20) -> list[Cover]:
    """The windows in front at some points of a box. One that is smaller than a cell may escape."""
    seen = {desktop.window_at(point) for point in spread_over(box, count)}
    return [Cover(each, at) for each in seen if each and (at := desktop.window_box(each))]


def fills_a_monitor(desktop: Desktop, box: Box) -> bool:
    """As a full-screen window does. A maximised one leaves out the task bar, or overhangs."""
    return any(box[2:] == monitor[2:] for monitor in desktop.monitors())
