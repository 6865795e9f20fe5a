"""Has Windows send us certain keys, whichever window has the focus."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, wintypes

from bot.desktop.protocol import Presses
from bot.desktop.windows import library

VK_F1 = 0x70
HWND_MESSAGE = -3
MOD_NOREPEAT = 0x4000
WM_HOTKEY = 0x312
PM_REMOVE = 1


@contextmanager
def claimed(key: str) -> Iterator[Presses | None]:
    """Use it on one thread only: Windows posts the presses to the thread that claimed the key."""
    user32, code = library.load("user32"), VK_F1 + int(key[1:]) - 1
    user32.CreateWindowExW.restype = wintypes.HWND
    # An unseen window gets them. Windows could do without one, but Wine 8 would crash.
    parent = wintypes.HWND(HWND_MESSAGE)
    made = user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, parent, None, None, None)
    window, message = wintypes.HWND(made), wintypes.MSG()

    def presses() -> int:
        count = 0
        while user32.PeekMessageW(byref(message), window, WM_HOTKEY, WM_HOTKEY, PM_REMOVE):
            count += 1
        return count

    try:
        yield presses if user32.RegisterHotKey(window, code, MOD_NOREPEAT, code) else None
    finally:
        user32.UnregisterHotKey(window, code)
        user32.DestroyWindow(window)
