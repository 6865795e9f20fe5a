"""CPU seconds of `charlatan read`: python -m benchmarks.read_time [OTHER_CHECKOUT...]

Each checkout reads the same pictures in turn, with this Python. The least of five tries counts.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from tests.conftest import SHARED

TRIES = 5


def pictures():
    page = cv2.imread(str(SHARED / "wordle/shots/nyt-light-desktop-chrome-midgame.png"))
    table = cv2.imread(str(SHARED / "molek/shots/deal-1x-dithered.png"))
    usual = {
        "MOLEK-SYNTEZ": cv2.resize(table, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST),
        "SHENZHEN I/O": cv2.imread(str(SHARED / "shenzhen/shots/1080p-deal.png")),
        "Wordle": page,
        "EXAPUNKS": cv2.imread(str(SHARED / "exapunks/shots/1080p-deal.png")),
        "no board": cv2.rotate(page, cv2.ROTATE_90_CLOCKWISE),
    }
    for name, picture in usual.items():
        yield f"{name}, 1080p", picture
        yield f"{name}, 4K", cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


def cpu_seconds(checkout, picture):
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "bot", "read", picture]
    status = subprocess.run(command, cwd=checkout, capture_output=True, check=False).returncode
    return sum(os.times()[2:4]) - before, "refused" if status else "read"


if __name__ == "__main__":
    checkouts = [Path(__file__).parents[1], *sys.argv[1:]]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHARLATAN_HOME"], path = folder, Path(folder, "picture.png")
        for name, picture in pictures():
            cv2.imwrite(str(path), picture)
            rounds = [[cpu_seconds(each, path) for each in checkouts] for _ in range(TRIES)]
            best = map(min, zip(*rounds, strict=True))
            print(f"{name:22}", *(f"{seconds:5.2f} {outcome:8}" for seconds, outcome in best))
