"""Install Charlatan as a user would, and try every game from a folder far from the checkout.

    python scripts/check_install.py [REQUIREMENT...]

With no argument it builds the wheel and installs that. Give a git URL to try that instead.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from bot.games.registry import GAMES

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def try_game(charlatan: Path, game: str, folder: Path) -> None:
    home = folder / "home"
    env = {**os.environ, "CHARLATAN_HOME": str(home), "DISPLAY": ""}

    def last_line(*arguments: str) -> dict[str, object]:
        command = [charlatan, *arguments, "--json"]
        printed = subprocess.check_output(command, cwd=folder, env=env, timeout=300)
        line: dict[str, object] = json.loads(printed.splitlines()[-1])
        return line

    end = last_line("demo", game, "--wins", "1", "--seed", "1", "--off-screen")
    seen = last_line("read", str(home / f"demo-{game}.png"))
    last_line("solve", game, str(seen["board"]))
    solved = last_line("bench", game, "--count", "1")
    if (end["wins"], seen["game"]) != (1, game) or not (solved.get("moves") or solved["guesses"]):
        sys.exit(f"{game} does not work when installed: {end}, {seen}, {solved}")


def main(requirements: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "Zoë 的 games")
        venv.create(folder / "env", symlinks=os.name != "nt")
        programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        if not requirements:
            subprocess.check_call([*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT])
            requirements = [str(wheel) for wheel in Path(scratch).glob("*.whl")]
        subprocess.check_call(
            [*PIP, "--python", folder / "env", "install", "--no-compile", *requirements]
        )
        for game in GAMES:
            try_game(programs / "charlatan", game, folder)
    print(f"Installed, and demo, read and solve work for {', '.join(GAMES)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
