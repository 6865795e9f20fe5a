"""Measure the MOLEK-SYNTEZ reader on random positions drawn by the stand-in table.

    python -m benchmarks.molek_reading [--count 500] [--seed 1] [KIND ...]

Needs the test material in ../shared. Exits with 1 if any reading is wrong or over 1% are refused.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter

import cv2
import numpy as np

from bot.games.molek import ORIGINAL, MolekReader
from bot.vision.reading import Unreadable
from calibration.table import DEEPEST_COLUMN, Layout
from solver.molek import RANKS
from templates.geometry import Placement
from tests.games.stand_ins import draw

LAYOUT = Layout(ORIGINAL.places)
FILTERS = (
    cv2.INTER_NEAREST_EXACT,
    cv2.INTER_NEAREST,
    cv2.INTER_LINEAR,
    cv2.INTER_CUBIC,
    cv2.INTER_AREA,
)


def random_board(rng):
    """Any stage of a game: deep, empty and collapsed columns, runs, and cheated cards."""
    collapsed = rng.choice((0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4))
    columns = [""] * (LAYOUT.columns - collapsed)
    weights = [rng.random() ** 2 + 0.01 for _ in columns]
    cards = list(RANKS[::-1] * (4 - collapsed))
    if rng.random() < 0.7:
        rng.shuffle(cards)
    for card in cards:
        room = [w * (len(c) < DEEPEST_COLUMN - 1) for w, c in zip(weights, columns, strict=True)]
        columns[rng.choices(range(len(columns)), room)[0]] += card
    for _ in range(rng.randrange(4) if cards else 0):
        source, target = rng.sample(range(len(columns)), 2)
        both = columns[source], columns[target]
        if all(column[-1:].isalnum() for column in both):
            card, base = both[0][-1], both[1][-1]
            columns[source] = both[0][:-1]
            columns[target] += card + "!" * (RANKS.index(base) != RANKS.index(card) + 1)
    if RANKS[::-1] in columns:
        return random_board(rng)
    columns += "#" * collapsed
    rng.shuffle(columns)
    return " ".join(column or "-" for column in columns)


def random_scale(rng):
    return rng.choice((rng.randint(1, 4), rng.uniform(1, 2), rng.uniform(1, 4)))


def plain(board, scale, rng):
    return draw(board, scale, rng.choice(("glitch", "plain")))


def rescaled(board, scale, rng):
    size = round(960 * scale), round(540 * scale)
    return cv2.resize(plain(board, 1, rng), size, interpolation=rng.choice(FILTERS))


def compress(image, quality):
    _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.imdecode(data, cv2.IMREAD_COLOR)


def jpeg(board, scale, rng):
    return compress(plain(board, scale, rng), rng.randint(60, 95))


def crop(board, scale, rng):
    """Without the buttons, and often cut through the last row of cards."""
    depth = max(len(column.rstrip("!")) for column in board.split())
    first, last = LAYOUT.card(0, 0), LAYOUT.card(LAYOUT.columns - 1, depth - 1)
    left, top, right = (rng.choice((0, 2, rng.uniform(0, 100))) for _ in range(3))
    below = rng.uniform(16, 130) if depth > 1 else 130
    edges = first.left - left, first.top - top, last.right + right, last.top + below
    left, top, right, bottom = (round(edge * scale) for edge in edges)
    return plain(board, scale, rng)[top:bottom, left:right].copy()


def clutter(width, height, rng):
    """Windows, text, photographs and rows of outlined boxes."""
    noise = np.random.default_rng(rng.getrandbits(32))
    image = cv2.resize(noise.integers(0, 256, (9, 16, 3), np.uint8), (width, height))
    for _ in range(width * height // 150_000):
        x, y = rng.randrange(width), rng.randrange(height)
        window = image[y : y + rng.randint(100, 700), x : x + rng.randint(200, 900)]
        window[:] = paper = rng.choice((0, 30, 240, 255))
        ink, size = (255 - paper,) * 3, rng.randint(30, 160)
        style = rng.choice(("text", "boxes", "photograph"))
        if style == "photograph":
            window[:] = noise.integers(0, 256, window.shape, np.uint8)
        for top in range(10, len(window), 22 if style == "text" else size + 10):
            if style == "text":
                cv2.putText(window, "TKDV 109876 the quick brown fox " * 3, (5, top), 0, 0.5, ink)
            for left in range(10, window.shape[1] if style == "boxes" else 0, size + 12):
                cv2.rectangle(window, (left, top), (left + size, top + size), ink)
    return image


def desktop(board, scale, rng):
    game = plain(board, scale, rng)
    height, width = game.shape[:2]
    image = clutter(max(2560, width + 200), max(1440, height + 100), rng)
    x, y = rng.randint(0, image.shape[1] - width), rng.randint(0, len(image) - height)
    image[y : y + height, x : x + width] = game
    return image


KINDS = {kind.__name__: kind for kind in (plain, rescaled, jpeg, crop, desktop)}


def at_scale(scale):
    return Placement(0, 0, scale, scale)


def measure(kind, count, seed, log=lambda line: None):
    """The tally of right, refused and wrong readings, and each one's CPU seconds."""
    rng, tally, seconds = random.Random(f"{kind} {seed}"), Counter(), []
    for number in range(count):
        board, scale = random_board(rng), random_scale(rng)
        image = KINDS[kind](board, scale, rng)
        started = time.process_time()
        try:
            seen = str(MolekReader().read(image).position)
            verdict = "right" if seen == board else "wrong"
        except Unreadable as refusal:
            seen, verdict = refusal, "refused"
        seconds.append(time.process_time() - started)
        tally[verdict] += 1
        if verdict != "right":
            log(f"  {kind} {number} at scale {scale:.3f}, {board}: {verdict}: {seen}")
    return tally, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.kinds) - set(KINDS):
        parser.error(f"no such kind: {', '.join(unknown)}")
    cv2.setNumThreads(1)
    missed = False
    for kind in args.kinds or KINDS:
        tally, seconds = measure(kind, args.count, args.seed, print)
        print(
            f"{kind}: {tally['right']} right, {tally['refused']} refused, {tally['wrong']} wrong; "
            f"median {statistics.median(seconds) * 1000:.0f} ms of CPU"
        )
        missed |= tally["wrong"] > 0 or tally["refused"] > args.count / 100
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
