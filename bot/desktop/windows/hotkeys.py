"""Has Windows send us certain keys, whichever window has the focus."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, wintypes

from bot.desktop.protocol import Presses
from bot.desktop.windows import library

VK_F1 = 0x70
MOD_NOREPEAT = 0x4000
WM_HOTKEY = 0x312
PM_REMOVE = 1


@contextmanager
def claimed(key: str) -> Iterator[Presses | None]:
    """Windows posts the presses to the thread that claims the key, so each key needs its own."""
    user32, code = library.load("user32"), VK_F1 + int(key[1:]) - 1
    if not user32.RegisterHotKey(None, code, MOD_NOREPEAT, code):
        yield None
        return

    def presses() -> int:
        count, message = 0, wintypes.MSG()
        while user32.PeekMessageW(byref(message), None, WM_HOTKEY, WM_HOTKEY, PM_REMOVE):
            count += 1
        return count

    try:
        yield presses
    finally:
        user32.UnregisterHotKey(None, code)
