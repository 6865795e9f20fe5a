"""A program that the soak starts, and the events that it prints as JSON Lines."""

import json
import os
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from bot.desktop import child
from bot.errors import CouldNot


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        self.counts: Counter[str] = Counter()
        self.latest: dict[str, dict[str, Any]] = {}
        """The last event of each kind."""
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise CouldNot(f"cannot start {command[0]}: {error.strerror}") from None
        self._name = " ".join(command)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def await_event(self, kind: str) -> dict[str, Any]:
        deadline = time.monotonic() + child.START_SECONDS
        while kind not in self.latest:
            if not self._listener.is_alive() or time.monotonic() > deadline:
                raise CouldNot(f"`{self._name}` printed no {kind} event; run it by hand to see why")
            time.sleep(0.05)
        return self.latest[kind]

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Stop it, and the processes that it started, for the block."""
        os.killpg(self.process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self.process.pid, signal.SIGCONT)

    def close(self) -> None:
        child.end(self.process)
        self._listener.join(child.END_SECONDS)

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with suppress(ValueError, LookupError, TypeError):
                    event = json.loads(line)
                    self.counts[event["event"]] += 1
                    self.latest[event["event"]] = event
