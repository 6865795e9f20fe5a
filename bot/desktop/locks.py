"""One run, and one app, to a display. The system drops these locks when their holder dies."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from bot.errors import CouldNot

TAKEN = {
    "run": ("a run is already going on this display", "stop it, or wait until it ends"),
    "app": ("Charlatan is already running on this display", "use its window, now brought up"),
}


class DisplayLock:
    """The thread that holds it may take it again. `environment` overrides this process's."""

    def __init__(self, holder: str, environment: Mapping[str, str] | None = None) -> None:
        path = _path(holder, {**os.environ, **(environment or {})})
        self._refusal, self._knock = TAKEN[holder], path.with_suffix(".knock")
        self._lock = FileLock(path, blocking=False)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Raises `CouldNot` at once if another has it."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self._lock)
            except Timeout:
                raise CouldNot(*self._refusal) from None
            except OSError:
                pass  # a full or read-only disk is no reason not to play
            yield

    def knock(self) -> None:
        """Tell the holder that somebody else wanted it."""
        with suppress(OSError):
            self._knock.touch()

    def take_knock(self) -> bool:
        """Whether anybody has knocked since this was last asked."""
        with suppress(OSError):
            self._knock.unlink()
            return True
        return False


def _path(holder: str, environment: Mapping[str, str]) -> Path:
    """It depends on no setting that two terminals might have differently, such as TMPDIR."""
    # Windows and macOS have one display, whatever DISPLAY says. Wine sets the variable below.
    is_x11 = sys.platform == "linux" or "WINECONFIGDIR" in environment
    # These name the same display: ":1", ":1.0" and "unix:1".
    display = re.sub(r"^unix(?=:)|\.\d+$", "", environment.get("DISPLAY", "")) if is_x11 else ""
    name = "{}{}.lock".format(holder, re.sub(r"\W", "-", display))
    if sys.platform == "win32":
        return platformdirs.user_runtime_path("charlatan", False) / name
    return Path("/tmp", f"charlatan-{os.getuid()}-{name}")
