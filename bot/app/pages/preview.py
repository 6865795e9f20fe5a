"""Keeps the home page's picture of the game up to date, though our own window may lie over it."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.app import survey
from bot.app.pages.page import Page
from bot.app.survey import GameRecogniser, MonitorPicture, Recognition

SEARCH_MS = 1500
REDRAW_MS = 250
"""The time that a game gets to draw what our window has just uncovered."""


class Preview:
    """Where our window hides something, it drops behind the others for a moment to look.

    That flickers, so it is done only once the screen around it has changed and come to rest.
    """

    def __init__(self, page: Page, show: Callable[[Recognition | None], None]) -> None:
        self._page, self._app, self._show = page, page.app, show
        self._finder: GameRecogniser | None = None
        self._clear: Recognition | None = None
        """The latest sighting with nothing behind our window."""
        self._surroundings: object = None
        """What showed around our window when `_clear` was last known to hold."""
        self._previous: object = None
        shots, self._app.first_shots = self._app.first_shots, []
        self._read(self._see, shots) if shots else page.later(0, self._look)

    def _look(self) -> None:
        if self._app.window.winfo_viewable():
            self._capture(partial(self._read, self._see))
        else:
            self._page.later(SEARCH_MS, self._look)

    def _see(self, seen: Recognition | None) -> None:
        if seen is None or not seen.may_be_hidden_by_us:
            self._accept(seen, None)
            return
        now, clear = seen.surroundings, self._clear
        if self._surroundings is None and clear and clear.shot.others == seen.shot.others:
            self._surroundings = now
        # With no picture yet there is nothing to flicker over, so there is no need to wait.
        is_at_rest, self._previous = now == self._previous or not clear, now
        if now != self._surroundings and is_at_rest:
            if self._app.window.has_keyboard:
                self._look_behind(now)
                return
            self._show(seen)
            self._clear = self._surroundings = None
        self._page.later(SEARCH_MS, self._look)

    def _look_behind(self, surroundings: object) -> None:
        window = self._app.window

        def captured(shots: Sequence[MonitorPicture]) -> None:
            window.lift_again()
            self._read(partial(self._accept, surroundings=surroundings), shots)

        window.drop_behind()
        self._page.later(REDRAW_MS, partial(self._capture, captured))

    def _accept(self, seen: Recognition | None, surroundings: object) -> None:
        if seen is None or seen is not self._clear:
            self._show(seen)
        self._clear, self._surroundings, self._previous = seen, surroundings, None
        self._page.later(SEARCH_MS, self._look)

    def _capture(self, then: Callable[[Sequence[MonitorPicture]], None]) -> None:
        self._page.when_done(self._app.screen_worker.submit(survey.capture_if_possible), then)

    def _read(
        self, then: Callable[[Recognition | None], None], shots: Sequence[MonitorPicture]
    ) -> None:
        self._app.note_monitors(shots)
        self._page.when_done(self._app.thinking_worker.submit(self._search, shots), then)

    def _search(self, shots: Sequence[MonitorPicture]) -> Recognition | None:
        chosen = self._app.preferences
        self._finder = self._finder or GameRecogniser(chosen, chosen.games(self._app.likely_game))
        return self._finder.best(shots) if shots else None
