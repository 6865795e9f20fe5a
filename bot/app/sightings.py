"""Finds a game in pictures of the screen."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from bot.app.preferences import Preferences
from bot.desktop import real
from bot.engine.game_picture import Screenshot, VisiblePart, screenshot
from bot.errors import CouldNot
from bot.games import profiles
from bot.games.recognise import recognise
from bot.vision.reading import Reading, Unreadable
from calibration.geometry import Box, Placement, blank_out
from templates.pixels import Pixels

FADE_SECONDS = 0.4


@dataclass(frozen=True)
class Shot:
    monitor: Box
    image: Pixels
    hosted: bool = False
    """Whether this is the game's own screen, which none of our windows is on."""
    windows: Sequence[VisiblePart] | None = None
    """Where the image shows each window. None for a picture that the user gave us."""

    @property
    def screenshot(self) -> Screenshot:
        return Screenshot(self.image, self.windows)


@dataclass(frozen=True)
class Sighting:
    shot: Shot
    game: str | None
    """None where no game's board is surely there."""
    result: Reading[Any] | Unreadable

    @property
    def reads(self) -> bool:
        return isinstance(self.result, Reading)

    @property
    def win_count(self) -> int | None:
        return self.result.win_count if isinstance(self.result, Reading) else None

    @property
    def board(self) -> Box | None:
        """Where the cards or tiles lie on our screen."""
        placement, marks, shot = self.result.placement, self.result.marks, self.shot
        if not (placement and marks) or shot.hosted:
            return None
        on_screen = placement.on_screen(shot.monitor, shot.image.shape[1])
        return on_screen.box(Box.around([mark.box for mark in marks]))


def capture(without: Box | None = None, *, find_windows: bool = False) -> list[Shot]:
    """Every monitor. Our window shows a board too, so its box is blanked. Raises `CouldNot`."""
    hosted: list[str] = []
    with real.open_desktop(hosted.append) as desktop:
        shots = [
            Shot(monitor, taken.image, bool(hosted), taken.windows)
            for monitor in desktop.monitors()
            for taken in [screenshot(desktop, monitor, None if find_windows else [])]
        ]
    if without and not hosted:
        for shot in shots:
            placement = Placement(0, 0, 1, 1).in_picture(shot.monitor, shot.image.shape[1])
            blank_out(shot.image, placement.box(without))
    return shots


def capture_once_clear() -> list[Shot]:
    """Give a window of ours that has just left the time to fade. These may be calibrated from."""
    time.sleep(FADE_SECONDS)
    return capture(find_windows=True)


def capture_if_possible(without: Box | None = None) -> list[Shot]:
    """Nothing where the desktop will not open: the doctor's check says why."""
    with suppress(CouldNot):
        return capture(without)
    return []


class GameFinder:
    """Reads with the user's profiles, and never the same pictures twice running."""

    def __init__(self, preferences: Preferences, likely: str | None = None) -> None:
        self._readers = {
            name: preferences.load_game(name).reader(
                # The doctor's check reports a damaged profile.
                profiles.find(name, preferences.profile or None, lambda warning: None)
            )
            for name in preferences.games(likely)
        }
        self._shots: Sequence[Shot] = ()
        self._latest: Sighting | None = None

    def read(self, shot: Shot) -> Sighting:
        game, result = recognise(shot.image, self._readers)
        if game:  # it is likely to be there next time too, and a search in vain is slow
            self._readers = {game: self._readers[game]} | self._readers
        return Sighting(shot, game if result.placement else None, result)

    def best(self, shots: Sequence[Shot]) -> Sighting:
        """A board that reads, or else one that is surely there, or else the first monitor."""
        same = len(shots) == len(self._shots) and all(
            np.array_equal(new.image, old.image)
            for new, old in zip(shots, self._shots, strict=True)
        )
        if not (same and self._latest):
            best = max(map(self.read, shots), key=lambda seen: (seen.reads, bool(seen.game)))
            self._shots, self._latest = shots, best
        return self._latest
