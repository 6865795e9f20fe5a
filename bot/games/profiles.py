"""Gives each reader the user's editions of its game, and stores what a run learns of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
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

Warn = Callable[[str], None]


def path_of(game: str, name: str | None) -> Path:
    """Where the profile with this name is, or would be. A file's path names that file."""
    if name and is_path(name):
        return Path(name).expanduser()
    try:
        return store.path_of(home.profiles(), game, name or store.DEFAULT_NAME)
    except store.BadProfile as error:
        raise BadInput(str(error)) from None


def is_path(name: str) -> bool:
    """A stored profile's name may end in .json too, and then it keeps its meaning."""
    if Path(name).name != name:
        return True
    stored = (home.profiles() / f"{game}.{name}.json" for game in registry.GAMES)
    with suppress(OSError, ValueError):
        is_file = name.lower().endswith(".json") or Path(name).is_file()
        return is_file and not any(path.exists() for path in stored)
    return False


def load(game: str | None, path: Path) -> Skin:
    """Raises `BadProfile` unless the file fits the schema and has all that its game needs."""
    skin = store.load(path)
    if skin.game not in ([game] if game else registry.GAMES):
        raise store.CorruptProfile(path, f"it is not of {game or 'a game that Charlatan knows'}")
    if skin.places and (rules := registry.load(skin.game)).has_cards:
        from bot.vision.cards.reader import CardReader
        from calibration.card_skins import fault_in

        reader = rules.reader(None)
        if isinstance(reader, CardReader) and (fault := fault_in(skin, reader.table)):
            raise store.CorruptProfile(path, fault)
    return skin


def editions(game: str, name: str | None, warn: Warn) -> list[Skin]:
    """The named profile, or else every stored one. Damaged ones are left out, with a warning."""
    skins = []
    for path in [path_of(game, name)] if name else store.stored(home.profiles(), game):
        try:
            if path.exists():
                skins.append(load(None if name and is_path(name) else game, path))
        except store.BadProfile as problem:
            warn(f"{problem}. Going on without it.")
    return [skin for skin in skins if skin.game == game]


def reader_for(game: Game[Any], name: str | None, warn: Warn = lambda _: None) -> Reader[Any]:
    """It tries each of `editions`, and the shipped one."""
    return reader_of(game, editions(game.name, name, warn))


def reader_of(game: Game[Any], skins: Sequence[Skin]) -> Reader[Any]:
    first, *others = [*map(game.reader, skins)] or [game.reader(None)]
    first.others = others
    return first


def readers(game: Game[Any] | str | None, name: str | None, warn: Warn) -> dict[str, Reader[Any]]:
    """A reader for this game, or for each game. A profile name that none has is likely a slip."""
    wanted = [game] if game else registry.GAMES
    games = [registry.load(each) if isinstance(each, str) else each for each in wanted]
    if name and is_path(name):
        try:
            of_game = load(None, path_of("", name)).game
        except store.BadProfile as error:
            raise BadInput(str(error)) from None
        if of_game not in (each.name for each in games):
            raise BadInput(f"{name} is a profile of {of_game}; name that game, or another profile")
    is_named = name not in (None, store.DEFAULT_NAME)
    if is_named and not any(path_of(each.name, name).exists() for each in games):
        raise BadInput(
            f"there is no profile named {name!r}; see `charlatan profile list`, or calibrate "
            "under that name first"
        )
    return {each.name: reader_for(each, name, warn) for each in games}


def is_ours(path: Path) -> bool:
    return path.resolve().parent == home.profiles().resolve()


def free_path(game: str) -> Path:
    return store.free_path(home.profiles(), game)


class Players:
    """One player for each edition that a search turns up, kept for the whole run."""

    def __init__(self, game: Game[Any], profile: str | None, warn: Warn, *, practice: bool) -> None:
        self._game, self._warn, self._may_store = game, warn, not practice
        self._name = profile
        self._players: dict[Reader[Any], Player[Any]] = {}
        self.reader = game.reader(None) if practice else readers(game, profile, warn)[game.name]
        """The one to search with."""
        self._as_stored = set(self.reader.skins)
        """The skins that play has not added to."""
        self._written_at = {skin.file: _modified(skin.file) for skin in self.reader.skins}
        self._changed: set[Path] = set()
        """The profiles that this run has saved. One undo takes back all that it did to one."""
        self._refuse_bad_options()

    def player_of(self, reader: Reader[Any]) -> Player[Any]:
        if reader not in self._players:
            if not any(reader.skin is each.skin for each in self._players):
                self._as_stored.add(reader.skin)
            self._players[reader] = self._game.player(reader)
        return self._players[reader]

    def store_learnt(self) -> None:
        """Save each skin that play has added to: in its own profile, or else in a new one."""
        for reader in list(self._players):
            if self._may_store and reader.skin not in self._as_stored:
                try:
                    self._store(reader)
                except store.BadProfile as problem:
                    self._may_store = False
                    self._warn(f"{problem}. Play goes on, but what it learns is not kept.")

    def _store(self, reader: Reader[Any]) -> None:
        skin, path = reader.skin, reader.skin.file or free_path(self._game.name)
        if self._name and path != path_of(self._game.name, self._name):
            raise store.BadProfile(f"the profile {self._name!r} is not of the edition in play")
        if _modified(path) != self._written_at.get(path):
            raise store.BadProfile(f"{path} has been changed during this run")
        if not is_ours(path) and len(skin.taught_steps) > len(load(None, path).taught_steps):
            raise store.BadProfile(
                f"{path} may be shared, so no picture of your window is put in it; import it first"
            )
        store.clear_drafts(home.profiles())
        store.save(skin, path, keep_old=path not in self._changed)
        self._written_at[path] = _modified(path)
        self._changed.add(path)
        if not skin.file:
            reader.adopt(replace(skin, file=path))
        self._as_stored.add(reader.skin)

    def _refuse_bad_options(self) -> None:
        """They need suit only one edition, as `--next button` does the one that has a button."""
        for reader in self.reader.others:
            with suppress(BadInput):
                self.player_of(reader)
                return
        self.player_of(self.reader)


def _modified(path: Path | None) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns if path else None
    return None
