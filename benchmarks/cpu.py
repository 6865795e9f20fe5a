"""Seconds, CPU and memory for a win, through the screen.

    python -m benchmarks.cpu WINS HEIGHT GAME[,GAME...] [CHECKOUT...]

Each checkout plays the same deals on an Xvfb of that height, this one first. `unrecorded` in place
of a checkout is this one with its recorder turned off. The first two games, in which the bot
learns, are left out.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.habits import cpu_seconds
from tests.live.desk import Desk, Program

HERE = Path(__file__).parents[1]
SCALE_AT_1080 = {"molek": 2, "shenzhen": 1, "exapunks": 1}
UNRECORDED = """
from bot.__main__ import main
from bot.engine.recorder import Recorder
for name in ("offer", "offer_page", "before_capture", "_add"):
    setattr(Recorder, name, lambda *_: None)
main()
"""


def measure(checkout, game, wins, height):
    start = ["-c", UNRECORDED] if checkout == "unrecorded" else ["-m", "bot"]
    with tempfile.TemporaryDirectory() as home, Desk() as desk:
        desk.open(height * 16 // 9, height)
        del desk.env["SDL_FRAMEBUFFER_ACCELERATION"]  # as a user would start it, though slower
        if game == "wordle":
            desk.page(Path(home, "browser"), "--seed", 1)
        else:
            desk.table("--seed", 1, "--scale", SCALE_AT_1080[game] * height / 1080, game=game)
        flags = ["--wins", wins + 3, "--json", *["--next", "enter"] * (game == "wordle")]
        source = HERE if checkout == "unrecorded" else checkout
        env = desk.env | {"PYTHONPATH": str(source), "CHARLATAN_HOME": home}
        bot = Program([sys.executable, "-P", *start, "play", game, *flags], env)
        desk.callback(bot.kill)
        began, cpu = bot.wait_for("win", 2)["time"], -cpu_seconds(bot)
        seconds = bot.wait_for("win", wins)["time"] - began
        cpu += cpu_seconds(bot)
        status = Path(f"/proc/{bot.process.pid}/status").read_text()
        megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000
    return f"{seconds / wins:.2f} s and {cpu / wins:.2f} CPU s a win, {megabytes:.0f} MB"


def main(wins, height, games, *others):
    os.environ.setdefault("XAUTHORITY", os.devnull)  # Xlib insists on a file
    for game in games.split(","):
        for checkout in (HERE, *others):
            print(game, checkout, measure(checkout, game, int(wins), int(height)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
