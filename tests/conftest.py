import io
import json
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

# As the command does. With a test on each core, further threads only spin.
for library in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(library, "1")

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def require(present, what):
    """Skip for want of something outside the project; in CI, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "the test material in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHARLATAN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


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
    from bot import cli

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
