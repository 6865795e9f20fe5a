"""Measure the Wordle reader: python -m benchmarks.wordle_reading [FONT_FOLDER...]

Fonts count as held out if they are installed and no template comes from their family.
"""

import json
import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from bot.vision.tiles.reader import WordleReader
from calibration.hints import Hints
from tests.conftest import SHARED
from tests.games import wordle_pictures as pictures
from tests.games.wordle_pictures import (
    ALPHABET,
    CONTRAST,
    DARK,
    LIGHT,
    draw,
    jpeg,
    rescaled,
    shifted,
)

HELD_OUT = (
    *("C059-Bold", "C059-Roman", "P052-Bold", "P052-Roman", "URWBookman-Demi"),
    *("URWGothic-Book", "URWGothic-Demi", "NimbusMonoPS-Bold", "NimbusSansNarrow-Bold"),
    *("Caladea-Bold", "Caladea-Regular", "Carlito-Bold", "Carlito-Regular"),
    *("Cantarell-Bold", "Cantarell-Regular", "CharisSIL-Bold", "CharisSIL-Regular"),
    *("Go-Bold", "Go-Regular", "Go-Mono-Bold", "JetBrainsMono-Bold", "JetBrainsMono-Regular"),
    *("Karla-Bold", "Karla-Regular", "Lato-Black", "Lato-Bold", "Lato-Regular"),
    *("Oxygen-Sans-Bold", "OxygenMono-Regular", "Quicksand-Bold"),
)
CHANGES = {
    "as saved": lambda shot: shot,
    "x0.5": lambda shot: rescaled(shot, 0.5),
    "x0.75": lambda shot: rescaled(shot, 0.75),
    "x1.33": lambda shot: rescaled(shot, 1.33),
    "x2": lambda shot: rescaled(shot, 2),
    "JPEG 75": lambda shot: jpeg(shot, 75),
    "JPEG 40": lambda shot: jpeg(shot, 40),
    "x0.75, JPEG 60": lambda shot: jpeg(rescaled(shot, 0.75), 60),
    "warmer": lambda shot: shifted(shot, (0.85, 0.95, 1)),
    "cooler": lambda shot: shifted(shot, offset=(12, 0, -12)),
    "greener": lambda shot: shifted(shot, offset=(-8, 8, -8)),
    "darker": lambda shot: shifted(shot, 0.9, gamma=1.2),
    "lighter": lambda shot: shifted(shot, gamma=0.8),
    **pictures.HARSH_TINTS,
}
LOOKS = {
    "plain": {},
    "shadow": {"shadow": 2},
    "outline": {"stroke": 1},
    "gradient": {"gradient": 0.3},
    "rounded": {"radius": 20},
}
DAMAGED_PICTURES = 1000
TINTED_PICTURES = 1200
VARIED_PICTURES = 200


def verdict(reader, picture, truth):
    seen = pictures.outcome(reader, picture)
    return "refused" if seen is None else "right" if seen == truth else "wrong"


def show(title, tallies):
    print(f"\n{title:34} right refused wrong")
    for name, tally in {**tallies, "all": sum(tallies.values(), Counter())}.items():
        print(f"  {name:32} {tally['right']:5} {tally['refused']:7} {tally['wrong']:5}")


def real_shots():
    folder, tallies = SHARED / "wordle" / "shots", defaultdict(Counter)
    for label in json.loads((folder / "labels.json").read_text()):
        if label["expect"] in ("right", "right after calibration"):
            shot, reader = cv2.imread(str(folder / label["file"])), WordleReader()
            if label["expect"] != "right":
                reader = WordleReader(reader.learn(shot, Hints(label["board"])))
            for name, change in CHANGES.items():
                tallies[name][verdict(reader, change(shot), (label["board"], label["typed"]))] += 1
    show("Real screenshots", tallies)


def held_out_fonts(folders):
    found = {path.stem: str(path) for top in folders for path in Path(top).rglob("*.?tf")}
    fonts = [None, pictures.PYGAME_FONT, *(found[name] for name in HELD_OUT if name in found)]
    reader, tallies = WordleReader(), defaultdict(Counter)
    for font in fonts:
        for style, size in ((LIGHT, 16), (CONTRAST, 32), (DARK, 44)):
            picture = draw(ALPHABET, "zqgoi", replace(style, font=font, font_size=size))
            for kind, saved in (("PNG", picture), ("JPEG 60", jpeg(picture, 60))):
                tallies[f"{size} px, {kind}"][verdict(reader, saved, (ALPHABET, "zqgoi"))] += 1
    show(f"A-Z boards, {len(fonts)} held-out fonts", tallies)


def damage():
    reader, tallies = WordleReader(), defaultdict(Counter)
    for seed in range(DAMAGED_PICTURES):
        rng = random.Random(seed)
        game, style = pictures.random_game(rng), rng.choice((LIGHT, DARK, CONTRAST))
        picture, mishap = pictures.damaged(draw(*game, style), style, rng)
        tallies[mishap][verdict(reader, picture, game)] += 1
    show("Damaged pictures", tallies)


def tints():
    reader, tallies = WordleReader(), defaultdict(Counter)
    for seed in range(TINTED_PICTURES):
        picture, board, tint = pictures.tinted_board(seed)
        tallies[tint][verdict(reader, picture, (board, ""))] += 1
    show("One row under a random tint", tallies)


def variety(folders):
    """Random sizes, styles and tints together."""
    found = [str(path) for top in folders for path in sorted(Path(top).rglob("*.?tf"))]
    fonts = [path for path in found if Path(path).stem in HELD_OUT and "Bold" in path]
    reader, tallies = WordleReader(), defaultdict(Counter)
    for seed in range(VARIED_PICTURES):
        rng = random.Random(seed)
        length, rows = rng.randint(4, 11), rng.randint(3, 9)
        look, tint = rng.choice(list(LOOKS)), rng.choice(list(pictures.TINTS))
        font = rng.choice([pictures.PYGAME_FONT, *fonts])
        style = replace(rng.choice((LIGHT, DARK, CONTRAST)), font=font, **LOOKS[look])
        game = pictures.random_game(rng, length, rows)
        picture = pictures.TINTS[tint](draw(*game, style, rows, length))
        tallies[look][verdict(reader, picture, game)] += 1
    show("Any size, style and tint", tallies)


def speed():
    def milliseconds(action):
        times = []
        for _ in range(15):
            start = time.process_time()
            action()
            times.append(1000 * (time.process_time() - start))
        return f"{statistics.median(times):.1f} ms"

    cv2.setNumThreads(1)
    picture, reader = draw(ALPHABET, "zqgoi"), WordleReader()
    place = reader.read(picture).placement
    print("\nProcessor time")
    print("  read_at, unchanged", milliseconds(lambda: reader.read_at(picture, place)))
    print("  read_at, new reader", milliseconds(lambda: WordleReader().read_at(picture, place)))
    for width, height in ((2560, 1440), (11520, 2160)):
        desktop = np.full((height, width, 3), 90, np.uint8)
        desktop[300 : 300 + picture.shape[0], 900 : 900 + picture.shape[1]] = picture
        first = milliseconds(lambda desktop=desktop: next(reader.locate(desktop)))
        every = milliseconds(lambda desktop=desktop: list(reader.locate(desktop)))
        print(f"  locate, {width}x{height}: {first}; every pass, as with no board: {every}")


if __name__ == "__main__":
    real_shots()
    held_out_fonts(folders := sys.argv[1:] or ["/usr/share/fonts"])
    variety(folders)
    damage()
    tints()
    speed()
