"""Calibration for both front ends: learn a skin from a picture, prove it there, and store it."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.errors import CouldNot
from bot.files import images
from bot.games import profiles
from bot.games.game import Game
from bot.games.recognise import mix_up
from bot.vision.annotate import annotated
from bot.vision.buttons import find_button, shows_button
from bot.vision.reading import Hints, Reading, Unreadable
from calibration import store
from calibration.skin import CalibrationFailed, Skin
from solver.errors import BadInput
from templates.pixels import Pixels


@dataclass(frozen=True)
class Calibration:
    game: Game[Any]
    image: Pixels
    result: Reading[Any] | Unreadable
    skin: Skin | None = None
    """Only one that has read the image."""

    @property
    def lacks_button(self) -> bool:
        """Whether the user must still point out NEW GAME, without which a card run cannot go on."""
        if not (self.skin and self.result.placement and self.game.has_cards):
            return False
        return not shows_button(self.skin, self.image, self.result.placement)


@dataclass(frozen=True)
class Stored:
    reading: Reading[Any]
    profile: Path
    picture: Path
    """What was seen, annotated."""


def check(game: Game[Any], hints: Hints) -> None:
    """Refuse a hint that this game has no use for."""
    if hints.colours and game.has_cards:
        raise BadInput(
            f"--right, --elsewhere and --absent do not apply to {game.name}; leave them out"
        )


def learn(game: Game[Any], known: Skin | None, image: Pixels, hints: Hints) -> Calibration:
    """Learn from one picture, and store nothing yet.

    Example:
        keep(learn(registry.load("molek"), None, screenshot, Hints()), profile=None)
    """
    check(game, hints)
    reader = game.reader(known)
    try:
        skin = reader.learn(image, hints)
        return Calibration(game, image, _proof(game, skin, image, hints), skin)
    except (CalibrationFailed, Unreadable) as failure:
        # The picture of a failure should still show whatever can be made out.
        glimpse: Reading[Any] | Unreadable
        try:
            glimpse = reader.read(image)
        except Unreadable as refusal:
            glimpse = refusal
        return Calibration(game, image, Unreadable(str(failure), glimpse.placement, glimpse.marks))


def _proof(game: Game[Any], skin: Skin, image: Pixels, hints: Hints) -> Reading[Any]:
    try:
        return game.reader(skin).read(image)
    except Unreadable:
        # Wordle's button is often in a dialog that hides the board.
        if hints.new_game and not game.has_cards and (place := find_button(skin, image)):
            return Reading("", place)
        raise


def learn_from_screen(
    game: Game[Any], known: Skin | None, desktop: Desktop, hints: Hints
) -> Calibration:
    """Try each monitor until one teaches us, so that the user has time to uncover the game."""
    patient = replace(hints, ask=hints.ask and cache(hints.ask))  # no question is put twice
    deadline = desktop.now() + FIRST_SIGHT_SECONDS
    while True:
        failures = []
        for monitor in desktop.monitors():
            attempt = learn(game, known, desktop.grab(monitor), patient)
            if attempt.skin:
                return attempt
            failures.append(attempt)
        if desktop.now() > deadline:
            return max(failures, key=lambda failure: failure.result.placement is not None)
        desktop.sleep(1.0)


def keep(calibration: Calibration, profile: str | None) -> Stored:
    """Store what was learnt, or raise `CouldNot`. Either way, save a picture of what was seen."""
    game, result = calibration.game.name, calibration.result
    path = profiles.path_of(game, profile)
    try:
        if calibration.skin:
            store.save(calibration.skin, path)
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
    picture = path.with_suffix(".png" if calibration.skin else ".failed.png")
    images.save(annotated(calibration.image, result, calibration.skin), picture)
    if isinstance(result, Unreadable):
        cause = mix_up(calibration.image, game) or result
        raise CouldNot(f"{cause}\nNo profile was changed. What was seen: {picture}")
    return Stored(result, path, picture)
