"""Keeps the console window from spoiling a run."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, wintypes

from bot.desktop.windows import library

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
