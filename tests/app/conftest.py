import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab

from bot.engine import limits
from templates.geometry import Box, Placement, Point
from tests.conftest import require
from tests.live.conftest import desk  # noqa: F401
from tests.live.desk import PATIENCE


class Player:
    """Somebody at the real window, with a real mouse and keyboard."""

    def __init__(self, screen, first_sight_seconds=limits.FIRST_SIGHT_SECONDS):
        self.desk = screen
        self.app = screen.start(sys.executable, "-m", "tests.app.watched", first_sight_seconds)

    @property
    def shown(self):
        return next(reversed(self.app.all("shown")), {"texts": {}, "title": ""})

    def until(self, test):
        deadline = time.monotonic() + PATIENCE
        while not (found := test()):
            assert self.app.process.poll() is None, "the app has ended"
            assert time.monotonic() < deadline, f"still showing {self.shown}"
            time.sleep(0.1)
        return found

    def see(self, words):
        """The box of the shortest text that has these words, once there is one."""

        def boxes():
            texts = self.shown["texts"]
            return [texts[text] for text in sorted(texts, key=len) if words in text]

        return Box(*self.until(boxes)[0])

    def click(self, words):
        self.see(words)
        time.sleep(0.4)  # for the page to be laid out
        self.desk.click(*map(int, self.see(words).centre))

    def click_in_picture(self, x, y):
        time.sleep(0.4)
        self.desk.click(*map(int, Placement(*self.shown["picture"]).point(Point(x, y))))

    def press(self, *keys):
        self.desk.run("xdotool", "key", *keys)

    def type(self, text):
        self.desk.run("xdotool", "type", text)

    def photograph(self, state):
        """Set CHARLATAN_TEST_SHOTS to a folder, to look at every state that the tests reach."""
        if folder := os.environ.get("CHARLATAN_TEST_SHOTS"):
            time.sleep(0.7)
            Path(folder).mkdir(exist_ok=True)
            ImageGrab.grab(xdisplay=self.desk.env["DISPLAY"]).save(Path(folder, f"{state}.png"))


@pytest.fixture
def screen(desk, tmp_path, request):  # noqa: F811
    require(shutil.which("xdotool") and shutil.which("openbox"), "xdotool and openbox")
    require(subprocess.call([sys.executable, "-c", "import tkinter"]) == 0, "Tk")
    # The variable shows every state on another screen, such as "1366 768 -dpi 144".
    default = os.environ.get("CHARLATAN_TEST_SCREEN", "1920 1080")
    desk.open(*getattr(request, "param", default).split())
    (tmp_path / "Downloads").mkdir()
    desk.env |= {"HOME": str(tmp_path), "PYTHONPATH": str(Path(__file__).parents[2])}
    return desk
