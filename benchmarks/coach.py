"""How soon a hint follows a move, and what the coach costs at rest: python -m benchmarks.coach

A hand follows the hints through a whole game on each stand-in, on a 2560 x 1440 Xvfb. A delay runs
from letting go of the cards to the hint, so it includes their glide. Moves after which the game
moves by itself are left out. For Wordle it runs from the end of the row's flips.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.habits import PLACES, cpu_seconds
from tests.live.by_hand import STROKE_SECONDS, Hand
from tests.live.desk import Desk

IDLE_SECONDS = 10
FLIPS_SECONDS = 1.7
WORDLE_ROUNDS = 3


def idle_share(coach):
    """Of one core, by the kernel's count."""
    time.sleep(3)
    before = cpu_seconds(coach)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(coach) - before) / IDLE_SECONDS


def cards(desk, game):
    desk.table(*PLACES[game].split(), game=game)
    coach, hand = desk.charlatan("coach", game), Hand(desk, drags=game != "molek")
    hint, delays = coach.wait_for("hint"), []
    idle = idle_share(coach)
    hand.click((340, 700))  # which gives the window the focus
    while hint["move"]:
        let_go, old = hand.carry(hint["take"], hint.get("put")), hint
        hint = coach.wait_for("hint")
        if "then" not in old and old["board"].count("#") == hint["board"].count("#"):
            delays.append(hint["time"] - let_go)
    return coach, delays, idle


def wordle(desk, folder):
    desk.page(Path(folder, "browser"))
    coach, hand = desk.charlatan("coach", "wordle"), Hand(desk)
    hint, delays = coach.wait_for("hint"), []
    idle = idle_share(coach)
    hand.click((200, 500))
    for _ in range(WORDLE_ROUNDS):
        while hint["guess"]:
            hand.guess(hint["guess"])
            flipped = time.time() - STROKE_SECONDS / 2 + FLIPS_SECONDS
            hint = coach.wait_for("hint")
            delays += [hint["time"] - flipped] * bool(hint["guess"])
        time.sleep(3)
        hand.guess("")
        hint = coach.wait_for("hint")
    return coach, delays, idle


if __name__ == "__main__":
    for game in (*PLACES, "wordle"):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Desk() as desk:
            os.environ |= {"CHARLATAN_HOME": folder, "XAUTHORITY": os.devnull}
            desk.open(2560, 1440)
            coach, delays, idle = cards(desk, game) if game in PLACES else wordle(desk, folder)
            desk.pop_up(0, 0, 2560, 1440)
            print(
                f"{game:9} {len(delays)} hints: median {statistics.median(delays):.2f} s, slowest "
                f"{max(delays):.2f} s; of a core, {idle:.1%} at rest and {idle_share(coach):.1%} "
                "with the game covered",
                flush=True,
            )
