"""Record docs/app.png and docs/coach.png: the app at 150%, playing and coaching a practice game.

    python scripts/record_app.py

It needs Xvfb and xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageGrab, ImageOps, ImageStat

from bot.desktop import child
from bot.desktop.x11 import servers

DOCS = Path(__file__).parents[1] / "docs"
XVFB = ["Xvfb", "-screen", "0", "2560x1200x24", "-dpi", "144"]
# Xvfb has no sleep to hold off, and the warning about that is not what a player would see.
APP = """
import contextlib, bot.app.app, bot.desktop.system
bot.desktop.system.screen_awake = lambda: contextlib.nullcontext(True)
bot.app.app.main()
"""
SETTLE_SECONDS = 6
GAP = 16
TABLE = (130, 200, 1440, 880)
"""The practice window's cards, on the screen."""


def photograph(title: str) -> Image.Image:
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
    shell = subprocess.check_output([*search, "getwindowgeometry", "--shell"], text=True)
    at = {name: int(value) for name, value in (line.split("=") for line in shell.split())}
    return ImageGrab.grab((at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]))


def shows_the_table(window: Image.Image) -> bool:
    red, green, _ = ImageStat.Stat(window).mean
    return green > red + 5


def press(key: str) -> None:
    subprocess.check_call(["xdotool", "key", key])


def record(game: str, act: Callable[[Counter[str]], Image.Image], name: str) -> None:
    """`act` takes the picture, once the app has found this practice game."""
    with servers.running(XVFB) as (display, _), tempfile.TemporaryDirectory() as home:
        os.environ |= servers.NOT_WAYLAND | {"DISPLAY": display, "CHARLATAN_HOME": home}
        table = child.practice_command(game, "--seed=1", "--at=130,200")
        with child.running(table) as counts, subprocess.Popen([sys.executable, "-c", APP]) as app:
            try:
                while not shows_the_table(photograph("^Charlatan$")):
                    time.sleep(1)
                time.sleep(SETTLE_SECONDS)
                act(counts).save(DOCS / name, optimize=True)
            finally:
                app.terminate()


def playing(counts: Counter[str]) -> Image.Image:
    window = photograph("^Charlatan$")
    press("Return")
    while not counts["win"]:
        time.sleep(0.5)
    time.sleep(SETTLE_SECONDS)
    return above(window, photograph("^Charlatan strip$"))


def coaching(counts: Counter[str]) -> Image.Image:
    press("alt+m")
    time.sleep(SETTLE_SECONDS)
    return above(ImageGrab.grab(TABLE), photograph("^Charlatan strip$"))


def above(upper: Image.Image, strip: Image.Image) -> Image.Image:
    strip = ImageOps.contain(strip, (upper.width, strip.height), Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", (upper.width, upper.height + GAP + strip.height))
    picture.paste(upper)
    picture.paste(strip, ((upper.width - strip.width) // 2, upper.height + GAP))
    return picture


if __name__ == "__main__":
    record("shenzhen", playing, "app.png")
    record("shenzhen", coaching, "coach.png")
