"""Windows's settings that can spoil a run, for the doctor."""

import ctypes
import struct
from ctypes import byref, wintypes

from bot.desktop.windows import library

PER_MONITOR_DPI_AWARE = 2
SPI_GETSCREENSAVEACTIVE = 0x10
HKEY_CURRENT_USER = -0x7FFFFFFF
SAVER_KEYS = (
    r"Software\Policies\Microsoft\Windows\Control Panel\Desktop",
    r"Control Panel\Desktop",
)
"""Where an administrator's policy names the screen saver, and where the user's choice does."""
RRF_RT_REG_SZ = 2
QDC_ONLY_ACTIVE_PATHS = 2
GET_ADVANCED_COLOR_INFO = 9
ADVANCED_COLOR_ENABLED, WIDE_COLOR_ENFORCED = 2, 4
PATH = struct.Struct("20x 12s 40x")
"""Of a DISPLAYCONFIG_PATH_INFO, the adapter and the number of its monitor."""
MODE_BYTES = 64
COLOUR_INFO = struct.Struct("I I 12s I 8x")
"""The question, its size, the monitor, and the flags that answer it."""


def sees_true_pixels() -> bool:
    """Whether Windows gives this process unscaled coordinates on every monitor."""
    awareness = ctypes.c_int()
    library.load("shcore").GetProcessDpiAwareness(None, byref(awareness))
    return awareness.value == PER_MONITOR_DPI_AWARE


def is_administrator() -> bool:
    return bool(library.load("shell32").IsUserAnAdmin())


def screen_saver_is_on() -> bool:
    """Windows calls the screen saver active even when the one chosen is "(None)"."""
    active = ctypes.c_int()
    library.load("user32").SystemParametersInfoW(SPI_GETSCREENSAVEACTIVE, 0, byref(active), 0)
    return bool(active.value) and any(_registry_text(key, "SCRNSAVE.EXE") for key in SAVER_KEYS)


def _registry_text(key: str, name: str) -> str:
    """Empty if the user has no such value."""
    text = ctypes.create_unicode_buffer(1024)
    root, size = wintypes.HKEY(HKEY_CURRENT_USER), wintypes.DWORD(ctypes.sizeof(text))
    library.load("advapi32").RegGetValueW(root, key, name, RRF_RT_REG_SZ, None, text, byref(size))
    return text.value


def hdr_is_on() -> bool:
    """On any monitor. False where Windows is too old to say."""
    user32 = library.load("user32")
    paths, modes = ctypes.c_uint32(), ctypes.c_uint32()
    if user32.GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, byref(paths), byref(modes)):
        return False
    listed = ctypes.create_string_buffer(PATH.size * paths.value)
    unused = ctypes.create_string_buffer(MODE_BYTES * modes.value)
    query = user32.QueryDisplayConfig
    if query(QDC_ONLY_ACTIVE_PATHS, byref(paths), listed, byref(modes), unused, None):
        return False
    for (monitor,) in PATH.iter_unpack(listed.raw[: PATH.size * paths.value]):
        info = ctypes.create_string_buffer(COLOUR_INFO.size)
        COLOUR_INFO.pack_into(info, 0, GET_ADVANCED_COLOR_INFO, COLOUR_INFO.size, monitor, 0)
        user32.DisplayConfigGetDeviceInfo(info)
        flags = COLOUR_INFO.unpack(info.raw)[-1]
        # With both flags, the monitor is only managing its colours.
        if flags & (ADVANCED_COLOR_ENABLED | WIDE_COLOR_ENFORCED) == ADVANCED_COLOR_ENABLED:
            return True
    return False
