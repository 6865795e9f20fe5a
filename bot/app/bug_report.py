"""One file with what a bug report needs. Unless the user agrees, it shows only the game."""

import platform
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import platformdirs

from bot.errors import CouldNot
from bot.files import home, images
from bot.games import profiles
from bot.jobs import doctor
from bot.jobs.run import Result
from bot.runs import history, journal
from calibration import disk, store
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
            for name, content in _files(result.folder, profile) if result.folder else ():
                bundle.writestr(name, content)
    except OSError as failure:
        raise CouldNot(f"cannot write {path}: {failure.strerror}", disk.cure(failure)) from None
    return path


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


def _files(folder: Path, profile: str | None) -> Iterator[tuple[str, bytes]]:
    with suppress(BadInput, FileNotFoundError):
        yield journal.NAME, (folder / journal.NAME).read_bytes()
        run = history.load(folder)
        frames = (each for each in run.frames() if each[1] is not None)
        for event, frame in deque(frames, MOST_FRAMES):
            assert frame is not None
            yield Path(event.frame or "").name, images.png(frame)
        path = profiles.path_of(run.start.game, profile)
        with suppress(store.BadProfile):
            # The buttons that 0.3.0 stored may be pictures of any page in the player's browser.
            yield path.name, store.encode(replace(store.load(path), screenless_buttons=()))
