"""From Start to the end of a run. It works on a thread of its own, and the window watches."""

import math
import time
from typing import Any

from bot.app import sightings
from bot.app.drafts import Draft, first_draft
from bot.app.goal import Aim, Goal
from bot.app.preferences import Preferences
from bot.desktop import hotkeys, real
from bot.desktop.practice import practice_desktop
from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, events
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.engine.restorer import Restorer
from bot.engine.tracker import OUT_OF_SIGHT
from bot.errors import CouldNot, StoppedByUser
from bot.games import registry
from bot.games.game import Game
from bot.run import Result, Run
from bot.runs.practice import practice_window
from bot.runs.settings import Settings
from calibration.geometry import Box

UNPLACED_SECONDS = 4.0
"""Until the run says where the game is, the strip might cover it. It holds back for this long."""
NOT_FOUND = (
    f"no game was found in {FIRST_SIGHT_SECONDS:.0f} seconds",
    "bring its whole board into view, with a fresh deal, and start again",
)


class Session:
    def __init__(self, goal: Goal, preferences: Preferences, likely: str | None) -> None:
        self.goal, self._preferences, self._likely = goal, preferences, likely
        self.run: Run | None = None
        self.doing = "Looking for the game…"
        self.waiting = False
        """Whether `doing` is something that holds the run up."""
        self.keep_clear: tuple[Box, ...] = ()
        self.game_window: Box | None = None
        self.warnings: list[str] = []
        self.last_shots: list[sightings.Shot] = []
        """The screen as it was left, before our window came back over it."""
        self.has_found_game = False
        """Whether the run has said where the game is, and so can have frames of it."""
        self.paused = self._cancelled = False
        self._hosted = self._locked = False
        self._strip_from = math.inf

    @property
    def wants_strip(self) -> bool:
        placed = bool(self.keep_clear) or time.monotonic() > self._strip_from
        return placed and not self._locked  # on X11 it would climb over the lock screen

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if self.run:
            self.run.pause() if paused else self.run.resume()

    def toggle_pause(self) -> None:
        self.pause(not self.paused)

    def cancel(self) -> None:
        self._cancelled = True
        if self.run:
            self.run.cancel()

    def play(self) -> Result | Draft:
        """The run's result; or a calibration to confirm, where the game's art is new."""
        next_keys = self._preferences.next.lower().replace(",", " ").split()
        with hotkeys.listening(self.toggle_pause, self.cancel, next_keys) as warnings:
            self.warnings += warnings
            return self._demo() if self.goal.aim is Aim.DEMO else self._play()

    def _play(self) -> Result | Draft:
        elsewhere: list[str] = []
        # If another run is going, this says so now, and not after a search among its moves.
        with real.open_desktop(elsewhere.append) as desktop, desktop.reserved():
            self._hosted = bool(elsewhere)
            seen = self._find(desktop)
        if isinstance(seen, Draft):
            return seen
        name = seen.game or self._preferences.game
        game = self._preferences.load_game(name, no_cheat=self.goal.no_cheat)
        settings = self.goal.settings(game, seen.win_count, self._preferences)
        result = self._begin(game, settings).play()
        self.last_shots = [] if result.left_running else sightings.capture_if_possible()
        return result

    def _demo(self) -> Result:
        self.doing = "Opening a practice game…"
        game = registry.load(self._preferences.games()[0]).for_practice()
        run = self._begin(game, self.goal.settings(game, None, self._preferences))
        elsewhere: list[str] = []
        with practice_desktop(elsewhere.append) as (desktop, _), practice_window(game, desktop):
            self._hosted = bool(elsewhere)
            return run.play(desktop)

    def _find(self, desktop: Desktop) -> sightings.Sighting | Draft:
        chosen, deadline = self._preferences, time.monotonic() + FIRST_SIGHT_SECONDS
        finder, tried = sightings.GameFinder(chosen, self._likely), None
        restorer = Restorer(desktop, chosen.games(), desktop.move)
        while time.monotonic() < deadline:
            self._obey_cancel()
            with_strip = self.wants_strip
            time.sleep(sightings.FADE_SECONDS)
            if self.paused:
                deadline = time.monotonic() + FIRST_SIGHT_SECONDS
                continue
            shots = self.last_shots = sightings.capture(desktop, hosted=self._hosted)
            if (seen := finder.best(shots)).reads:
                return seen
            if not seen.game and restorer.restore_likeliest():
                continue
            self._strip_from = 0
            images = [shot.screenshot for shot in shots]
            if seen is not tried and (draft := first_draft(images, chosen, seen.game)):
                if not with_strip:
                    return draft
                self._strip_from = math.inf  # it may be hiding NEW GAME, so look once more
            elif seen.game or chosen.game:  # the run knows what to do with a board in motion
                return seen
            else:
                self.doing, self.waiting, tried = "Bring the game into view", True, seen
        truer = blind_spots.explain(OUT_OF_SIGHT, desktop, None, chosen.games())
        raise CouldNot(*NOT_FOUND) if truer is OUT_OF_SIGHT else CouldNot(truer)

    def _begin(self, game: Game[Any], settings: Settings) -> Run:
        self.run = Run(game, settings, [self._hear], self.warnings.append)
        self._strip_from = time.monotonic() + UNPLACED_SECONDS
        self._obey_cancel()
        self.pause(self.paused)
        self.run.prepare(self._preparing)
        return self.run

    def _preparing(self, done: int, total: int | None) -> None:
        self._obey_cancel()
        self.doing = f"Preparing, once for these words… {f'{done / total:.0%}' if total else ''}"

    def _obey_cancel(self) -> None:
        if self._cancelled:
            raise StoppedByUser

    def _hear(self, event: events.Event) -> None:
        self._locked = isinstance(event, events.Paused) and event.cause is events.Cause.LOCKED
        self.has_found_game |= isinstance(event, events.Found)
        match event:
            case events.Found() if not self._hosted:
                self.game_window = event.window and Box(*event.window)
                boxes = (event.board, *event.buttons, event.counter)
                self.keep_clear = tuple(Box(*box) for box in boxes if box)
            case events.Paused(cause=events.Cause.REQUEST):
                self.doing, self.waiting = "Paused", True
            case events.Paused(reason=reason) | events.Waiting(reason=reason) if reason:
                self.doing, self.waiting = reason, True
            case events.Waiting() | events.Resumed():
                self.doing, self.waiting = "Looking at the board…", False
            case events.Game():
                self.doing, self.waiting = "Thinking…", False
            case events.Move(move=words) | events.Note(message=words):
                self.doing, self.waiting = words, False
            case events.GameOver():
                self.doing, self.waiting = "Starting a new game…", False
