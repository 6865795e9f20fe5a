"""Reads earlier runs back from their journals, and picks the one to resume."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import msgspec

from bot.engine.events import (
    JOURNAL_VERSION,
    AnyEvent,
    End,
    Event,
    Found,
    Game,
    GameOver,
    Incident,
    Start,
    Trouble,
    Trying,
    Win,
)
from bot.engine.feed import Tally
from bot.errors import Exit
from bot.files import home, images
from bot.games import profiles, registry
from bot.runs import journal
from calibration import store
from calibration.skin import Skin
from solver.errors import BadInput
from templates.geometry import Box, has_blanked_part
from templates.pixels import Pixels

VERDICTS = {Exit.DONE: "Done", Exit.STOPPED: "Stopped"}
NO_END = "the journal has no end: the run is still going, or was killed"
Pictured = Incident | End
RUNS_CONSIDERED = 50
"""Each is read whole, so a year's journals would hold up the start."""


@dataclass(frozen=True)
class History:
    """One run, as far as its journal can be read."""

    folder: Path
    events: tuple[Event, ...]
    damaged_lines: tuple[int, ...]

    @cached_property
    def start(self) -> Start:
        """The latest start. Where none is left, the folder's name still tells the game."""
        starts = [event for event in self.events if isinstance(event, Start)]
        known = [start for start in starts if start.game in registry.GAMES]
        return known[-1] if known else Start(game=_game_of(self.folder))

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.events)

    @property
    def goal(self) -> int:
        return self.tally.goal or registry.load(self.start.game).usual_goal

    @property
    def finished(self) -> bool:
        return self.tally.wins >= self.goal

    @property
    def began(self) -> float:
        return self.events[0].time

    @property
    def wins(self) -> str:
        """As the strip counts them: by the game's own count, in a run that played to a total."""
        done, goal = self.tally.progress
        return "coached" if self.start.coach else f"{done} of {goal or self.goal}"

    @property
    def ending(self) -> tuple[str, str]:
        """In a word, and the reason."""
        if not isinstance(last := self.events[-1], End):
            return "Unfinished", NO_END
        return VERDICTS.get(last.status, "Failed"), last.reason

    def editions(self, warn: Callable[[str], None]) -> list[Skin]:
        """The profiles that it may have played with. A stranger's run names none of our files."""
        game = self.start.game
        if self.folder.resolve().parent != home.runs().resolve():
            paths = store.stored(self.folder, game)
            return [
                skin
                for each in paths
                for skin in profiles.editions(game, str(each.resolve()), warn)
            ]
        with suppress(BadInput, ValueError):  # the name is damaged
            return profiles.editions(game, self.start.profile, warn)
        return []

    def frames(self) -> Iterator[tuple[Pictured, Pixels | None]]:
        """Each event that may have a picture, with that picture if it shows only the game."""
        is_old, found = True, None
        for event in self.events:
            if isinstance(event, Start):
                is_old, found = event.version < 2, None
            elif isinstance(event, Found):
                found = event
            elif isinstance(event, Incident) or (isinstance(event, End) and event.frame):
                frame = _frame(self.folder, event.frame) if found else None
                if found and frame is not None and is_old and _may_show_more(frame, event, found):
                    frame = None
                yield event, frame

    @property
    def warning(self) -> str | None:
        if not (lines := self.damaged_lines):
            return None
        more = f" and {len(lines) - 1} more are" if len(lines) > 1 else " is"
        return (
            f"line {lines[0]}{more} damaged in {self.folder / journal.NAME}. "
            f"Going by the rest, with {self.tally.wins} intact wins."
        )


def load(folder: Path) -> History:
    """Raises `BadInput` for a journal that cannot be opened, or is from a later release."""
    try:
        lines = (folder / journal.NAME).read_bytes().splitlines()
    except OSError as error:
        raise BadInput(f"cannot open {folder / journal.NAME}: {error.strerror}") from None
    parsed = {number: _parse(line) for number, line in enumerate(lines, 1) if line.strip()}
    events = tuple(_with_winning_rows(event for event in parsed.values() if event))
    if any(isinstance(event, Start) and event.version > JOURNAL_VERSION for event in events):
        raise BadInput(f"{folder} was written by a newer Charlatan; upgrade")
    return History(folder, events, tuple(n for n, event in parsed.items() if event is None))


