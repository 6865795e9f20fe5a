import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from bot.desktop import child
from tests.conftest import require

PATIENCE = 60
"""Seconds before a test gives up. It guards against hangs, and measures nothing."""
CHARLATAN = [sys.executable, "-m", "bot"]


def until(condition):
    """The first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return answer


def needs(*programs):
    """Linux's programs mean nothing on another system, even in CI."""
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    for program in programs:
        require(shutil.which(program), program)


class Programs(ExitStack):
    """All that it starts ends with the test."""

    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(list(map(str, command)), **options))
        self.callback(child.end, process)
        return process

    def xvfb(self, *options, screen="800x600x24"):
        """Start a display, move this process to it, and return the server's process."""
        needs("Xvfb")
        from bot.desktop.x11 import servers

        display, process = self.enter_context(
            servers.running(["Xvfb", "-screen", "0", screen, *options])
        )
        variables = {"DISPLAY": display, "XAUTHORITY": os.devnull, **servers.NOT_WAYLAND}
        self.enter_context(servers.environment(variables))
        return process


@pytest.fixture
def programs():
    with Programs() as programs:
        yield programs
