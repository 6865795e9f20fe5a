"""An X screen in a window of the user's desktop, open to this user alone."""

import os
import secrets
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.desktop import system
from bot.desktop.x11 import server
from bot.errors import CouldNot

USUAL_SIZE = (1600, 900)
"""Holds every game, and fits in a window on a 1080p monitor."""
FAMILY_LOCAL = 256


@dataclass(frozen=True)
class NestedScreen:
    variables: dict[str, str]
    """What leads a program to it."""
    process: subprocess.Popen[str]


@contextmanager
def nested_screen(size: tuple[int, int] | None = None) -> Iterator[NestedScreen]:
    """A rootful Xwayland on Wayland, and Xephyr on X11."""
    geometry = "{}x{}".format(*size or USUAL_SIZE)
    xephyr = ["Xephyr", "-screen", f"{geometry}x24", "-title", "Hosted game", "-no-host-grab"]
    with ExitStack() as stack:
        if system.on_wayland():
            options = _xwayland_options()
            sizing = ["-geometry", geometry] if "-geometry" in options else []
            screen = stack.enter_context(_private(["Xwayland", *sizing, *{"-decorate"} & options]))
            if size and not sizing:
                # It has taken the monitor's size, but can hold a screen of any other.
                with server.environment(screen.variables):
                    screen = stack.enter_context(_private(xephyr))
        elif os.environ.get("DISPLAY"):
            screen = stack.enter_context(_private(xephyr))
        else:
            raise CouldNot("there is no desktop to show the screen on", "run this on your desktop")
        yield screen


@contextmanager
def _private(command: list[str]) -> Iterator[NestedScreen]:
    with tempfile.TemporaryDirectory(prefix="charlatan-") as folder:  # only we may enter it
        authority, cookie = Path(folder, "Xauthority"), secrets.token_bytes(16)
        # The server reads only the cookie. Its clients look it up by the number, known later.
        authority.touch(0o600)
        authority.write_bytes(_authority_entry("", cookie))
        with server.running([*command, "-auth", str(authority)]) as (display, process):
            with authority.open("ab") as file:
                file.write(_authority_entry(display.removeprefix(":"), cookie))
            variables = {"DISPLAY": display, "XAUTHORITY": str(authority), **server.NOT_WAYLAND}
            yield NestedScreen(variables, process)


def _xwayland_options() -> set[str]:
    """Before version 23.1 it has neither a size nor a title bar."""
    server.require("Xwayland")
    usage = subprocess.run(["Xwayland", "-help"], capture_output=True, text=True, check=False)
    return set((usage.stdout + usage.stderr).split())


def _authority_entry(number: str, cookie: bytes) -> bytes:
    fields = socket.gethostname().encode(), number.encode(), b"MIT-MAGIC-COOKIE-1", cookie
    counted = (struct.pack(">H", len(field)) + field for field in fields)
    return struct.pack(">H", FAMILY_LOCAL) + b"".join(counted)
