"""Measure the SHENZHEN I/O reader on the real screenshots, rescaled and compressed.

python -m benchmarks.shenzhen_reading
"""

import json
import statistics
import time
from collections import Counter
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from bot.games.shenzhen import DESKTOP, ShenzhenReader
from bot.vision.reading import Unreadable
from calibration.table import Layout
from tests.conftest import SHARED

LAYOUT = Layout(DESKTOP.places)
SCALES = (0.75, 0.8, 0.87, 0.93, 1.0, 1.1, 1.25, 4 / 3, 1.5, 1.75, 2.0)
QUALITIES = (None, 90, 70, 50)
OWN_SCALES = {"shrunk-crop-deal.png": 0.781, "enlarged-deal.png": 4 / 3}


class Shot(NamedTuple):
    name: str
    image: np.ndarray
    board: str

    def at(self, scale):
        """The picture with the game at this scale."""
        return resized(self.image, scale / OWN_SCALES.get(self.name, 1))


@cache
def real_shots(shared):
    folder = shared / "shenzhen" / "shots"
    return {
        label["file"]: Shot(label["file"], decoded(folder / label["file"]), label["board"])
        for label in json.loads((folder / "labels.json").read_text("utf-8"))
    }


def decoded(path):
    return cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)


def resized(image, factor):
    smoothing = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return cv2.resize(image, None, fx=factor, fy=factor, interpolation=smoothing)


def compressed(image, quality):
    if quality is None:
        return image
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def scores_in(reading):
    return [mark.confidence for mark in reading.marks]


def measure_accuracy(shots):
    print("format    right  refused  wrong  least score")
    for quality in QUALITIES:
        outcomes, scores = Counter(), []
        for shot in shots:
            for scale in SCALES:
                image = compressed(shot.at(scale), quality)
                try:
                    reading = ShenzhenReader().read(image)
                except Unreadable as error:
                    print(f"  {shot.name} at {scale:.2f}: {error}")
                    outcomes["refused"] += 1
                    continue
                outcomes["right" if str(reading.position) == shot.board else "wrong"] += 1
                scores += scores_in(reading)
        print(
            f"{f'JPEG {quality}' if quality else 'lossless':8}"
            f"{outcomes['right']:7}{outcomes['refused']:9}{outcomes['wrong']:7}"
            f"{min(scores):13.2f}"
        )


def milliseconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def measure_speed(shots):
    times = {"locate": [], "first read_at": [], "repeated read_at": []}
    for shot in shots:
        if shot.image.shape[:2] == (1440, 2560):
            placement = ShenzhenReader().read(shot.image).placement
            reader = ShenzhenReader()
            times["locate"].append(milliseconds(lambda i, r=reader: [*r.locate(i)], shot.image))
            times["first read_at"].append(
                milliseconds(reader.read_at, shot.image.copy(), placement)
            )
            times["repeated read_at"].append(
                milliseconds(reader.read_at, shot.image.copy(), placement)
            )
    for name, taken in times.items():
        print(f"{name}: {statistics.median(taken):.1f} ms of one core at 2560 x 1440")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    measure_speed(real_shots(SHARED).values())
    measure_accuracy(real_shots(SHARED).values())