def resumable(game: str, *, no_cheat: bool = False) -> History | None:
    """The run that `--resume` goes on with; it may be a finished one.

    That is the latest, among those played with the same `no_cheat` if there are any. But a run
    that is over, or won nothing, does not hide an unfinished one with a higher goal.
    """
    runs = list(islice(_played(game), RUNS_CONSIDERED))
    runs = [run for run in runs if run.start.no_cheat == no_cheat] or runs
    highest = 0
    for run in runs:
        if not run.finished and run.goal > highest and run.tally.wins:
            return run
        highest = max(highest, run.goal)
    return next(iter(runs), None)


def unfinished(game: str, *, no_cheat: bool = False) -> History | None:
    """The run worth offering to resume, if there is one."""
    with suppress(BadInput):
        if (run := resumable(game, no_cheat=no_cheat)) and not run.finished:
            return run
    return None


def latest_first(warn: Callable[[str], None]) -> Iterator[History]:
    """Every run, but for those of which a full disk has left nothing."""
    for folder in reversed(journal.all_runs()):
        try:
            if (run := load(folder)).events and run.start.game:
                yield run
        except BadInput as error:
            warn(str(error))


def runs_of(game: str) -> Iterator[History]:
    """Latest first."""
    for folder in reversed(journal.all_runs()):
        if _game_of(folder) in (game, "") and (run := load(folder)).start.game == game:
            yield run


def _played(game: str) -> Iterator[History]:
    """The runs in which this game was really played: no demo, and no false start."""
    for run in runs_of(game):
        if not run.start.practice and any(isinstance(e, Game | GameOver) for e in run.events):
            yield run


def _with_winning_rows(events: Iterable[Event]) -> Iterator[Event]:
    """Where a dialog hid the winning word, releases up to 0.3.0 wrote it only as it was tried."""
    tried = None
    for event in events:
        if isinstance(event, Win) and tried and tried.guess and tried.board == event.board:
            board = f"{event.board} {tried.guess}={'G' * len(tried.guess)}".strip()
            yield msgspec.structs.replace(event, board=board)
        else:
            yield event
        if isinstance(event, Trying | GameOver):
            tried = event if isinstance(event, Trying) else None


def _frame(folder: Path, name: str | None) -> Pixels | None:
    with suppress(BadInput, ValueError):
        # Only the name, so that a journal cannot draw in a file from elsewhere.
        return images.load(folder / Path(name or "").name)
    return None


def _may_show_more(frame: Pixels, event: Incident | End, found: Found) -> bool:
    """Journals of version 1 do not say whether 0.3.0 wrote them, or a release that blanked nothing.

    Those releases kept the whole screen when the game was gone, and any window over the board.
    """
    _, _, width, height = Box(*found.board).grown(1)
    zoom = 2 if sys.platform == "darwin" else 1
    is_larger = frame.shape[1] > zoom * width or frame.shape[0] > zoom * height
    was_hidden = isinstance(event, End) or event.kind is Trouble.HIDDEN
    return is_larger or (was_hidden and not has_blanked_part(frame))


def _game_of(folder: Path) -> str:
    return next((part for part in folder.resolve().name.split("-") if part in registry.GAMES), "")


def _parse(line: bytes) -> Event | None:
    try:
        event: Event = msgspec.convert(json.loads(line), AnyEvent)
    except (ValueError, msgspec.ValidationError, RecursionError):
        return None
    if isinstance(event, Trying) and event.guess is None:
        # Release 0.2.0 wrote the word only in the move's description.
        return msgspec.structs.replace(event, guess=event.move.removeprefix("Guess ").lower())
    return event
