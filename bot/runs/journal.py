"""Writes a run's folder: `journal.jsonl`, and a PNG for each surprise."""

import contextlib
import json
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.engine.events import Counter, End, Event, Game, GameOver, Incident, Start
from bot.files import home, images
from calibration import disk
from templates.pixels import Pixels

NAME = "journal.jsonl"
FRAME_BYTES_A_RUN = 50_000_000
DETAIL_BYTES_A_RUN = 20_000_000
"""Past this, a journal keeps only the events that the count of wins depends on."""
ESSENTIAL = (Start, Counter, Game, GameOver, End)
BYTES_OF_ALL_RUNS = 300_000_000


class Journal:
    """Appends to a run. A disk that fails costs the record, never the game."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self._warn = warn
        self.intact = True
        self._frames = self._frame_bytes = 0
        with self._guarded():
            folder.mkdir(parents=True, exist_ok=True)
            frames = list(folder.glob("*.png"))
            self._frames, self._frame_bytes = len(frames), _size(frames)
        with contextlib.suppress(OSError):  # another run may be making room at the same time
            _prune(keep=folder)

    @classmethod
    def new(cls, game: str, warn: Callable[[str], None]) -> "Journal":
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{game}"
        folder, count = home.runs() / name, 1
        while folder.exists():
            count += 1
            folder = home.runs() / f"{name}-{count}"
        return cls(folder, warn)

    def write(self, event: Event) -> None:
        with self._guarded():
            self._persistently(lambda: self._append(event))

    def keep_frame(self, event: Incident | End, frame: Pixels) -> str | None:
        """Save an event's picture, room allowing, and return the file's name."""
        if isinstance(event, Incident) and self._frame_bytes >= FRAME_BYTES_A_RUN:
            return None
        self._frames += 1
        kind = event.kind if isinstance(event, Incident) else "last"
        path = self.folder / f"{self._frames:04}-{kind}.png"
        with self._guarded():
            try:
                self._frame_bytes += path.write_bytes(images.png(frame))
            except OSError:
                path.unlink(missing_ok=True)
                raise
            return path.name
        return None

    def _append(self, event: Event) -> None:
        # Opened for each line, so that a kill loses nothing that was written.
        with (self.folder / NAME).open("a+b") as file:
            if (size := file.tell()) > DETAIL_BYTES_A_RUN and not isinstance(event, ESSENTIAL):
                return
            file.seek(max(size - 1, 0))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + json.dumps(event.as_json()).encode() + b"\n")

    def _persistently(self, write: Callable[[], None]) -> None:
        """A file that stays shut must not cost a second at every move."""
        disk.patiently(write) if self.intact else write()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.intact:
                self._warn(
                    f"cannot write to {self.folder}: {error.strerror}. Play goes on, but --resume "
                    f"and the report will miss this; {disk.cure(error)}."
                )
            self.intact = False


def all_runs() -> list[Path]:
    """Oldest first, by when each was last written to."""
    journals = [path for path in home.runs().glob(f"*/{NAME}") if path.is_file()]
    return [path.parent for path in sorted(journals, key=lambda p: (p.stat().st_mtime, p))]


def _prune(keep: Path) -> None:
    """Make room under the cap: old frames go first, and old journals only if that is not enough."""
    older = [folder for folder in all_runs() if folder != keep]
    excess = _size([file for folder in older for file in folder.iterdir()]) - BYTES_OF_ALL_RUNS
    for frame in (frame for folder in older for frame in folder.glob("*.png")):
        if excess > 0:
            excess -= _size([frame])
            with contextlib.suppress(OSError):  # on Windows, a viewer may have it open
                frame.unlink()
    for folder in older:
        if excess > 0:
            excess -= _size(list(folder.iterdir()))
            shutil.rmtree(folder, ignore_errors=True)


def _size(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files)
