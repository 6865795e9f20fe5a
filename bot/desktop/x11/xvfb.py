"""A private X display, for machines that have no screen and for benchmarks."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from bot.desktop.x11 import server


def installed() -> bool:
    return shutil.which("Xvfb") is not None


@contextmanager
def on_virtual_display(width: int, height: int) -> Iterator[None]:
    """Move this process, and all that it starts, to an Xvfb of its own."""
    with (
        server.running(["Xvfb", "-screen", "0", f"{width}x{height}x24"]) as (display, _),
        server.environment({"DISPLAY": display, "SDL_VIDEODRIVER": "x11", **server.NOT_WAYLAND}),
    ):
        yield
