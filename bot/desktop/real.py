"""Opens the desktop to play on, whichever system this is."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing

from bot.desktop import system
from bot.desktop.native import NativeDesktop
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
