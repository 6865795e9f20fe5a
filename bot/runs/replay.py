"""Reads a recording's pictures with today's code, and chooses its moves again."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from bot.engine.clip import Choice, Clip, Picture
from bot.files import home, images
from bot.games import profiles, registry
from bot.games.game import DECIDING, Game, Options
from bot.games.playing import Player
from bot.runs import recording
from bot.vision.annotate import SURE_CONFIDENCE, annotated
from bot.vision.reading import Reader, Reading, Unreadable
from calibration import store
from solver.errors import BadInput
from templates.geometry import Placement
from templates.pixels import Pixels

MOST_SAVED = 100


@dataclass(frozen=True)
class Replayed:
    picture: str
    """Its place in the recording."""
    time: float
    game: str
    then: str | None
    now: str | None
    error_then: str | None = None
    error: str | None = None
    """Why it was refused, and why it is today."""
    seen_then: str = ""
    """If it was refused: each card or tile as it was seen, with the score of any doubtful one."""
    move_then: str | None = None
    move_now: str | None = None
    file: str | None = None
    """Where it has been saved, whole."""

    @property
    def differs(self) -> bool:
        return self.then != self.now or self.move_then != self.move_now


Outcome = tuple[Replayed, Pixels, Reading[Any] | Unreadable]
Keep = Callable[[Replayed, Pixels, Reading[Any] | Unreadable], Replayed]


def replay(run: Path, warn: Callable[[str], None], keep: Keep) -> list[Replayed]:
    """In the order of time. `keep` is shown each picture, the latest first, and may save it."""
    lines: list[Replayed] = []
    for folder, clip in reversed(recording.clips(run, warn).items()):
        lines += (keep(*each) for each in _as_far_as_whole(folder, clip, warn))
    return lines[::-1]


def _as_far_as_whole(folder: Path, clip: Clip, warn: Callable[[str], None]) -> Iterator[Outcome]:
    try:
        yield from _Replay(folder, clip).backwards()
    except (ValueError, BadInput, store.BadProfile, cv2.error) as error:
        warn(f"{folder.name} is damaged, so its earlier pictures are left out: {error}")


class Saver:
    """Writes pictures whole, for `calibrate` and `read`.

    With no folder, only the latest that are refused or differ, into the cache.
    """

    def __init__(self, folder: Path | None) -> None:
        self._saves_all, self._folder = bool(folder), folder or home.cache() / "replay"
        self._left = MOST_SAVED
        if not folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def keep(self, line: Replayed, image: Pixels, result: Reading[Any] | Unreadable) -> Replayed:
        if not (self._saves_all or (self._left and (line.differs or line.now is None))):
            return line
        self._left -= 1
        images.save(image, path := self._folder / line.picture.replace("/", "-"))
        if self._saves_all:
            images.save(annotated(image, result), path.with_suffix(".annotated.png"))
        return replace(line, file=str(path))


class _Replay:
    def __init__(self, folder: Path, clip: Clip) -> None:
        self._folder, self._clip, given = folder, clip, clip.index.options or {}
        options = Options.of(**{name: given[name] for name in DECIDING if name in given})
        self._game: Game[Any] = registry.load(clip.index.game, options)
        self._readers: dict[str | None, Reader[Any]] = {}
        self._players: dict[Reader[Any], Player[Any]] = {}

    def backwards(self) -> Iterator[Outcome]:
        choices = self._choices() if self._clip.index.options is not None else {}
        for picture, image in self._clip.backwards():
            reader = self._reader(picture)
            result: Reading[Any] | Unreadable
            try:
                placement = picture.placement and Placement(*picture.placement)
                result = reader.read_at(image, placement) if placement else reader.read(image)
            except Unreadable as refusal:
                result = refusal
            name = f"{self._folder.name}/{picture.file}"
            line = Replayed(
                name, picture.time, self._game.name, picture.board, None, picture.problem or None
            )
            seen = (
                f"{n}({score:.0%})" if score < SURE_CONFIDENCE else n
                for n, score, _ in picture.marks
            )
            line = replace(line, seen_then=" ".join(seen).strip())
            if isinstance(result, Unreadable):
                line = replace(line, error=str(result))
            else:
                line = replace(line, now=str(result.position))
                if choice := choices.get(picture.file):
                    move = self._move(reader, result.position, choice)
                    line = replace(line, move_then=choice.words, move_now=move)
            yield line, image, result

    def _reader(self, picture: Picture) -> Reader[Any]:
        if (name := picture.profile) not in self._readers:
            skin = profiles.load(self._game.name, self._folder / name) if name else None
            self._readers[name] = self._game.reader(skin)
        return self._readers[name].knowing(picture.context)

    def _choices(self) -> dict[str, Choice]:
        """The move that was chosen from what each picture shows."""
        choices: dict[str, Choice] = {}
        last = None
        for entry in self._clip.index.entries:
            if isinstance(entry, Picture) and entry.board is not None:
                last = entry
            elif isinstance(entry, Choice) and last and last.board == entry.board:
                choices |= {last.file: entry} if entry.basis is not None else {}
        return choices

    def _move(self, reader: Reader[Any], position: Any, choice: Choice) -> str | None:
        if reader not in self._players:
            self._players[reader] = self._game.player(reader)
        return self._players[reader].move_at(position, choice.basis or "")
