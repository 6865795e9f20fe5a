"""One file with what a bug report needs. Unless the user agrees, it shows only the game."""

import platform
import time
import traceback
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import dropwhile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import platformdirs

from bot import doctor
from bot.engine.events import End, Found, Incident
from bot.errors import CouldNot
from bot.files import home, images
from bot.games import profiles
from bot.run import Result
from bot.runs import history, journal
from calibration import disk
from solver.errors import BadInput
from templates.pixels import Pixels

MOST_FRAMES = 6


def save(
    result: Result, error: BaseException | None, profile: str | None, screen: Pixels | None = None
) -> Path:
    """Write it to the user's Downloads, or else to our own folder. Raises `CouldNot`.

    `screen` is a picture that the user has seen and has agreed to include.
    """
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else home.home()
    path = folder / f"charlatan-bug-{time.strftime('%Y%m%d-%H%M%S')}.zip"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ZipFile(path, "w", ZIP_DEFLATED) as bundle:
            bundle.writestr("about.txt", "\n".join(_about(result, error)))
            if screen is not None:
                bundle.writestr("screen.png", images.png(screen))
            for file in _files(result.folder, profile) if result.folder else ():
                if file.is_file():
                    bundle.write(file, file.name)
    except OSError as failure:
        raise CouldNot(f"cannot write {path}: {failure.strerror}", disk.cure(failure)) from None
    return path


def side_by_side(screens: Sequence[Pixels]) -> Pixels:
    """Every monitor in one picture, so that the user can be shown all that would be sent."""
    height = max(map(len, screens))
    return np.hstack([np.pad(each, ((0, height - len(each)), (0, 0), (0, 0))) for each in screens])


def _about(result: Result, error: BaseException | None) -> Iterator[str]:
    yield f"Charlatan {version('charlatan-bot')}, Python {platform.python_version()}"
    yield platform.platform()
    yield f"\n{result.reason}\n"
    try:
        for finding in doctor.examine(move_pointer=False):
            yield f"{finding.health} {finding.check}: {finding.detail}"
    except Exception as failure:  # the bug that is being reported may well strike here too
        yield f"The doctor's check failed: {failure!r}"
    if error:
        yield "\n" + "".join(traceback.format_exception(error))


def _files(folder: Path, profile: str | None) -> Iterator[Path]:
    yield folder / journal.NAME
    try:
        run = history.load(folder)
        yield profiles.path_of(run.start.game, profile)
    except BadInput:
        return
    # A resumed run may have frames from a release that stored the whole screen.
    since_start = run.events[run.events.index(run.start) :] if run.start in run.events else ()
    of_the_game = dropwhile(lambda event: not isinstance(event, Found), since_start)
    frames = [e.frame for e in of_the_game if isinstance(e, Incident | End) and e.frame]
    yield from (folder / Path(frame).name for frame in frames[-MOST_FRAMES:])
