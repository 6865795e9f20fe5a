"""Calibrate on one deal in each of many made-up looks, then read other positions in that look.

    python -m benchmarks.calibration [--count 60] [--seed 1]

Needs the test material in ../shared. The looks are drawn in whichever of FONTS are installed.
"""

import argparse
import colorsys
import random
from collections import Counter
from pathlib import Path

import cv2

from benchmarks.molek_reading import random_board
from bot.games.molek import MolekReader
from bot.vision.reading import Unreadable
from calibration.hints import Hints
from calibration.skin import NEW_GAME, CalibrationFailed
from tests.games.stand_ins import draw, redrawn

FONTS = (
    *(f"DejaVu{face}.ttf" for face in ("Sans", "Sans-Bold", "Serif", "Serif-Bold")),
    *(f"DejaVuSansMono{weight}.ttf" for weight in ("", "-Bold")),
    *("OpenSans-Semibold.ttf", "Roboto-Medium.ttf", "Cabin-Bold.otf", "LiberationMono-Bold.ttf"),
    *("C059-Bold.otf", "URWGothic-Demi.otf", "P052-Roman.otf", "DejaVuSansCondensed-Bold.ttf"),
)
CAPTIONS = (["New Game", "Rules"], ["NEW GAME", "INSTRUCTIONS"], ["Deal again", "Help"])


def colour(rng, lightness):
    levels = colorsys.hls_to_rgb(rng.random(), rng.uniform(*lightness), rng.random() * 0.7)
    return "#" + bytes(round(255 * level) for level in levels).hex()


def random_look(rng):
    dark, light = (0.02, 0.2), (0.85, 0.99)
    paper, ink = (dark, light) if rng.random() < 0.3 else (light, dark)
    width, row = rng.randint(64, 130), rng.uniform(0.22, 0.34)
    height, row = round(width * rng.uniform(1.25, 1.6)), max(18, round(width * row))
    step = width + rng.randint(8, 40)
    left, top = rng.randint(20, 200), rng.randint(70, 140)
    canvas = [2 * left + 5 * step + width, top + 14 * row + height + 70]
    installed = [font for font in FONTS if any(Path("/usr/share/fonts").rglob(font))]
    return {
        "canvas": canvas,
        "first_card": [left, top],
        "card": [width, height],
        "pitch": [step, row],
        "new_game": [rng.randint(190, canvas[0] - 170), rng.choice((14, canvas[1] - 44)), 160, 32],
        "captions": rng.choice(CAPTIONS),
        "font": rng.choice(installed),
        "type_size": round(row * rng.uniform(0.68, 0.8)),
        "names": [*"6789", "10", *rng.choice(("VDKT", "JQKA"))],
        "table": colour(rng, rng.choice(((0.03, 0.4), (0.6, 0.85)))),
        "grain": rng.choice((0, 1500, 6000)),
        "paper": colour(rng, paper),
        "inks": [colour(rng, ink), "#c0202a" if ink is dark else "#ff8070"],
        "edge": colour(rng, rng.choice((ink, (0.4, 0.55)))),
        "edge_width": rng.choice((1, 1, 2, 3)),
        "corner": rng.choice((0, 4, 8, 11)),
        "cheated": rng.choice(([colour(rng, ink), colour(rng, paper)], ["#ffd24a", "#3a2200"])),
        "back": colour(rng, (0.12, 0.5)),
        "slot": colour(rng, (0.3, 0.7)),
    }


def measure(number, seed, positions=5, log=lambda line: None):
    """A tally for one look: its calibration, its button, and each later reading."""
    rng, tally = random.Random(f"{seed} {number}"), Counter()
    table = redrawn(random_look(rng))
    deal = table.shuffled(rng)
    try:
        skin = MolekReader().learn(draw(deal, table=table), Hints())
    except CalibrationFailed as failure:
        log(f"  look {number}: {failure}")
        return Counter(["not calibrated"])
    button = skin.places.get(NEW_GAME)
    pressed = button and table.NEW_GAME.collidepoint(skin.placement.point(button.centre))
    tally["button " + ("found" if pressed else "wrong" if button else "not found")] += 1
    for board in (deal, *(random_board(rng) for _ in range(positions - 1))):
        scale = rng.choice((1, 1, 2, rng.uniform(0.8, 1.8)))
        try:
            seen = str(MolekReader(skin).read(draw(board, scale, table=table)).position)
            verdict = "right" if seen == board else "wrong"
        except Unreadable as refusal:
            seen, verdict = refusal, "refused"
        tally[verdict] += 1
        if verdict != "right":
            log(f"  look {number} at scale {scale:.2f}, {board}: {verdict}: {seen}")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    tallies = (measure(number, args.seed, log=print) for number in range(args.count))
    print(dict(sum(tallies, Counter())))


if __name__ == "__main__":
    main()
