"""What kind of session this is, and keeping it awake."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from bot.errors import Kind, Problem

LEAVE_FULL_SCREEN = "switch the game to a window that is smaller than the screen"
"""Windows may treat a borderless OpenGL window that fills the screen as exclusive full screen."""


def platform() -> str:
    return sys.platform


def on_wayland() -> bool:
    return platform() == "linux" and (
        os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    )


def display_obstacle() -> Problem | None:
    """Why this session's screen cannot be played on, and the cure; None if it can."""
    if on_wayland():
        return Problem(
            Kind.FAILED,
            "this is a Wayland session, where programs may not capture the screen or move the "
            "pointer",
            "start the game on a screen of its own with `charlatan host -- COMMAND` "
            "(as a Steam launch option: charlatan host -- %command%), then try again",
        )
    if platform() == "linux" and not os.environ.get("DISPLAY"):
        cure = "run this on the desktop with the game"
        return Problem(Kind.FAILED, "there is no display (DISPLAY is not set)", cure)
    return None


def cure_for_dropped_input() -> str:
    """What keeps this system from passing our input on."""
    return {
        "win32": "if the game runs as administrator, run Charlatan so too",
        "darwin": "give your terminal the Accessibility permission",
    }.get(platform(), "close any menu or program that has taken hold of the mouse or the keyboard")


def cure_for_other_screens(displays: Sequence[str]) -> str:
    settings = " or ".join(f"DISPLAY={display}" for display in displays)
    return f"if the game is on another X screen, start Charlatan with {settings}"


@contextmanager
def screen_awake() -> Iterator[bool]:
    """Hold off sleep, and yield whether that worked. Only on Windows may a screen saver start."""
    from wakepy import keep

    with ExitStack() as stack:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            mode = stack.enter_context(keep.presenting(on_fail="pass"))
        yield bool(mode.active)
