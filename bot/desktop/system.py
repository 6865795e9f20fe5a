"""Questions for the operating system. The Windows and macOS answers follow their manuals."""

import ctypes
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

APPLICATION_SERVICES = (
    "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
)
PER_MONITOR_DPI_AWARE = 2


def platform() -> str:
    return sys.platform


def library(name: str) -> Any:
    return ctypes.CDLL(name)


def on_wayland() -> bool:
    return platform() == "linux" and (
        os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    )


def display_obstacle() -> str | None:
    """Why this session's screen cannot be played on, and the cure; None if it can."""
    if on_wayland():
        return (
            "this is a Wayland session, where programs may not capture the screen or move the "
            "pointer; log in with an X11 (Xorg) session"
        )
    if platform() == "linux" and not os.environ.get("DISPLAY"):
        return "there is no display (DISPLAY is not set); run this on the desktop with the game"
    return None


def mac_may_capture() -> bool:
    """Without Screen Recording, macOS shows us the wallpaper and raises no error."""
    return _mac_answer("CGPreflightScreenCaptureAccess")


def mac_may_control() -> bool:
    """Without Accessibility, macOS drops our input and raises no error."""
    return _mac_answer("AXIsProcessTrusted")


def _mac_answer(question: str) -> bool:
    function = getattr(library(APPLICATION_SERVICES), question, None)
    if function is None:  # older than the permission itself
        return True
    function.restype = ctypes.c_bool
    return bool(function())


def windows_sees_true_pixels() -> bool:
    """Whether Windows gives this process unscaled coordinates on every monitor."""
    awareness = ctypes.c_int()
    library("shcore").GetProcessDpiAwareness(None, ctypes.pointer(awareness))
    return awareness.value == PER_MONITOR_DPI_AWARE


def windows_is_administrator() -> bool:
    return bool(library("shell32").IsUserAnAdmin())


@contextmanager
def screen_awake() -> Iterator[bool]:
    """Hold off sleep and the screen saver, and yield whether that worked."""
    from wakepy import keep

    with ExitStack() as stack:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            mode = stack.enter_context(keep.presenting(on_fail="pass"))
        yield bool(mode.active)
