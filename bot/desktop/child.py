"""A game that we start ourselves, in its own process, and its own count of what happened."""

import json
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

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


@contextmanager
def running(command: Sequence[str]) -> Iterator[Counter[str]]:
    """Run a game that prints events as JSON Lines, from its `ready` until the block ends.

    The counts are for the user's eyes afterwards. The bot never sees them.
    """
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            # Ctrl-C must reach the bot alone, so that it can let go first.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise CouldNot(f"cannot start {command[0]}: {error.strerror}") from None
    counts: Counter[str] = Counter()
    started = threading.Event()
    listener = threading.Thread(target=_count, args=(process.stdout, counts, started), daemon=True)
    listener.start()
    with process:
        try:
            started.wait(START_SECONDS)
            if not counts["ready"]:
                raise CouldNot("the game's window did not open; run `charlatan doctor`")
            yield counts
        finally:
            end(process)
            listener.join(END_SECONDS)


def _count(lines: IO[bytes], counts: Counter[str], started: threading.Event) -> None:
    for line in lines:
        with suppress(ValueError, LookupError, TypeError):
            counts[json.loads(line)["event"]] += 1
        if counts["ready"]:
            started.set()
    started.set()
