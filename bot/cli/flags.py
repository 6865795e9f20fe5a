"""Arguments that several verbs share."""

import os
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.games.registry import GAMES
from solver import wordle
from solver.errors import BadInput

GAME_HELP = f"One of {', '.join(GAMES)}."

Game = Annotated[str, Argument(metavar="GAME", help=GAME_HELP)]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else.")]
Profile = Annotated[
    str | None, Option(metavar="NAME", help="The calibration profile, if not the default one.")
]
Clipboard = Annotated[bool, Option("--clipboard", help="Take the picture on the clipboard.")]
All = Annotated[
    bool, Option("--all", help="wordle: list every word that fits, not just the likeliest.")
]
Seed = Annotated[int | None, Option(help="Deal the same games each time.")]
NoCheat = Annotated[bool, Option("--no-cheat", help="molek: never cheat.")]
Hard = Annotated[bool, Option("--hard", help="wordle: hard mode.")]
Answers = Annotated[
    Path | None, Option(metavar="FILE", help="wordle: the words that may be the secret.")
]
Guesses = Annotated[
    Path | None, Option(metavar="FILE", help="wordle: the words that the game accepts.")
]
FoldAccents = Annotated[
    bool, Option("--fold-accents", help="wordle: a list's accented letters count as plain ones.")
]
Length = Annotated[
    int | None,
    Option(
        min=wordle.LENGTHS[0],
        max=wordle.LENGTHS[-1],
        metavar="N",
        help="wordle: letters in a word, where no board or clue shows it.",
    ),
]
Rows = Annotated[
    int | None, Option(min=1, metavar="N", help="wordle: guesses allowed, where no board shows it.")
]
Repeats = Annotated[
    wordle.Repeats | None,
    Option(help="wordle: naive if every copy of a letter in the secret is at least yellow."),
]


def command(flag: str, text: str) -> list[str]:
    """The words of a command line that was given as a flag's value."""
    try:
        return shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise BadInput(f"{flag} is not a command: {error}") from None
