"""A desktop for a practice game's window, wherever this session can have one."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from bot.desktop import real, system
from bot.desktop.protocol import Desktop
from bot.desktop.x11 import server, xvfb
from bot.desktop.x11.nested import nested_screen
from bot.errors import CouldNot

VIRTUAL_SIZE = (1600, 1000)
"""Holds every practice game at its full size."""


class NoScreen(CouldNot):
    """No window can be opened here. The message is the cause, as the start of a sentence."""


class PracticeDesktop(NamedTuple):
    desktop: Desktop
    visible: bool


@contextmanager
def practice_desktop(say: Callable[[str], None]) -> Iterator[PracticeDesktop]:
    """The user's own screen; on Wayland a nested one; failing those Xvfb. `say` is told which.

    Programs started within the block open their windows there. It is never the hosted screen,
    where the real game is.
    """
    with ExitStack() as stack:
        visible = not system.display_obstacle()
        cause = "There is no display"
        if system.on_wayland():
            try:
                screen = stack.enter_context(nested_screen())
                stack.enter_context(
                    server.environment(screen.variables | {"SDL_VIDEODRIVER": "x11"})
                )
                say("On Wayland the demo plays on a screen of its own, shown in a window.")
                visible = True
            except CouldNot as error:
                say(f"The demo cannot be shown: {error}")
                cause = "Wayland cannot be captured"
        if not visible:
            if not xvfb.installed():
                raise NoScreen(f"{cause} and Xvfb is missing")
            say(f"{cause}, so the demo plays on a virtual screen (Xvfb).")
            stack.enter_context(xvfb.on_virtual_display(*VIRTUAL_SIZE))
        desktop = stack.enter_context(real.own_desktop())
        # Before the practice window opens, which would cover the game of a run that is going.
        stack.enter_context(desktop.reserved())
        yield PracticeDesktop(desktop, visible)
