"""X servers that we start ourselves, and how programs are led to them."""

import os
import secrets
import select
import shutil
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.desktop import child, system
from bot.errors import CouldNot

# Starts an X server of our own, and leads programs to it.


PACKAGES = {"Xephyr": "xserver-xephyr", "Xvfb": "xvfb", "Xwayland": "xwayland"}
"""On Debian and Ubuntu. Fedora names each after its program."""
NOT_WAYLAND = {
    "WAYLAND_DISPLAY": "",  # unset, it would mean wayland-0
    "XDG_SESSION_TYPE": "x11",
    "GDK_BACKEND": "x11",
    "QT_QPA_PLATFORM": "xcb",
    "MOZ_ENABLE_WAYLAND": "0",
}
LIBRARY_VARIABLES = ("LD_PRELOAD", "LD_LIBRARY_PATH")
"""Steam sets these for the game, and its libraries do not suit the system's programs."""


def require(program: str) -> None:
    if not shutil.which(program):
        raise CouldNot(
            f"this needs {program}",
            "install it (Debian and Ubuntu: apt install "
            f"{PACKAGES[program]}; Fedora: dnf install xorg-x11-server-{program})",
        )


@contextmanager
def running(command: Sequence[str]) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Run a server on a free display and no network port. Yields its DISPLAY and its process."""
    require(command[0])
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [*command, "-displayfd", "1", "-nolisten", "tcp", "-noreset"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            env={name: os.environ[name] for name in os.environ.keys() - LIBRARY_VARIABLES},
            text=True,
            start_new_session=True,  # Ctrl-C must reach the bot first, so that it can let go
        ) as server,
    ):
        try:
            assert server.stdout
            spoke = select.select([server.stdout], [], [], child.START_SECONDS)[0]
            if not (number := spoke and server.stdout.readline().strip()):
                log.seek(0)
                said = " ".join(log.read().decode(errors="replace").replace("(EE)", "").split())
                raise CouldNot(f"{command[0]} did not start: {said[-200:] or 'it said nothing'}")
            yield f":{number}", server
        finally:
            child.end(server)


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set these for this process and all that it starts, until the block ends."""
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


# A private X display, for machines that have no screen and for benchmarks.


def installed() -> bool:
    return shutil.which("Xvfb") is not None


@contextmanager
def on_virtual_display(width: int, height: int) -> Iterator[None]:
    """Move this process, and all that it starts, to an Xvfb of its own."""
    with (
        running(["Xvfb", "-screen", "0", f"{width}x{height}x24"]) as (display, _),
        environment({"DISPLAY": display, "SDL_VIDEODRIVER": "x11", **NOT_WAYLAND}),
    ):
        yield


# An X screen in a window of the user's desktop, open to this user alone.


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
                with environment(screen.variables):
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
        with running([*command, "-auth", str(authority)]) as (display, process):
            with authority.open("ab") as file:
                file.write(_authority_entry(display.removeprefix(":"), cookie))
            variables = {"DISPLAY": display, "XAUTHORITY": str(authority), **NOT_WAYLAND}
            yield NestedScreen(variables, process)


def _xwayland_options() -> set[str]:
    """Before version 23.1 it has neither a size nor a title bar."""
    require("Xwayland")
    usage = subprocess.run(["Xwayland", "-help"], capture_output=True, text=True, check=False)
    return set((usage.stdout + usage.stderr).split())


def _authority_entry(number: str, cookie: bytes) -> bytes:
    fields = socket.gethostname().encode(), number.encode(), b"MIT-MAGIC-COOKIE-1", cookie
    counted = (struct.pack(">H", len(field)) + field for field in fields)
    return struct.pack(">H", FAMILY_LOCAL) + b"".join(counted)
