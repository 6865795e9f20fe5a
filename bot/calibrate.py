"""Calibration from start to proof: learn a picture's look, then read the picture with it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.patience import FIRST_SIGHT_SECONDS
from bot.games.game import Game
from bot.vision.reading import Hints, Reading, Unreadable
from calibration.skin import CalibrationFailed, Skin
from templates.matching import Pixels


@dataclass(frozen=True)
class Lesson:
    image: Pixels
    result: Reading[Any] | Unreadable
    profile: Skin | None = None
    """Only one that has read the image."""


def learn(game: Game[Any], known: Skin | None, image: Pixels, hints: Hints) -> Lesson:
    reader = game.reader(known)
    try:
        profile = reader.learn(image, hints)
        return Lesson(image, game.reader(profile).read(image), profile)
    except (CalibrationFailed, Unreadable) as failure:
        # The picture of a failure should still show whatever can be made out.
        glimpse: Reading[Any] | Unreadable
        try:
            glimpse = reader.read(image)
        except Unreadable as refusal:
            glimpse = refusal
        return Lesson(image, Unreadable(str(failure), glimpse.placement, glimpse.marks))


def learn_from_screen(
    game: Game[Any], known: Skin | None, desktop: Desktop, hints: Hints
) -> Lesson:
    """Try each monitor until one teaches us, so that the user has time to uncover the game."""
    patient = replace(hints, ask=hints.ask and cache(hints.ask))  # no question is put twice
    deadline = desktop.now() + FIRST_SIGHT_SECONDS
    while True:
        failures = []
        for monitor in desktop.monitors():
            lesson = learn(game, known, desktop.grab(monitor), patient)
            if lesson.profile:
                return lesson
            failures.append(lesson)
        if desktop.now() > deadline:
            return max(failures, key=lambda failure: failure.result.placement is not None)
        desktop.sleep(1.0)
