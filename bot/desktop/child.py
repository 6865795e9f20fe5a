"""A game that we start ourselves, in its own process, and its own count of what happened."""

import json
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from bot.errors import CouldNot

START_SECONDS = 60
END_SECONDS = 5


def practice_command(*arguments: str) -> list[str]:
    # A frozen program is its own entry point. Otherwise -P, or a folder named `bot` in the
    # current directory would stand in for ours.
    entry = [] if getattr(sys, "frozen", False) else ["-P", "-m", "bot"]
    return [sys.executable, *entry, "practice", "--json", *arguments]


def end(process: subprocess.Popen[Any]) -> None:
    """Ask a process to end, and insist if it will not."""
    process.terminate()
    try:
        process.wait(END_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Program:
    """A process that prints events as JSON Lines. They are for the user: no bot sees them."""

    def __init__(self, command: Sequence[str], *, quiet: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self.latest: dict[str, dict[str, Any]] = {}
        """The last event of each kind."""
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else None,
                # Ctrl-C must reach the bot alone, so that it can let go first.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise CouldNot(f"cannot start {command[0]}: {error.strerror}") from None
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def await_event(self, kind: str) -> dict[str, Any]:
        """The latest event of a kind by which a game says that it is up."""
        deadline = time.monotonic() + START_SECONDS
        while kind not in self.latest and self._listener.is_alive() and time.monotonic() < deadline:
            self._listener.join(0.02)
        if kind not in self.latest:
            raise CouldNot("the game's window did not open", "run `charlatan doctor`")
        return self.latest[kind]

    def close(self) -> None:
        end(self.process)
        self._listener.join(END_SECONDS)

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with suppress(ValueError, LookupError, TypeError):
                    event = json.loads(line)
                    self.counts[event["event"]] += 1
                    self.latest[event["event"]] = event


@contextmanager
def running(command: Sequence[str]) -> Iterator[Counter[str]]:
    """Run a game from its `ready` until the block ends. Yields its count of each event."""
    with closing(Program(command)) as game:
        game.await_event("ready")
        yield game.counts
