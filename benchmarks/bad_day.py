"""Seconds a win when presses are lost, over many seeds: python -m benchmarks.bad_day [SEEDS]

The stand-in runs frame by frame on the simulated clock, so any machine gives the same figures.
To measure another release, copy this file into its checkout.
"""

import os
import sys
import tempfile
from statistics import median

from tests.loop.stand_ins import stand_in

WINS = 3


def seconds_a_win(seed, game="molek", wins=WINS, **flags):
    """After the first game, in which the bot learns."""
    with tempfile.TemporaryDirectory() as os.environ["CHARLATAN_HOME"]:
        won = stand_in(game, seed=seed, **flags).play(wins + 1).all("win")
    return (won[-1]["at"] - won[0]["at"]) / wins


def main(seeds="20"):
    times = [seconds_a_win(seed, lose=0.05, fps=20) for seed in range(1, int(seeds) + 1)]
    print(*(f"{each:.1f}" for each in times))
    print(f"median {median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
