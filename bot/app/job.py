"""A run or the coach, as the app sees it: which game it is for, and what the strip says of it.

A job works on a thread of its own, and the window watches.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.app import survey
from bot.app.drafts import Draft, first_draft
from bot.app.preferences import Preferences
from bot.desktop.protocol import Desktop
from bot.engine import blind_spots, events, known_windows
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.engine.restorer import Restorer
from bot.engine.user import Requests
from bot.errors import CouldNot, Kind, Problem
from bot.session import Session
from templates.geometry import Box, Point

UNPLACED_SECONDS = 4.0
"""Until the game's place is known, the strip might cover it. It holds back for this long."""
NOT_FOUND = Problem(
    Kind.NO_BOARD,
    f"no game was found in {FIRST_SIGHT_SECONDS:.0f} seconds",
    "bring its whole board into view, with a fresh deal, and start again once this window names it",
)


@dataclass(frozen=True)
class StripText:
    """What the strip shows."""

    headline: str
    share: float | None
    """Of the goal, where there is one."""
    note: str
    doing: str
    is_held_up: bool
    toggle: str
    """The caption of the button that F8 presses."""


class Job(ABC):
    def __init__(self, preferences: Preferences, games: Sequence[str]) -> None:
        self._preferences, self._games = preferences, games
        self.doing = "Looking for the game…"
        self.waiting = False
        """Whether `doing` is something that holds the session up."""
        self.keep_clear: tuple[Box, ...] = ()
        self.game_window: Box | None = None
        self.warnings: list[str] = []
        self.last_shots: list[survey.MonitorPicture] = []
        """The screen as it was left, before our window came back over it."""
        self.has_found_game = False
        """Whether the game's place has been told, and so there can be frames of it."""
        self.requests = Requests()
        self._hosted = self._locked = False
        self._strip_is_due: Callable[[], bool] = lambda: False
        """Whether to show the strip although the game's place is not known."""

    @property
    def paused(self) -> bool:
        return self.requests.pause

    @property
    def wants_strip(self) -> bool:
        placed = bool(self.keep_clear) or self._strip_is_due()
        return placed and not self._locked  # on X11 it would climb over the lock screen

    @abstractmethod
    def status(self) -> StripText: ...

    @abstractmethod
    def toggle(self) -> None:
        """What F8 does. Like `cancel`, it may be called from any thread."""

    def cancel(self) -> None:
        self.requests.cancel()

    def _which_game(
        self, session: Session, move_pointer: Callable[[Point], None]
    ) -> survey.Recognition | Draft:
        """The game on the screen; or a calibration to confirm, where its art is new."""
        desktop, chosen = session.desktop, self._preferences
        self._hosted = desktop.is_hosted()
        restorer = Restorer(desktop, self._games, move_pointer)
        finder, tried = survey.GameRecogniser(chosen, self._games), None
        deadline = desktop.now() + FIRST_SIGHT_SECONDS
        while desktop.now() < deadline:
            with_strip = self.wants_strip
            session.sleep(survey.FADE_SECONDS)
            if self.paused:
                deadline, self._strip_is_due = desktop.now() + FIRST_SIGHT_SECONDS, lambda: True
                continue
            shots = self.last_shots = survey.capture(session)
            if (seen := finder.best(shots)).reads:
                return seen
            # A board that is partly hidden is no reason to calibrate.
            if seen.may_be_hidden_by_us or restorer.restore_likeliest(game=seen.game):
                continue
            self._strip_is_due = lambda: True
            games = sorted(self._games, key=lambda game: game != seen.game)
            images = [shot.screenshot for shot in shots]
            if seen is not tried and (draft := first_draft(images, chosen, games)):
                if not with_strip:
                    return draft
                self._strip_is_due = lambda: False  # it may be hiding NEW GAME, so look once more
            elif game := seen.game or self._game_without_a_board(desktop):
                return replace(seen, game=game)  # the run knows what to do with a hidden board
            else:
                self.doing, self.waiting, tried = "Bring the game into view", True, seen
        raise CouldNot(blind_spots.explain(NOT_FOUND, desktop, None, self._games))

    def _game_without_a_board(self, desktop: Desktop) -> str | None:
        """The only one sought, or one whose window is in sight. It may be on a win screen."""
        if len(self._games) == 1:
            return self._games[0]
        found = known_windows.window_in_sight(desktop, self._games)
        return found[1] if found else None

    def _await_place(self, desktop: Desktop) -> None:
        due = desktop.now() + UNPLACED_SECONDS
        self._strip_is_due = lambda: desktop.now() > due
        self.requests.obey_stop()

    def _note_place(self, found: events.Found) -> None:
        self.has_found_game = True
        if not self._hosted:
            self.game_window = found.window and Box(*found.window)
            boxes = (found.board, *found.buttons, found.counter)
            self.keep_clear = tuple(Box(*box) for box in boxes if box)

    def _preparing(self, done: int, total: int | None) -> None:
        self.requests.obey_stop()
        self.doing = f"Preparing, once for these words… {f'{done / total:.0%}' if total else ''}"
