"""Starts an X server of our own, and leads programs to it."""

import os
import select
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from bot.desktop import child
from bot.errors import CouldNot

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
