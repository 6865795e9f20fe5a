"""One file with what a bug report needs, and no picture of anything but the game."""

import platform
import time
import traceback
from collections.abc import Iterator
from importlib.metadata import version
from itertools import dropwhile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import platformdirs

from bot import doctor
from bot.engine.events import End, Found, Incident
from bot.errors import CouldNot
from bot.files import home
from bot.games import profiles
from bot.run import Result
from bot.runs import history, journal
from calibration import disk

MOST_FRAMES = 6


def save(result: Result, error: BaseException | None, profile: str | None) -> Path:
    """Write it to the user's Downloads, or else to our own folder. Raises `CouldNot`."""
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else home.home()
    path = folder / f"charlatan-bug-{time.strftime('%Y%m%d-%H%M%S')}.zip"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ZipFile(path, "w", ZIP_DEFLATED) as bundle:
            bundle.writestr("about.txt", "\n".join(_about(result, error)))
            for file in _files(result.folder, profile) if result.folder else ():
                if file.is_file():
                    bundle.write(file, file.name)
    except OSError as failure:
        raise CouldNot(f"cannot write {path}: {failure.strerror}", disk.cure(failure)) from None
    return path


def _about(result: Result, error: BaseException | None) -> Iterator[str]:
    yield f"Charlatan {version('charlatan-bot')}, Python {platform.python_version()}"
    yield platform.platform()
    yield f"\n{result.reason}\n"
    for finding in doctor.examine(move_pointer=False):
        yield f"{finding.health} {finding.check}: {finding.detail}"
    if error:
        yield "\n" + "".join(traceback.format_exception(error))


def _files(folder: Path, profile: str | None) -> Iterator[Path]:
    run = history.load(folder)
    yield folder / journal.NAME
    yield profiles.path_of(run.start.game, profile)
    # Until a run has found the game, its frames show a whole screen.
    since_start = run.events[run.events.index(run.start) :] if run.start in run.events else ()
    of_the_game = dropwhile(lambda event: not isinstance(event, Found), since_start)
    frames = [e.frame for e in of_the_game if isinstance(e, Incident | End) and e.frame]
    yield from (folder / Path(frame).name for frame in frames[-MOST_FRAMES:])
