"""Charlatan as a library: read a picture, solve a position, calibrate, play, and coach."""

import logging
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from bot.desktop import real
from bot.engine import events
from bot.errors import CouldNot, Exit
from bot.files import images
from bot.games import profiles, registry
from bot.games.game import Advice, Game, Options
from bot.games.recognise import recognise
from bot.jobs import calibrate as calibration
from bot.jobs.coach import Coach
from bot.jobs.run import Result, Run, Settings
from bot.vision.reading import Unreadable
from calibration.hints import Hints, Question
from calibration.skin import NEW_GAME
from solver.errors import BadInput
from templates.colours import Colour
from templates.geometry import Point
from templates.pixels import Pixels

__all__ = [
    "Advice",
    "BadInput",
    "Coach",
    "CouldNot",
    "Exit",
    "Question",
    "Result",
    "Run",
    "Seen",
    "Settings",
    "Unreadable",
    "calibrate",
    "coach",
    "events",
    "load_game",
    "play",
    "read_image",
    "review",
    "solve",
]

Picture = str | PathLike[str] | Pixels

_log = logging.getLogger("charlatan")
_log.addHandler(logging.NullHandler())  # or Python would print its warnings


@dataclass(frozen=True)
class Seen:
    game: str
    board: str
    """In the game's notation, as `solve` takes it."""
    details: Mapping[str, str]
    """For Wordle, `typed`: the letters not yet submitted."""
    win_count: int | None = None
    """The game's own count of wins, where the picture shows it for sure."""


def read_image(image: Picture, game: str | None = None, *, profile: str | None = None) -> Seen:
    """Read the board in a picture file or a BGR array, finding the game too if none is named.

    Raises `Unreadable` rather than guess, and `BadInput` for a file that is no picture.

    Example:
        print(read_image("screenshot.png").board)
    """
    name, result = recognise(_pixels(image), profiles.readers(game, profile, warnings.warn))
    if isinstance(result, Unreadable):
        raise result
    assert name
    return Seen(name, str(result.position), result.details, result.win_count)


def solve(game: str, position: str = "", **options: Any) -> Advice:
    """Solve a position given in the game's notation. The options are those of `charlatan solve`.

    Raises `BadInput` for a position that is malformed or impossible.

    Example:
        print(solve("wordle", "crane=BBYBG", hard=True).record["guess"])
    """
    rules = load_game(game, **options)
    return rules.advise(rules.parse(position))


def review(game: str, position: str, **options: Any) -> Advice:
    """Grade each row of a Wordle, finished or not. The options are those of `charlatan review`.

    Raises `BadInput` for a position that is malformed or unplayed, and for a card game.

    Example:
        print(review("wordle", "crane=BBYBG abide=GGGGG").record["rows"][0]["skill"])
    """
    return load_game(game, **options).review(position)


def calibrate(
    game: str,
    image: Picture | None = None,
    *,
    profile: str | None = None,
    board: str | None = None,
    new_game: tuple[int, int] | None = None,
    colours: Mapping[str, Colour] | None = None,
    ask: Callable[[Question], str] | None = None,
    points: Mapping[str, tuple[float, float]] | None = None,
) -> Seen:
    """Learn how a game looks, from a picture or else the screen, and store that as a profile.

    Raises `CouldNot`, and changes no profile, unless what was learnt then reads the picture.
    A profile that is replaced is kept, and a warning says where.

    Example:
        print(calibrate("molek", "screenshot.png", points={"new-game": (480, 516)}).board)
    """
    rules = registry.load(game)
    pixels = {**({NEW_GAME: new_game} if new_game else {}), **(points or {})}
    hints = Hints(
        board=None if board is None else str(rules.parse(board)),
        colours=colours or {},
        points={name: Point(*pixel) for name, pixel in pixels.items()},
        ask=ask,
    )
    calibration.check(rules, profile, hints)
    if image is None:
        with real.open_desktop() as desktop:
            learnt = calibration.learn_from_screen(rules, profile, desktop, hints)
    else:
        learnt = calibration.learn(rules, profile, _pixels(image), hints)
    stored = calibration.keep(learnt, profile)
    if stored.notice:
        warnings.warn(stored.notice, stacklevel=2)
    reading = stored.reading
    return Seen(rules.name, str(reading.position), reading.details, reading.win_count)


def play(
    game: str,
    *,
    wins: int | None = None,
    total: int | None = None,
    have: int | None = None,
    resume: bool = False,
    dry_run: bool = False,
    profile: str | None = None,
    pace: int = 0,
    record: bool = False,
    listeners: Sequence[events.Listener] = (),
    **options: Any,
) -> Result:
    """Play the game on the screen, as `charlatan play` does with these flags, printing nothing.

    Raises `BadInput` for bad arguments, and `CouldNot` if there is no screen to play on or another
    run is going on it. However the run itself ends, the result says so. To pause or cancel it,
    make a `Run` instead.

    Example:
        result = play("molek", total=100, listeners=[print])
    """
    settings = Settings(wins, total, have, resume, dry_run, profile, pace, record=record)
    return Run(load_game(game, **options), settings, listeners, _log.warning).play()


def coach(
    game: str,
    *,
    profile: str | None = None,
    record: bool = False,
    listeners: Sequence[events.Listener] = (),
    **options: Any,
) -> events.End:
    """Watch the game on the screen and give listeners a `Hint` for each position, until Ctrl-C.

    It sends no input. Raises `BadInput` for bad arguments, and `CouldNot` if there is no screen to
    watch. To stop it from another thread, make a `Coach` instead.

    Example:
        coach("molek", no_cheat=True, listeners=[print])
    """
    return Coach(
        load_game(game, **options), profile, listeners, _log.warning, record=record
    ).watch()


def load_game(name: str, **options: Any) -> Game[Any]:
    """A game with its options, to give to a `Run` or a `Coach`.

    Example:
        run = Run(load_game("molek", no_cheat=True), Settings(wins=1))
    """
    return registry.load(name, Options.of(**options))


def _pixels(image: Picture) -> Pixels:
    pixels = images.load(Path(image)) if isinstance(image, str | PathLike) else image
    if pixels.dtype != "uint8" or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise BadInput("an image array must be uint8, of shape (height, width, 3), in BGR order")
    return pixels
