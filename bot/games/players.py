"""A run's readers and players, and the storing of what they learn."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.games import profiles
from bot.games.game import Game
from bot.games.playing import Player
from bot.vision.reading import Reader
from calibration import store
from calibration.skin import Skin


class Players:
    """One player for each edition that a search turns up, kept for the whole run."""

    def __init__(
        self, game: Game[Any], profile: str | None, warn: Callable[[str], None], *, practice: bool
    ) -> None:
        self._game, self._warn = game, warn
        self._players: dict[Reader[Any], Player[Any]] = {}
        self._stored: dict[Reader[Any], Skin] = {}
        self._path = profiles.path_of(game.name, profile)
        self._written_at = self._modified()
        self._had_profile = self._written_at is not None
        self._may_store = not practice
        self.reader = (
            game.reader(None)
            if practice
            else profiles.readers(game, profile, self._note_damage)[game.name]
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
