"""CPU seconds of `charlatan review wordle`: python -m benchmarks.review [GAMES [OPENERS]]

The player opens with one of so many familiar words, and then guesses any likely word that fits.
Single games are reviewed first, each by a command of its own, and then a file of GAMES.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from solver.wordle import Solver, marks

SINGLE_GAMES = 10
POOR_GAME = "qajaq xylyl fuzzy mamma eerie --answer stone"


def game(words, opener, rng):
    secret, guesses = rng.choice(words), [opener]
    while guesses[-1] != secret and len(guesses) < 6:
        row = marks(guesses[-1], secret)
        words = [word for word in words if marks(guesses[-1], word) == row]
        guesses.append(rng.choice(words))
    return " ".join([*guesses, f"answer={secret}"])


def cpu_seconds(*arguments):
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "bot", "review", "wordle", *arguments]
    subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True)
    return sum(os.times()[2:4]) - before


def main(count=1000, opener_count=20):
    rng, words = Random(1), Solver().answers
    openers = rng.sample(words[:2000], opener_count)
    games = [game(words, openers[number % opener_count], rng) for number in range(count)]
    singles = [cpu_seconds(each) for each in games[:SINGLE_GAMES]]
    print(f"one game: median {median(singles):.2f}, most {max(singles):.2f}")
    print(f"{POOR_GAME}: {cpu_seconds(*POOR_GAME.split()):.2f}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "games.txt")).write_text("\n".join(games))
        print(f"{count:,} games, {opener_count:,} openers: {cpu_seconds('--file', file):.0f}")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    main(*map(int, sys.argv[1:]))
