"""Unpack the Windows download far from the checkout, and start both of its programs.

python scripts/windows/try_download.py dist/Charlatan-VERSION-windows.zip
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.desktop import child, real
from bot.games.registry import GAMES

OPEN_SECONDS, STAY_SECONDS = 60, 10
"""The app must open so soon, and stay so long, while it checks the desktop and seeks a game."""


def try_app(program: Path) -> None:
    def titles() -> list[str]:
        return [desktop.title(w) for w in desktop.windows() if desktop.program(w) == program.stem]

    with real.own_desktop() as desktop:
        app = subprocess.Popen([program], cwd=program.parent)
        try:
            deadline = time.monotonic() + OPEN_SECONDS
            while not titles() and app.poll() is None and time.monotonic() < deadline:
                time.sleep(0.5)
            time.sleep(STAY_SECONDS)
            # A failure shows as a message box, or as a page with another title.
            if (shown := titles()) != ["Charlatan"]:
                sys.exit(f"{program.name} did not reach its home page. Its windows: {shown}")
        finally:
            child.end(app)


def main(archive: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.unpack_archive(archive, folder := Path(scratch, "Zoë's games"))
        os.environ["CHARLATAN_HOME"] = str(folder / "home")
        command_line = folder / "Charlatan/charlatan-cli.exe"
        for game in GAMES:
            arguments = ["demo", game, "--wins", "1", "--seed", "1", "--off-screen"]
            subprocess.check_call([command_line, *arguments], cwd=folder)
        try_app(folder / "Charlatan/Charlatan.exe")
    print(f"The app opens, and the command line wins {', '.join(GAMES)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
