"""The options that few need, and their file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from bot.errors import Kind, Problem
from bot.files import home
from bot.games import registry
from bot.games.game import FLAGS, Game, Options
from bot.jobs.run import SLOWEST_PACE_MS
from calibration import disk, documents
from solver.wordle import Repeats

FILE = "app.json"
VERSION = 1

Text = Annotated[str, Meta(pattern=r"\A[^\0\ud800-\udc7f\udd00-\udfff]*\Z")]
"""What can be part of a file's name."""


class Preferences(msgspec.Struct, frozen=True):
    """Flags of `play`, under their names there. An empty one is a flag left out."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    game: str = ""
    profile: Text = ""
    pace: Annotated[int, Meta(ge=0, le=SLOWEST_PACE_MS)] = 0
    hard: bool = False
    naive_repeats: bool = False
    fold_accents: bool = False
    next: Text = ""
    answers: Text = ""
    guesses: Text = ""
    hide_move: bool = False
    """The coach's switch, which is no flag."""

    def __post_init__(self) -> None:
        if self.game and self.game not in registry.GAMES:
            raise ValueError(f"there is no game called {self.game!r}")

    def games(self, likely: str | None = None) -> list[str]:
        """The games to look for, the likely one first."""
        return [self.game] if self.game else sorted(registry.GAMES, key=lambda g: g != likely)

    def load_game(self, name: str, *, no_cheat: bool = False) -> Game[Any]:
        """The game, with those of the options that apply to it."""
        game = registry.load(name)
        chosen = msgspec.structs.asdict(self) | {
            "no_cheat": no_cheat,
            "repeats": Repeats.NAIVE if self.naive_repeats else None,
            "next": None if game.has_cards else self.next,  # the app offers it for Wordle
        }
        taken = {option: chosen.get(option) for option in FLAGS if game.takes(option)}
        return registry.load(name, Options.of(**taken))


def load(warn: Callable[[Problem], None] = lambda problem: None) -> Preferences:
    """A file that is missing, damaged or from a later release gives the defaults."""
    path = home.home() / FILE
    try:
        return documents.load(path, Preferences)
    except documents.Corrupt as fault:
        if documents.is_later(path, VERSION):
            cause = f"{path} was written by a newer Charlatan, so options are not read or saved"
            warn(Problem(Kind.FAILED, cause, "upgrade"))
        else:
            warn(Problem(Kind.FAILED, f"{path} is corrupt ({fault})", "set the Options again"))
    except OSError:
        pass  # there is none yet, or the doctor's check of the folder says why
    return Preferences()


def save(preferences: Preferences) -> Path | None:
    """Returns where a damaged file has been kept. A later release's is left alone.

    Where the folder cannot be written to, the doctor's check says so.
    """
    path, problems = home.home() / FILE, list[Problem]()
    with suppress(OSError):
        if not documents.is_later(path, VERSION):
            load(problems.append)
            old = disk.copy_to_keep(path) if problems else {}
            disk.write_whole({**old, path: documents.encode(preferences)})
            return next(iter(old), None)
    return None
