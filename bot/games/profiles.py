"""Gives each reader the user's profile, and stores what a run learns."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.files import home
from bot.games import registry
from bot.games.game import Game
from bot.games.playing import Player
from bot.vision.reading import Reader
from calibration import store
from calibration.skin import Skin
from solver.errors import BadInput


def path_of(game: str, name: str | None) -> Path:
    try:
        return store.path_of(home.profiles(), game, name or store.DEFAULT_NAME)
    except store.BadProfile as error:
        raise BadInput(str(error)) from None


def load(game: str, path: Path) -> Skin:
    """Raises `BadProfile` unless the file fits the schema and has all that this game needs."""
    skin = store.load(path)
    if skin.game != game:
        raise store.corrupt(path, f"it is not of {game}")
    if skin.places and (rules := registry.load(game)).has_cards:
        from bot.vision.cards.reader import CardReader
        from calibration.card_skins import fault_in

        reader = rules.reader(None)
        if isinstance(reader, CardReader) and (fault := fault_in(skin, reader.table)):
            raise store.corrupt(path, fault)
    return skin


def find(game: str, name: str | None, warn: Callable[[str], None]) -> Skin | None:
    """The named or default profile. A missing or damaged one leaves the shipped templates."""
    path = path_of(game, name)
    try:
        return load(game, path) if path.exists() else None
    except store.BadProfile as problem:
        warn(f"{problem}. Going on with the shipped templates.")
        return None


def readers(
    game: Game[Any] | str | None, name: str | None, warn: Callable[[str], None]
) -> dict[str, Reader[Any]]:
    """A reader for this game, or for each game. A profile name that none has is likely a slip."""
    wanted = [game] if game else registry.GAMES
    games = [registry.load(each) if isinstance(each, str) else each for each in wanted]
    named = name not in (None, store.DEFAULT_NAME)
    if named and not any(path_of(each.name, name).exists() for each in games):
        raise BadInput(
            f"there is no profile named {name!r}; check the name, or calibrate under it first"
        )
    return {each.name: each.reader(find(each.name, name, warn)) for each in games}


class Players:
    """One player for each edition that a search turns up, kept for the whole run."""

    def __init__(
        self, game: Game[Any], profile: str | None, warn: Callable[[str], None], *, practice: bool
    ) -> None:
        self._game, self._warn = game, warn
        self._players: dict[Reader[Any], Player[Any]] = {}
        self._stored: dict[Reader[Any], Skin] = {}
        self._path = path_of(game.name, profile)
        self._written_at = self._modified()
        self._had_profile = self._written_at is not None
        self._may_store = not practice
        self.reader = (
            game.reader(None) if practice else readers(game, profile, self._note_damage)[game.name]
        )
        """The one to search with."""
        self.player_of(self.reader)  # which refuses options that will not do

    def player_of(self, reader: Reader[Any]) -> Player[Any]:
        if reader not in self._players:
            self._players[reader], self._stored[reader] = self._game.player(reader), reader.skin
        return self._players[reader]

    def store_learnt(self) -> None:
        """Save a skin that play has added to, but never over the profile of another edition."""
        for reader, skin in list(self._stored.items()):
            is_the_profile = reader is self.reader or not self._had_profile
            if self._may_store and is_the_profile and reader.skin is not skin:
                self._stored[reader] = reader.skin
                try:
                    if self._modified() != self._written_at:
                        raise store.BadProfile(f"{self._path} has been changed during this run")
                    store.save(reader.skin, self._path)
                    self._written_at = self._modified()
                except store.BadProfile as problem:
                    self._may_store = False
                    self._warn(f"{problem}. Play goes on, but what it learns is not kept.")

    def _modified(self) -> int | None:
        with suppress(OSError):
            return self._path.stat().st_mtime_ns
        return None

    def _note_damage(self, warning: str) -> None:
        self._may_store = False  # its owner may yet mend it
        self._warn(warning)
