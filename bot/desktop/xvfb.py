"""A private X display, for machines that have no screen and for benchmarks."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import CouldNot


def installed() -> bool:
    return shutil.which("Xvfb") is not None


@contextmanager
def virtual_display(width: int, height: int) -> Iterator[dict[str, str]]:
    """Run Xvfb, and yield the environment variables that lead a program to it."""
    if not installed():
        raise CouldNot("this needs Xvfb; install it (Debian and Ubuntu: apt install xvfb)")
    screen = f"{width}x{height}x24"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,  # Ctrl-C must reach the bot first, so that it can let go
    ) as server:
        try:
            assert server.stdout
            if not (number := server.stdout.readline().strip()):
                raise CouldNot("Xvfb did not start; run `Xvfb :99` by hand to see why")
            yield {
                "DISPLAY": f":{number}",
                "WAYLAND_DISPLAY": "",
                "XDG_SESSION_TYPE": "x11",
                "SDL_VIDEODRIVER": "x11",
            }
        finally:
            server.terminate()


@contextmanager
def on_virtual_display(width: int, height: int) -> Iterator[None]:
    """Move this process, and all that it starts, to a display of its own."""
    before = dict(os.environ)
    with virtual_display(width, height) as environment:
        os.environ.update(environment)
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)
