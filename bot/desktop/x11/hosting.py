"""Runs a game on a nested screen, and lets the user's other commands find that screen.

A host keeps a lock on its record, so the record of one that was killed is known to be stale.
"""

import fcntl
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.desktop import child
from bot.desktop.x11.servers import nested_screen
from bot.errors import CouldNot
from bot.files import home

WATCH_SECONDS = 0.2
SDL_DRIVER_VARIABLES = ("SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")
"""`wayland` would leave the screen, and `x11` would stop a Windows game under Proton."""


def host(command: Sequence[str], size: tuple[int, int] | None, say: Callable[[str], None]) -> int:
    """Run `command` on a screen of its own until either ends, and return its exit status."""
    with nested_screen(size) as screen, _recorded(screen.variables):
        kept = {name: os.environ[name] for name in os.environ.keys() - SDL_DRIVER_VARIABLES}
        try:
            game = subprocess.Popen(command, env=kept | screen.variables)
        except OSError as error:
            cause = f"cannot start {command[0]}: {error.strerror}"
            raise CouldNot(str(cause), "check the command after --") from None
        with game:
            try:
                say(
                    f"The game has a screen of its own, {screen.variables['DISPLAY']}. While it "
                    "runs, `charlatan play`, `calibrate` and `doctor` use it."
                )
                while game.poll() is None and screen.process.poll() is None:
                    with suppress(subprocess.TimeoutExpired):
                        game.wait(WATCH_SECONDS)
            finally:
                child.end(game)
    return game.returncode if game.returncode >= 0 else 128 - game.returncode


def hosted_screen() -> dict[str, str] | None:
    """The environment variables of the newest screen that is still up."""
    for path in sorted(_folder().glob("*.json"), reverse=True):
        with suppress(OSError, ValueError), path.open() as record:
            variables: dict[str, str] = json.load(record)
            try:
                fcntl.flock(record, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return variables
            path.unlink()
    return None


@contextmanager
def _recorded(variables: dict[str, str]) -> Iterator[None]:
    path = _folder() / f"{time.time_ns()}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("w") as record:
            fcntl.flock(record, fcntl.LOCK_EX)
            print(json.dumps(variables), file=record, flush=True)
            yield
    finally:
        path.unlink(missing_ok=True)


def _folder() -> Path:
    return home.home() / "screens"
