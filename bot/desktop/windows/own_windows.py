"""Our own windows on Windows: the app's, and the console."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, sizeof, wintypes

from bot.desktop.windows import library

# What Tk cannot ask of Windows for the app's own windows.


GWL_EXSTYLE = -20
WS_EX_NOACTIVATE, WS_EX_TRANSPARENT = 0x08000000, 0x20
DWMWA_USE_IMMERSIVE_DARK_MODE = 20
MB_ICONERROR, MB_SETFOREGROUND = 0x10, 0x10000


class FocusRefuser:
    """A click leaves the keyboard where it was. Unless a window takes it, it goes through."""

    def __init__(self, takes_clicks: bool) -> None:
        self._styles = WS_EX_NOACTIVATE | (0 if takes_clicks else WS_EX_TRANSPARENT)
        self._user32 = library.load("user32")
        self._user32.GetForegroundWindow.restype = wintypes.HWND
        self._rightful: int | None = None

    def guard(self, window: int) -> None:
        """Call this often: Tk may replace the window, and Wine gives it the focus regardless."""
        user32, handle = self._user32, wintypes.HWND(window)
        if ~(style := user32.GetWindowLongW(handle, GWL_EXSTYLE)) & self._styles:
            user32.SetWindowLongW(handle, GWL_EXSTYLE, style | self._styles)
        if (holder := user32.GetForegroundWindow()) != window:
            self._rightful = holder
        elif self._rightful:
            user32.SetForegroundWindow(wintypes.HWND(self._rightful))


def show_error(title: str, message: str) -> None:
    """It needs no Tk, which may be what has failed."""
    library.load("user32").MessageBoxW(None, message, title, MB_ICONERROR | MB_SETFOREGROUND)


def darken_title_bar(window: int) -> None:
    """A Windows that is too old for this ignores it."""
    yes = wintypes.BOOL(True)
    library.load("dwmapi").DwmSetWindowAttribute(
        wintypes.HWND(window), DWMWA_USE_IMMERSIVE_DARK_MODE, byref(yes), sizeof(yes)
    )


# Keeps the console window from spoiling a run.


STD_INPUT_HANDLE = -10
ENABLE_QUICK_EDIT_MODE, ENABLE_EXTENDED_FLAGS = 0x40, 0x80
CLOSING_EVENTS = (2, 5, 6)
"""The console is closed, the user logs off, or Windows shuts down."""


@contextmanager
def clicks_ignored() -> Iterator[None]:
    """A click in a classic console starts a selection, which blocks whoever prints next."""
    kernel32 = library.load("kernel32")
    kernel32.GetStdHandle.restype = wintypes.HANDLE
    keyboard, mode = wintypes.HANDLE(kernel32.GetStdHandle(STD_INPUT_HANDLE)), wintypes.DWORD()
    if not kernel32.GetConsoleMode(keyboard, byref(mode)):  # there is no console
        yield
        return
    before = mode.value | ENABLE_EXTENDED_FLAGS
    kernel32.SetConsoleMode(keyboard, before & ~ENABLE_QUICK_EDIT_MODE)
    try:
        yield
    finally:
        kernel32.SetConsoleMode(keyboard, before)


@contextmanager
def on_close(last_act: Callable[[], None]) -> Iterator[None]:
    """Closing the console ends the process before Python can unwind."""

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)  # type: ignore[attr-defined, untyped-decorator, unused-ignore]
    def handler(event: int) -> bool:
        if event in CLOSING_EVENTS:
            last_act()
        return False  # and so on to the next handler

    kernel32 = library.load("kernel32")
    kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        kernel32.SetConsoleCtrlHandler(handler, False)
