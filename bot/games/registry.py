"""The games that Charlatan plays."""

from typing import Any

from bot.games.game import Game, Options
from solver.errors import BadInput

GAMES = {
    "molek": "MOLEK-SYNTEZ solitaire",
    "wordle": "Wordle",
    "shenzhen": "SHENZHEN I/O solitaire",
    "exapunks": "EXAPUNKS solitaire",
}
"""The title of each. All but Wordle are card games."""
IN_A_BROWSER = ("wordle",)
"""Those that have no program of their own."""


def load(name: str, options: Options | None = None) -> Game[Any]:
    """Its code is imported only now, so that `--help` needs none of it."""
    if (key := name.lower()) not in GAMES:
        raise BadInput(f"there is no game called {name!r}; choose from {', '.join(GAMES)}")
    if key == "wordle":
        from bot.games.wordle.game import Wordle

        return Wordle(key, GAMES[key], options or Options())
    from bot.games.solitaire.game import Solitaire

    return Solitaire(key, GAMES[key], options or Options())
