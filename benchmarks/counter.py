"""Measure the reading of WIN COUNT on the stand-ins: python -m benchmarks.counter"""

import random
from collections import Counter, defaultdict

import cv2

from bot.games import registry
from calibration.table import COUNTER
from templates.geometry import Box, Placement, crop
from tests.games.stand_ins import pixels
from tests.games.wordle_pictures import jpeg
from tests.loop.stand_ins import source
from tests.screenshots import DEALS

SCALES = {"molek": (1, 1.25, 1.5, 2, 2.5, 3), "shenzhen": (0.75, 0.9, 1, 1.25, 1.5, 2)}
FILTERS = (cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4)
SURROUNDINGS = 24
"""Board units round the counter that are kept. The rest of the table would only slow this down."""


def counter_picture(game, count, box):
    """The stand-in's counter at its own size, and where the board lies in that picture."""
    stand_in = source(game)
    if game == "molek":
        table, origin = stand_in.Table(DEALS[game], "glitch"), (0, 0)
        table.earlier_wins = count
        window = stand_in.paint(table.scene(1.0, None), 1.0)
    else:
        table, origin = stand_in.Table(DEALS[game], count, stand_in.Manner()), stand_in.VIEW[:2]
        window = stand_in.paint(table.scene(0.0), stand_in.VIEW.size)
    near = box.grown(SURROUNDINGS).moved(-origin[0], -origin[1])
    return crop(pixels(window), near), Placement(
        -near.left - origin[0], -near.top - origin[1], 1, 1
    )


def spoilt(picture, placement, box, scale, rng):
    """Each kind of picture at a scale: its name, the picture and the board's place."""
    method = cv2.INTER_NEAREST if scale in (2, 3) and rng.random() < 0.5 else rng.choice(FILTERS)
    clean = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)
    place = Placement(placement.x * scale, placement.y * scale, scale, scale)
    yield "clean", clean, place
    yield "JPEG", jpeg(clean, rng.randint(30, 90)), place
    small = rng.uniform(0.45, 0.9)
    shrunk = cv2.resize(picture, None, fx=small, fy=small, interpolation=method)
    yield "shrunk", shrunk, Placement(placement.x * small, placement.y * small, small, small)
    at, covered = place.box(box), clean.copy()
    x = at.centre.x + rng.uniform(-0.25, 0.3) * at.width
    y = at.top + rng.uniform(0, 1) * at.height
    covers = (Box(x, 0, 999, 999), Box(0, 0, x, 999), Box(x, y, 999, 999), Box(x, 0, 999, y))
    dark, anything = (rng.choices(range(most), k=3) for most in (70, 256))
    crop(covered, rng.choice(covers))[:] = rng.choice((dark, anything, (0, 0, 0), (54, 46, 44)))
    yield "covered", covered, place
    yield "covered, JPEG", jpeg(covered, rng.randint(60, 90)), place


def sweep(game, counts):
    """How many readings of each kind of picture were right, refused and wrong."""
    reader, tallies = registry.load(game).reader(None), defaultdict(Counter)
    box = reader.skin.places[COUNTER]
    for count in counts:
        rng, (picture, placement) = random.Random(count), counter_picture(game, count, box)
        for scale in SCALES[game]:
            for kind, image, place in spoilt(picture, placement, box, scale, rng):
                seen = reader.win_count(image, place)
                verdict = "refused" if seen is None else "right" if seen == count else "wrong"
                tallies[kind][verdict] += 1
    return tallies


if __name__ == "__main__":
    for name in SCALES:
        for kind, tally in sweep(name, range(121)).items():
            print(
                f"{name:9} {kind:14}", *(f"{tally[v]:4} {v}" for v in ("right", "refused", "wrong"))
            )
