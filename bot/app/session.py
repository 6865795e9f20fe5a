"""What a run and the coach have in common: the game is found first, and a strip says what goes on.

A session works on a thread of its own, and the window watches.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app import sightings
from bot.app.drafts import Draft, first_draft
from bot.app.preferences import Preferences
from bot.desktop.protocol import Desktop, is_titled
from bot.engine import blind_spots, events
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.engine.restorer import Restorer
from bot.engine.tracker import OUT_OF_SIGHT
from bot.errors import CouldNot, StoppedByUser
from calibration.geometry import Box

UNPLACED_SECONDS = 4.0
"""Until the game's place is known, the strip might cover it. It holds back for this long."""
NOT_FOUND = (
    f"no game was found in {FIRST_SIGHT_SECONDS:.0f} seconds",
    "bring its whole board into view, with a fresh deal, and start again once this window names it",
)


@dataclass(frozen=True)
class Status:
    """What the strip shows."""

    headline: str
    share: float | None
    """Of the goal, where there is one."""
    note: str
    doing: str
    is_held_up: bool
    toggle: str
    """The caption of the button that F8 presses."""


class Session(ABC):
    def __init__(self, preferences: Preferences, games: Sequence[str]) -> None:
        self._preferences, self._games = preferences, games
        self.doing = "Looking for the game…"
        self.waiting = False
        """Whether `doing` is something that holds the session up."""
        self.keep_clear: tuple[Box, ...] = ()
        self.game_window: Box | None = None
        self.warnings: list[str] = []
        self.last_shots: list[sightings.Shot] = []
        """The screen as it was left, before our window came back over it."""
        self.has_found_game = False
        """Whether the game's place has been told, and so there can be frames of it."""
        self.paused = self._cancelled = False
        self._hosted = self._locked = False
        self._strip_from = math.inf

    @property
    def wants_strip(self) -> bool:
        placed = bool(self.keep_clear) or time.monotonic() > self._strip_from
        return placed and not self._locked  # on X11 it would climb over the lock screen

    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def toggle(self) -> None:
        """What F8 does. Like `cancel`, it may be called from any thread."""

    def cancel(self) -> None:
        self._cancelled = True

    def _find(self, desktop: Desktop, restorer: Restorer) -> sightings.Sighting | Draft:
        """The game; or a calibration to confirm, where its art is new."""
        chosen, deadline = self._preferences, time.monotonic() + FIRST_SIGHT_SECONDS
        finder, tried = sightings.GameFinder(chosen, self._games), None
        while time.monotonic() < deadline:
            self._obey_cancel()
            with_strip = self.wants_strip
            time.sleep(sightings.FADE_SECONDS)
            if self.paused:
                deadline, self._strip_from = time.monotonic() + FIRST_SIGHT_SECONDS, 0
                continue
            shots = self.last_shots = sightings.capture(desktop, hosted=self._hosted)
            if (seen := finder.best(shots)).reads:
                return seen
            if not seen.game and restorer.restore_likeliest(named_only=tried is None):
                continue
            self._strip_from = 0
            games = sorted(self._games, key=lambda game: game != seen.game)
            images = [shot.screenshot for shot in shots]
            if seen is not tried and (draft := first_draft(images, chosen, games)):
                if not with_strip:
                    return draft
                self._strip_from = math.inf  # it may be hiding NEW GAME, so look once more
            elif game := seen.game or self._game_without_a_board(desktop, seen):
                return replace(seen, game=game)  # the run knows what to do with a hidden board
            else:
                self.doing, self.waiting, tried = "Bring the game into view", True, seen
        truer = blind_spots.explain(OUT_OF_SIGHT, desktop, None, self._games)
        raise CouldNot(*NOT_FOUND) if truer is OUT_OF_SIGHT else CouldNot(truer)

    def _game_without_a_board(self, desktop: Desktop, seen: sightings.Sighting) -> str | None:
        """The only one sought, or one that a window is named after. It may be on a win screen."""
        windows = [each.window for each in seen.shot.others]
        named = (g for g in self._games if any(is_titled(desktop, each, [g]) for each in windows))
        return self._games[0] if len(self._games) == 1 else next(named, None)

    def _await_place(self) -> None:
        self._strip_from = time.monotonic() + UNPLACED_SECONDS

    def _note_place(self, found: events.Found) -> None:
        self.has_found_game = True
        if not self._hosted:
            self.game_window = found.window and Box(*found.window)
            boxes = (found.board, *found.buttons, found.counter)
            self.keep_clear = tuple(Box(*box) for box in boxes if box)

    def _preparing(self, done: int, total: int | None) -> None:
        self._obey_cancel()
        self.doing = f"Preparing, once for these words… {f'{done / total:.0%}' if total else ''}"

    def _obey_cancel(self) -> None:
        if self._cancelled:
            raise StoppedByUser
