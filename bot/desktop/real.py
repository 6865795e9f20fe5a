"""Opens a desktop to play on, whichever system this is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from typing import NamedTuple

from bot.desktop import system
from bot.desktop.native import NativeDesktop
from bot.desktop.protocol import Desktop
from bot.desktop.x11 import servers
from bot.desktop.x11.servers import nested_screen
from bot.errors import CouldNot


def open_desktop(
    say: Callable[[str], None] = lambda remark: None,
) -> AbstractContextManager[NativeDesktop]:
    """The desktop that the user's game is on: the hosted screen if one is up, and `say` so.

    Example:
        with open_desktop(print) as desktop:
            picture = desktop.grab(desktop.monitors()[0])
    """
    if system.platform() == "linux":
        from bot.desktop.x11 import hosting

        if screen := hosting.hosted_screen():
            say(
                f"Using the hosted screen {screen['DISPLAY']}. Your mouse and keyboard stay yours "
                "outside its window."
            )
            return closing(_connect(screen))
    return own_desktop()


def own_desktop() -> AbstractContextManager[NativeDesktop]:
    """The desktop that this process, and any that it starts, would show a window on."""
    if obstacle := system.display_obstacle():
        raise CouldNot(obstacle)
    return closing(_connect({}))


def _connect(environment: Mapping[str, str]) -> NativeDesktop:
    try:
        if system.platform() == "win32":
            from bot.desktop.windows.desktop import WindowsDesktop

            return WindowsDesktop()
        if system.platform() == "darwin":
            from bot.desktop.macos import MacDesktop

            return MacDesktop()
        from bot.desktop.x11.desktop import X11Desktop

        return X11Desktop(environment)
    except CouldNot:
        raise
    except Exception as error:  # each library raises its own kinds
        raise CouldNot(
            f"cannot open the display ({error})",
            "run this on the desktop that shows the game, as the user who is logged in",
        ) from error


# A desktop for a practice game's window, wherever this session can have one.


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
                    servers.environment(screen.variables | {"SDL_VIDEODRIVER": "x11"})
                )
                say("On Wayland the demo plays on a screen of its own, shown in a window.")
                visible = True
            except CouldNot as error:
                say(f"The demo cannot be shown: {error}")
                cause = "Wayland cannot be captured"
        if not visible:
            if not servers.installed():
                raise NoScreen(f"{cause} and Xvfb is missing")
            say(f"{cause}, so the demo plays on a virtual screen (Xvfb).")
            stack.enter_context(servers.on_virtual_display(*VIRTUAL_SIZE))
        desktop = stack.enter_context(own_desktop())
        # Before the practice window opens, which would cover the game of a run that is going.
        stack.enter_context(desktop.reserved())
        yield PracticeDesktop(desktop, visible)
