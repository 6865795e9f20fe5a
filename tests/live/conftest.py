import os
import sys

import pytest

from bot.desktop.x11 import servers
from tests.conftest import require
from tests.live.desk import Desk


@pytest.fixture
def desk(home, monkeypatch):
    """Call `open` on it. All that it starts ends with the test."""
    require(sys.platform == "linux" and servers.installed(), "Xvfb")
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    with Desk() as desk:
        yield desk
