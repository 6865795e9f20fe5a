"""Pictures of every monitor without our own window, and which game they show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from bot.app.preferences import Preferences
from bot.desktop.protocol import Cover, Desktop, Window, windows_seen_in
from bot.engine import known_windows
from bot.engine.game_picture import Screenshot, VisiblePart, screenshot
from bot.engine.limits import BETWEEN_RESTORES_SECONDS, WINDOW_GRID
from bot.engine.restorer import Restorer
from bot.errors import CouldNot
from bot.games import profiles, registry
from bot.games.recognise import recognise
from bot.session import Session, open_session
from bot.vision.reading import Reading, Unreadable
from templates.geometry import Box
from templates.pixels import Pixels

FADE_SECONDS = 0.4
"""A window of ours that has just left may still show for so long."""


@dataclass(frozen=True)
class MonitorPicture:
    monitor: Box
    image: Pixels
    hosted: bool = False
    """Whether this is the game's own screen, which none of our windows is on."""
    windows: Sequence[VisiblePart] | None = None
    """Where the image shows each window. None for a picture that the user gave us."""
    others: frozenset[Cover] = frozenset()
    """The windows in sight that are not ours."""
    behind_us: Sequence[VisiblePart] = ()
    """Those of them that our window lies over."""
    hidden_game: str | None = None
    """A card game that is open, but minimised or covered."""

    @property
    def screenshot(self) -> Screenshot:
        return Screenshot(self.image, self.windows)


@dataclass(frozen=True)
class Recognition:
    shot: MonitorPicture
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
    def may_be_hidden_by_us(self) -> bool:
        """Then the refusal may be our own window's doing, and says nothing about the game."""
        placement, marks, covered = self.result.placement, self.result.marks, self.shot.behind_us
        if self.game and placement and marks:
            points = [placement.box(mark.box).centre for mark in marks]
            covered = [window for window in covered if any(map(window.shows, points))]
        return bool(covered) and not self.reads

    @property
    def surroundings(self) -> object:
        """It changes when a window or a card does, but not with a clock or a blinking cursor."""
        return self.shot.others, self.game, [mark.label for mark in self.result.marks]


def capture(session: Session) -> list[MonitorPicture]:
    """Every monitor. Our window shows a board too, so it is blanked wherever it can be seen."""
    desktop, hosted, shots = session.desktop, session.desktop.is_hosted(), []
    hidden = _hidden_game(desktop)
    for monitor in desktop.monitors():
        seen = windows_seen_in(desktop, monitor, WINDOW_GRID)
        ours = {each.window for each in seen if known_windows.is_app(desktop, each.window)}
        others = frozenset(each for each in seen if each.window not in ours)
        taken = screenshot(desktop, monitor, [each.window for each in others])
        for part in _parts(desktop, monitor, list(ours)):
            part.blank_out(taken.image)
        covered = [
            other.window
            for other in others
            for cover in desktop.windows_over(other.window)
            if cover.window in ours and cover.box.overlaps(other.box)
        ]
        behind_us = _parts(desktop, monitor, covered)
        shots.append(
            MonitorPicture(monitor, taken.image, hosted, taken.windows, others, behind_us, hidden)
        )
    return shots


def _hidden_game(desktop: Desktop) -> str | None:
    games = known_windows.surely_named(list(registry.GAMES))
    for window, game in known_windows.game_windows(desktop, games).items():
        return game if known_windows.is_hidden(desktop, window) else None
    return None


def _parts(desktop: Desktop, monitor: Box, windows: Sequence[Window]) -> Sequence[VisiblePart]:
    return (screenshot(desktop, monitor, windows).windows if windows else None) or ()


def capture_to_calibrate(games: Sequence[str]) -> list[MonitorPicture]:
    """For when our window has just left. Raises `CouldNot`."""
    with open_session() as session:
        desktop = session.desktop
        session.sleep(FADE_SECONDS)
        restorer = Restorer(desktop, games, desktop.move)
        deadline = desktop.now() + BETWEEN_RESTORES_SECONDS  # time for one window to come back
        while desktop.now() < deadline and restorer.restore_likeliest(0):
            session.sleep(FADE_SECONDS)
        return capture(session)


def capture_if_possible() -> list[MonitorPicture]:
    """Nothing where the desktop will not open: the doctor's check says why."""
    with suppress(CouldNot), open_session() as session:
        return capture(session)
    return []


class GameRecogniser:
    """Reads with the user's profiles, and never the same pictures twice running."""

    def __init__(self, preferences: Preferences, games: Sequence[str]) -> None:
        # The doctor's check reports a damaged profile.
        self._readers = {
            name: profiles.reader_for(preferences.load_game(name), preferences.profile or None)
            for name in games
        }
        self._shots: Sequence[MonitorPicture] = ()
        self._latest: Recognition | None = None

    def read(self, shot: MonitorPicture) -> Recognition:
        game, result = recognise(shot.image, self._readers)
        if game:  # it is likely to be there next time too, and a search in vain is slow
            self._readers = {game: self._readers[game]} | self._readers
        return Recognition(shot, game if result.placement else None, result)

    def best(self, shots: Sequence[MonitorPicture]) -> Recognition:
        """A board that reads, or else one that is surely there, or else the first monitor."""
        same = len(shots) == len(self._shots) and all(
            (new.others, new.hidden_game) == (old.others, old.hidden_game)
            and np.array_equal(new.image, old.image)
            for new, old in zip(shots, self._shots, strict=True)
        )
        if not (same and self._latest):
            best = max(map(self.read, shots), key=_promise)
            self._shots, self._latest = shots, best
        return self._latest


def _promise(seen: Recognition) -> tuple[bool, ...]:
    return seen.reads, bool(seen.game), seen.may_be_hidden_by_us
