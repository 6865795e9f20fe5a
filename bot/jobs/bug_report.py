"""One file with what a bug report needs. Unless the user agrees, it shows only the game."""

import platform
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import platformdirs

from bot.engine import clip
from bot.files import home, images, pages
from bot.games import profiles
from bot.jobs import doctor
from bot.runs import history, recording
from calibration import documents, store
from solver.errors import BadInput
from templates.pixels import Pixels

MOST_FRAMES = 6
WHOLE_BYTES, MOST_WHOLE = 10_000_000, 400
"""The latest pictures go in whole, for anybody to open. Earlier ones stay packed, as recorded."""


def usual_path() -> Path:
    """In the user's Downloads, or else in our own folder."""
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else home.home()
    return folder / f"charlatan-bug-{time.strftime('%Y%m%d-%H%M%S')}.zip"


def save(
    path: Path,
    run: Path | None,
    reason: str = "",
    error: BaseException | None = None,
    screen: Pixels | None = None,
) -> Path:
    """Raises `CouldNot`. `screen` is a picture that the user has seen and has agreed to include."""
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as bundle:
        bundle.writestr("about.txt", "\n".join(_about(reason, error)).encode(errors="replace"))
        if screen is not None:
            bundle.writestr("screen.png", images.png(screen))
        for name, data in _files(run) if run else ():
            bundle.writestr(name, data, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED)
    pages.write(path, content.getvalue())
    return path


def _about(reason: str, error: BaseException | None) -> Iterator[str]:
    yield f"Charlatan {version('charlatan-bot')}, Python {platform.python_version()}"
    yield platform.platform()
    yield f"\n{reason}\n"
    yield "To see every picture: charlatan report THIS.zip --open"
    yield "To read them again: charlatan replay THIS.zip\n"
    yield "The desktop, when this was saved:"
    try:
        for finding in doctor.examine(move_pointer=False):
            yield f"{finding.health} {finding.check}: {finding.detail}"
    except Exception as failure:  # the bug that is being reported may well strike here too
        yield f"The doctor's check failed: {failure!r}"
    if error:
        yield "\n" + "".join(traceback.format_exception(error))


def _files(folder: Path) -> Iterator[tuple[str, bytes]]:
    with suppress(BadInput, FileNotFoundError):
        yield home.JOURNAL, (folder / home.JOURNAL).read_bytes()
        run = history.load(folder)
        frames = {Path(event.frame or "").name: image for event, image in _latest_frames(run)}
        yield from ((name, images.png(image)) for name, image in frames.items())
        yield from _clips(folder)
        for number, skin in enumerate(run.editions(lambda warning: None), 1):
            is_stored = skin.file and profiles.is_ours(skin.file) and skin.file.name.isascii()
            name = skin.file.name if skin.file and is_stored else f"{skin.game}.{number}.json"
            yield name.replace(" ", "-"), store.encode(store.to_send(skin))


def _latest_frames(run: history.History) -> deque[tuple[history.Pictured, Pixels]]:
    return deque(
        ((event, image) for event, image in run.frames() if image is not None), MOST_FRAMES
    )


def _clips(run: Path) -> Iterator[tuple[str, bytes]]:
    size = count = 0
    for folder, each in reversed(recording.clips(run, lambda warning: None).items()):
        with suppress(ValueError):  # a damaged one is left out
            files = {name: each.read(name) for name in each.files}
            for picture, image in (
                each.backwards() if size < WHOLE_BYTES and count < MOST_WHOLE else ()
            ):
                files[picture.file], picture.parts = clip.packed(image), []
                size, count = size + len(files[picture.file]), count + 1
                if size >= WHOLE_BYTES or count >= MOST_WHOLE:
                    break
            files[recording.INDEX] = documents.encode(each.index)
            yield from ((f"{folder.name}/{name}", files[name]) for name in sorted(files))
