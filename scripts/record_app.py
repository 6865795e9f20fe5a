"""Record docs/app.png: the app at 150% with a practice game in sight, and its strip in play.

    python scripts/record_app.py

It needs Xvfb and xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab, ImageStat

from bot.desktop import child
from bot.desktop.x11 import server

TARGET = Path(__file__).parents[1] / "docs" / "app.png"
XVFB = ["Xvfb", "-screen", "0", "2560x1200x24", "-dpi", "144"]
# Xvfb has no sleep to hold off, and the warning about that is not what a player would see.
APP = """
import contextlib, bot.app.app, bot.desktop.system
bot.desktop.system.screen_awake = lambda: contextlib.nullcontext(True)
bot.app.app.main()
"""
SETTLE_SECONDS = 6
GAP = 16


def photograph(title: str) -> Image.Image:
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
    shell = subprocess.check_output([*search, "getwindowgeometry", "--shell"], text=True)
    at = {name: int(value) for name, value in (line.split("=") for line in shell.split())}
    return ImageGrab.grab((at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]))


def shows_the_table(window: Image.Image) -> bool:
    red, green, _ = ImageStat.Stat(window).mean
    return green > red + 5


def main() -> None:
    with server.running(XVFB) as (display, _), tempfile.TemporaryDirectory() as home:
        os.environ |= server.NOT_WAYLAND | {"DISPLAY": display, "CHARLATAN_HOME": home}
        game = child.practice_command("shenzhen", "--seed=1", "--at=130,200")
        with child.running(game) as counts, subprocess.Popen([sys.executable, "-c", APP]) as app:
            try:
                while not shows_the_table(photograph("^Charlatan$")):
                    time.sleep(1)
                time.sleep(SETTLE_SECONDS)
                window = photograph("^Charlatan$")
                subprocess.check_call(["xdotool", "key", "Return"])
                while not counts["win"] and app.poll() is None:
                    time.sleep(0.5)
                time.sleep(SETTLE_SECONDS)
                strip = photograph("^Charlatan strip$")
            finally:
                app.terminate()
    picture = Image.new("RGBA", (window.width, window.height + GAP + strip.height))
    picture.paste(window)
    picture.paste(strip, (0, window.height + GAP))
    picture.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
