"""Time wins on the stand-ins under each of their habits, beside the floor for that habit.

    python -m benchmarks.habits [WINS] [PART OF A ROW'S NAME...]

Each row gets its own 2560 x 1440 Xvfb and an empty home. Its first game, in which the bot learns,
is left out of the times. A floor is the animations that must be sat out, and four frames a move.
"""

import os
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from tests.conftest import SHARED
from tests.live.desk import Desk

PLACES = {"molek": "--scale 2 --at 320,180", "shenzhen": "--at 290,106", "exapunks": "--at 290,84"}
ROWS = [
    "molek",
    "molek --lose-clicks 0.05 --fps 20",
    "molek --held stays --lose-clicks 0.05",
    "molek --held centred",
    "molek --refused kept --lose-clicks 0.05",
    "molek --hover lift",
    "molek --hover outline",
    "molek --no-pointer",
    "molek --lag 3",
    "molek --busy --glide 0.25 --collapse 1.5",
    "molek --celebrate 4",
    "shenzhen",
    "shenzhen --automatic shy",
    "shenzhen --automatic eager",
    "shenzhen --busy",
    "shenzhen --linger 2 --fly 0.4",
    "shenzhen --lose-input 0.05 --fps 20",
    "exapunks",
    "exapunks --lose-input 0.05",
    "exapunks --busy",
    "exapunks --scale 0.75",
    "exapunks --scale 1.33",
]
FEWEST_MOLEK_MOVES = 34.19
EXAPUNKS_BANNER = 0.65
SHENZHEN_GLIDE, SHENZHEN_FALL = 0.12, 2.2
SHENZHEN_FLIGHTS = 28 + 3
"""Every number and the flower, and each kind of dragon."""


def floor(row, moves, carried_up):
    """Seconds a win. `moves` and `carried_up` are means, as the bot played."""
    game, *words = row.split()
    flags = dict(pairwise([*words, ""]))

    def number(name, default):
        return float(flags.get(f"--{name}", default))

    busy, frame = "--busy" in flags, 1 / number("fps", 60)
    # A lost press costs its move again.
    tries = 1 + 2 * number("lose-clicks", 0) + number("lose-input", 0)
    if game == "shenzhen":
        flights = (SHENZHEN_FLIGHTS - carried_up) * number("fly", 0.25)
        move = 4 * frame * tries + busy * SHENZHEN_GLIDE
        return number("deal", 4) + moves * move + flights + busy * SHENZHEN_FALL
    if game == "exapunks":
        return number("deal", 4) + moves * 4 * frame * tries + busy * EXAPUNKS_BANNER
    glides = busy or flags.get("--held") == "stays"
    move = (4 + number("lag", 0)) * frame * tries + glides * number("glide", 0.1)
    ending = number("collapse", 0.5) * (4 if busy else 1) + number("celebrate", 0)
    return number("deal", 4) + FEWEST_MOLEK_MOVES * move + ending


def cpu_seconds(program):
    fields = Path(f"/proc/{program.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(row, wins):
    game, *flags = f"{row} {PLACES[row.split()[0]]}".split()
    with tempfile.TemporaryDirectory() as home, Desk() as desk:
        desk.open(2560, 1440).env["CHARLATAN_HOME"] = home
        del desk.env["SDL_FRAMEBUFFER_ACCELERATION"]  # as a user would start it, though slower
        table = desk.start(sys.executable, "-B", SHARED / game / "table.py", *flags)
        table.wait_for("ready")
        bot = desk.charlatan("play", game, "--wins", wins + 1)
        learnt_at, cpu = bot.wait_for("win")["time"], -cpu_seconds(bot)
        bot.wait_for("win", wins)
        cpu += cpu_seconds(bot)
        bot.finish()

    def later(program, kind):
        return [event for event in program.all(kind) if event["time"] > learnt_at]

    counted, moves = table.all("win"), later(bot, "move")
    seconds = (counted[-1]["time"] - counted[0]["time"]) / wins
    least = floor(row, len(moves) / wins, sum("to its" in move["move"] for move in moves) / wins)
    lost = later(table, "click-lost") + later(table, "input-lost")
    by_chance = sum(event.get("reason", "chance") == "chance" for event in lost)
    incidents = len(later(bot, "incident"))
    return (
        f"| `{row}` | {len(counted)} | {seconds:.1f} | {least:.1f} | {seconds / least:.2f} "
        f"| {cpu / wins:.1f} | {len(bot.all('incident')) - incidents}, {incidents} | {by_chance} |"
    )


def main(wins="10", *parts):
    os.environ.setdefault("XAUTHORITY", os.devnull)  # Xlib insists on a file
    print(
        "| Stand-in | Won, by its count | Seconds a win | Floor | Ratio | CPU seconds a win "
        f"| Incidents: first game, later | Presses it lost later |\n{'|---' * 8}|"
    )
    for row in ROWS:
        if not parts or any(part in f"{row}." for part in parts):
            print(measure(row, int(wins)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
