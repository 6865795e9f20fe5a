"""Measure the EXAPUNKS reader on real screenshots and the stand-in, rescaled and compressed.

python -m benchmarks.exapunks_reading
"""

import json
import random
from collections import Counter
from itertools import accumulate, product

import cv2

from benchmarks.shenzhen_reading import compressed, decoded, resized
from bot.games.exapunks import ExapunksReader
from bot.vision.reading import Unreadable
from solver import exapunks
from tests.conftest import SHARED
from tests.games.stand_ins import pixels
from tests.loop.stand_ins import source

FOLDER = SHARED / "exapunks" / "shots"
SCALES = (0.5, 2 / 3, 0.711, 0.75, 0.833, 0.93, 1.0, 1.11, 1.25, 4 / 3, 1.5, 2.0)
QUALITIES = (None, 90, 70, 50)


def labels():
    return json.loads((FOLDER / "labels.json").read_text("utf-8"))


def drawn(board, scale=1.0, wins=7, banner=True):
    """A position on the stand-in."""
    module = source("exapunks")
    table = module.Table(str(board), wins)
    table.won_at = table.won_at if banner else None
    size = tuple(round(side * scale) for side in module.VIEW.size)
    return pixels(module.paint(table.scene(0.0), size))


def game(seed):
    """Every position of one win."""
    start = exapunks.deal(random.Random(seed))
    moves = exapunks.solve(start, quick=True).moves
    return list(accumulate(moves, exapunks.Position.play, initial=start))


def verdict(image, board, count):
    try:
        reading = ExapunksReader().read(image)
    except Unreadable:
        return "refused"
    if str(reading.position) != str(board) or reading.win_count not in (count, None):
        return "WRONG"
    return "right" if reading.win_count == count else "right, no count"


def main():
    for label in labels():
        print(
            label["file"],
            verdict(decoded(FOLDER / label["file"]), label["board"], label["win_count"]),
        )
    real = [(decoded(FOLDER / s["file"]), s["board"], s["win_count"]) for s in labels()[:2]]
    for seed, scale in enumerate(SCALES):
        shots = Counter(
            verdict(compressed(resized(image, scale), quality), board, count)
            for (image, board, count), quality in product(real, QUALITIES)
        )
        positions = list(enumerate(game(seed)[::-3], 9 * seed))
        sharp = Counter(verdict(drawn(p, scale, n), p, n) for n, p in positions)
        soft = Counter(
            verdict(compressed(cv2.GaussianBlur(drawn(p, scale, n), (0, 0), 0.7 * scale), 80), p, n)
            for n, p in positions
        )
        print(f"{scale:.2f} real {dict(shots)}; stand-in {dict(sharp)}; soft JPEG {dict(soft)}")


if __name__ == "__main__":
    main()
