"""Writes a run's folder: `journal.jsonl`, a PNG for each surprise, and the clips before them."""

import contextlib
import errno
import json
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from bot.engine.clip import Clip
from bot.engine.events import Counter, End, Event, Game, GameOver, Incident, Start
from bot.files import home, images
from bot.runs import recording
from calibration import disk
from templates.pixels import Pixels

NAME = home.JOURNAL
FRAME_BYTES_A_RUN = 25_000_000
CLIP_BYTES_A_RUN, CLIP_BYTES_ASKED_FOR = 25_000_000, 250_000_000
"""Past these, without and with `--record`, the oldest clips make room."""
SPARE_BYTES = 20_000_000
"""No picture is written into the last of a disk, which the journal and the game need."""
DETAIL_BYTES_A_RUN = 20_000_000
"""Past this, a journal keeps only the events that the count of wins depends on."""
ESSENTIAL = (Start, Counter, Game, GameOver, End)
BYTES_OF_ALL_RUNS = 300_000_000
BLOCK_BYTES = 4096


class Journal:
    """Appends to a run. A disk that fails costs the record, never the game."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self._warn = warn
        self.intact = True
        self._frames = self._frame_bytes = 0
        self._clips: dict[Path, int] = {}
        """The size of each, oldest first."""
        self._told: set[str] = set()
        with self._guarded():
            folder.mkdir(parents=True, exist_ok=True)
            frames = list(folder.glob("*.png"))
            self._frames, self._frame_bytes = len(frames), _size(frames)
            self._clips = {each: _size([each]) for each in recording.folders(folder)}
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
        with self._only_a_picture():
            try:
                self._check_room(len(png := images.png(frame)))
                self._frame_bytes += path.write_bytes(png)
            except OSError:
                path.unlink(missing_ok=True)
                raise
            return path.name
        return None

    def keep_clip(self, clip: Clip, *, is_asked_for: bool) -> None:
        with self._only_a_picture():
            self._check_room(sum(len(clip.read(name)) for name in clip.files))
            folder = recording.write(self.folder, clip)
            self._clips[folder] = _size([folder])
        most = CLIP_BYTES_ASKED_FOR if is_asked_for else CLIP_BYTES_A_RUN
        while len(self._clips) > 1 and sum(self._clips.values()) > most:
            shutil.rmtree(oldest := next(iter(self._clips)), ignore_errors=True)
            del self._clips[oldest]
            if is_asked_for:
                self._tell_once(
                    f"the recording has reached {most // 10**6} MB, so its start is dropped."
                )

    def _check_room(self, size: int) -> None:
        if shutil.disk_usage(self.folder).free < size + SPARE_BYTES:
            raise OSError(errno.ENOSPC, "the disk is nearly full")

    @contextlib.contextmanager
    def _only_a_picture(self) -> Iterator[None]:
        """Its loss leaves the journal whole."""
        try:
            yield
        except OSError as error:
            if self.intact:
                self._tell_once(f"pictures are not kept: {error.strerror}; {disk.cure(error)}.")

    def _tell_once(self, warning: str) -> None:
        if warning not in self._told:
            self._told.add(warning)
            self._warn(warning)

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
    """Make room under the cap: old pictures go first, and old journals only after them."""
    older = [folder for folder in all_runs() if folder != keep]
    excess = _size(older) - BYTES_OF_ALL_RUNS
    pictures = (
        each
        for folder in older
        for each in (*recording.folders(folder), *folder.glob("*.png"), *folder.glob("report.html"))
    )
    for each in chain(pictures, older):
        if excess <= 0:
            return
        excess -= _size([each])
        with contextlib.suppress(OSError):  # on Windows, a viewer may have it open
            shutil.rmtree(each, ignore_errors=True) if each.is_dir() else each.unlink()


def _size(paths: Iterable[Path]) -> int:
    """With all that is in any folder. A small file still takes a block of the disk."""
    return sum(
        _size(path.iterdir()) if path.is_dir() else max(path.stat().st_size, BLOCK_BYTES)
        for path in paths
    )
