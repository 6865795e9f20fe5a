import io
import json
import signal
import sys
from dataclasses import dataclass

import pytest

from bot import cli


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def charlatan(monkeypatch, capsys):
    """Run a command in this process, with no display."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["charlatan", *map(str, arguments)])
        stream = None if stdin is None else io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(SystemExit) as leaving:
            cli.main()
        return Ran(leaving.value.code, *capsys.readouterr())

    return run
