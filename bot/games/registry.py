"""The games that Charlatan plays."""

from pkgutil import resolve_name
from typing import Any

from bot.games.game import Game, Options
from solver.errors import BadInput

GAMES = {
    "molek": "bot.games.molek.game:Molek",
    "wordle": "bot.games.wordle.game:Wordle",
    "shenzhen": "bot.games.shenzhen.game:Shenzhen",
    "exapunks": "bot.games.exapunks.game:Exapunks",
}


def load(name: str, options: Options | None = None) -> Game[Any]:
    if name.lower() not in GAMES:
        raise BadInput(f"there is no game called {name!r}; choose from {', '.join(GAMES)}")
    game: Game[Any] = resolve_name(GAMES[name.lower()])(options or Options())
    return game
