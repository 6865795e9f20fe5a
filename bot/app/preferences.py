"""The options that few need, and their file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from bot.files import home
from bot.games import registry
from bot.games.game import Game, Options
from solver.wordle import Repeats

FILE = "app.json"


class Preferences(msgspec.Struct, frozen=True):
    """Flags of `play`, under their names there. An empty one is a flag left out."""

    version: int = 1
    game: str = ""
    profile: str = ""
    pace: int = 0
    hard: bool = False
    naive_repeats: bool = False
    next: str = ""
    answers: str = ""
    guesses: str = ""

    def games(self, likely: str | None = None) -> list[str]:
        """The games to look for, the likely one first."""
        return [self.game] if self.game else sorted(registry.GAMES, key=lambda g: g != likely)

    def load_game(self, name: str, *, no_cheat: bool = False) -> Game[Any]:
        """The game, with those of the options that apply to it."""
        game = registry.load(name)
        chosen: dict[str, Any] = {
            "no_cheat": no_cheat,
            "hard": self.hard,
            "repeats": Repeats.NAIVE if self.naive_repeats else None,
            "next": None if game.has_cards else self.next or None,  # the app offers it for Wordle
            "answers": Path(self.answers) if self.answers else None,
            "guesses": Path(self.guesses) if self.guesses else None,
        }
        return registry.load(name, Options(**{k: v for k, v in chosen.items() if k in game.flags}))


def load() -> Preferences:
    """A missing or damaged file gives the defaults."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        stored = msgspec.json.decode((home.home() / FILE).read_bytes(), type=Preferences)
        if not stored.game or stored.game in registry.GAMES:
            return stored
    return Preferences()


def save(preferences: Preferences) -> None:
    """Where the folder cannot be written to, the doctor's check says so."""
    with suppress(OSError):
        home.home().mkdir(parents=True, exist_ok=True)
        (home.home() / FILE).write_bytes(msgspec.json.encode(preferences))
