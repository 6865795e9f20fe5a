"""Gives each reader the user's profile."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.files import home
from bot.games import registry
from bot.games.game import Game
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
