"""A run's folder: `journal.jsonl`, and a PNG for each surprise."""

import contextlib
import json
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.engine.events import Event
from bot.files import home, images
from solver.errors import BadInput
from templates.matching import Pixels

VERSION = 1
NAME = "journal.jsonl"
FRAME_BYTES_A_RUN = 50_000_000
DETAIL_BYTES_A_RUN = 20_000_000
"""Past this, a journal keeps only the events that the count of wins depends on."""
ESSENTIAL = {"start", "game", "win", "loss", "abandoned", "end"}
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
            _prune(keep=folder)
            frames = list(folder.glob("*.png"))
            self._frames, self._frame_bytes = len(frames), _size(frames)

    @classmethod
    def new(cls, game: str, warn: Callable[[str], None]) -> "Journal":
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{game}"
        folder, count = home.runs() / name, 1
        while folder.exists():
            count += 1
            folder = home.runs() / f"{name}-{count}"
        return cls(folder, warn)

    def write(self, event: Event, frame: Pixels | None) -> None:
        """Record an event. Where its frame is saved, the event gains that file's name."""
        has_room = self._frame_bytes < FRAME_BYTES_A_RUN or event["event"] == "end"
        if frame is not None and has_room:
            with self._guarded():
                event["frame"] = self._save(frame, event.get("kind", "last"))
        # Opened for each line, so that a kill loses nothing that was written.
        with self._guarded(), (self.folder / NAME).open("a+b") as file:
            if (size := file.tell()) > DETAIL_BYTES_A_RUN and event["event"] not in ESSENTIAL:
                return
            file.seek(max(size - 1, 0))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + json.dumps(event).encode() + b"\n")

    def _save(self, frame: Pixels, kind: str) -> str:
        self._frames += 1
        path = self.folder / f"{self._frames:04}-{kind}.png"
        try:
            self._frame_bytes += path.write_bytes(images.png(frame))
        except OSError:
            path.unlink(missing_ok=True)
            raise
        return path.name

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.intact:
                self._warn(
                    f"cannot write to {self.folder}: {error.strerror}. Play goes on, but --resume "
                    "and the report will miss this; free some space, or set CHARLATAN_HOME."
                )
            self.intact = False


def events(folder: Path) -> Iterator[Event]:
    """A run's events, less any line that a kill or a full disk cut short."""
    try:
        with (folder / NAME).open("rb") as file:
            for line in file:
                if event := _parse(line):
                    if event.get("version", VERSION) > VERSION:
                        raise BadInput(f"{folder} was written by a newer Charlatan; upgrade")
                    yield event
    except OSError as error:
        raise BadInput(f"cannot open {folder / NAME}: {error.strerror}") from None


def _parse(line: bytes) -> Event | None:
    try:
        event = json.loads(line)
    except ValueError:
        return None
    whole = isinstance(event, dict) and isinstance(event.get("event"), str)
    numbers = ("version", "time", "goal", "wins", "moves", "seconds")
    return (
        event if whole and all(isinstance(event.get(n, 0), int | float) for n in numbers) else None
    )


def all_runs() -> list[Path]:
    """Oldest first, by when each was last written to."""
    journals = sorted(home.runs().glob(f"*/{NAME}"), key=lambda path: (path.stat().st_mtime, path))
    return [journal.parent for journal in journals]


def resumable(game: str) -> Path | None:
    """The latest run in which this game was really played: no demo, and no false start."""
    for folder in reversed(all_runs()):
        history = events(folder)
        start = next(history, {})
        real = start.get("game") == game and not start.get("practice")
        if real and any(event["event"] == "game" for event in history):
            return folder
    return None


def _prune(keep: Path) -> None:
    """Make room under the cap: old frames go first, and old journals only if that is not enough."""
    older = [folder for folder in all_runs() if folder != keep]
    excess = _size([file for folder in older for file in folder.iterdir()]) - BYTES_OF_ALL_RUNS
    for frame in (frame for folder in older for frame in folder.glob("*.png")):
        if excess > 0:
            excess -= _size([frame])
            frame.unlink()
    for folder in older:
        if excess > 0:
            excess -= _size(list(folder.iterdir()))
            shutil.rmtree(folder)


def _size(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files)
