"""What ten stored editions cost beside one: python -m benchmarks.editions

The edition on screen is the one that is tried last. The others are made-up looks, or else copies of
it that differ only in the grain of their cloth, which is the hardest case.
"""

import json
import os
import random
import tempfile
import time
from pathlib import Path

import cv2

from benchmarks.calibration import random_look
from benchmarks.read_time import TRIES, cpu_seconds
from bot import api
from bot.errors import CouldNot
from tests.conftest import SHARED
from tests.games.stand_ins import draw, redrawn
from tests.loop.stand_ins import stand_in
from tests.screenshots import DEALS

WINS = 3
BAIZE = json.loads((SHARED / "molek/looks/baize.json").read_text())


def store(looks, count):
    stored = 0
    for look in looks:
        try:
            api.calibrate("molek", draw(DEALS["molek"], table=redrawn(look)), profile=f"{stored}")
            stored += 1
        except CouldNot:
            continue
        if stored == count:
            return


def cpu_a_win():
    """From the first move on, on the simulated desktop. The stand-in's drawing is included."""
    stage, began = stand_in("molek", look="baize"), []
    stage.on("move", lambda: began.append(time.process_time()))
    assert stage.play(WINS).end["wins"] == WINS
    return (time.process_time() - began[0]) / WINS


def measure(name, others):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHARLATAN_HOME"], path = folder, Path(folder, "picture.png")
        store([BAIZE, *others], 10)
        picture = draw(DEALS["molek"], table=redrawn(BAIZE))
        cv2.imwrite(str(path), cv2.resize(picture, None, fx=1.5, fy=1.5))
        seconds, outcome = min(cpu_seconds(Path(__file__).parents[1], path) for _ in range(TRIES))
        print(f"{name:22} {outcome} in {seconds:.2f} CPU s; {cpu_a_win():.2f} CPU s a win")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    cv2.setNumThreads(1)
    rng = random.Random(1)
    measure("one edition", [])
    measure("ten looks", [random_look(rng) for _ in range(20)])
    measure("ten of one look", [BAIZE | {"grain": 1000 + 500 * n} for n in range(9)])
