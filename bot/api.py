"""Charlatan as a library: read a picture, solve a position. Neither needs a display."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from bot.files import images
from bot.games import profiles, registry
from bot.games.game import Advice, Options
from bot.games.recognise import recognise
from bot.vision.reading import Unreadable
from solver.errors import BadInput
from templates.matching import Pixels

__all__ = ["Advice", "BadInput", "Seen", "Unreadable", "read_image", "solve"]


@dataclass(frozen=True)
class Seen:
    game: str
    board: str
    """In the game's notation, as `solve` takes it."""
    details: Mapping[str, str]
    """For Wordle, `typed`: the letters not yet submitted."""


def read_image(
    image: str | PathLike[str] | Pixels, game: str | None = None, *, profile: str | None = None
) -> Seen:
    """Read the board in a picture file or a BGR array, finding the game too if none is named.

    Raises `Unreadable` rather than guess, and `BadInput` for a file that is no picture.
    """
    pixels = images.load(Path(image)) if isinstance(image, str | PathLike) else image
    if pixels.dtype != "uint8" or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise BadInput("an image array must be uint8, of shape (height, width, 3), in BGR order")
    name, result = recognise(pixels, profiles.readers(game, profile, warnings.warn))
    if isinstance(result, Unreadable):
        raise result
    assert name
    return Seen(name, str(result.position), result.details)


def solve(
    game: str,
    position: str = "",
    *,
    no_cheat: bool = False,
    hard: bool = False,
    answers: str | PathLike[str] | None = None,
    guesses: str | PathLike[str] | None = None,
) -> Advice:
    """Solve a position given in the game's notation. The options are those of `charlatan solve`.

    Raises `BadInput` for a position that is malformed or impossible.
    """
    lists = [Path(path) if path else None for path in (answers, guesses)]
    rules = registry.load(game, Options(no_cheat, hard, answers=lists[0], guesses=lists[1]))
    return rules.advise(rules.parse(position))
