"""The coach at work. The strip and the outlines show its hints, and the window stays aside."""

from itertools import zip_longest

import msgspec

from bot.app import outlines, words
from bot.app.coach_session import CoachSession
from bot.app.overlay import Overlay
from bot.app.pages.page import Page
from bot.app.shell import Shell
from bot.app.strip import Strip
from bot.errors import StoppedByUser

REFRESH_MS = 60


class CoachingPage(Page):
    def __init__(self, app: Shell, session: CoachSession) -> None:
        super().__init__(app)
        self._session = session
        app.window.title("Charlatan: coaching")
        self._strip = Strip(self, session)
        self._bars = [
            Overlay(self, "Charlatan outline", takes_clicks=False)
            for _ in range(outlines.MOST_BARS)
        ]
        self._job = app.screen_worker.submit(session.watch)
        self.later(0, self._refresh)

    def destroy(self) -> None:
        self._session.cancel()
        super().destroy()

    def _refresh(self) -> None:
        app, session = self.app, self._session
        if session.hides_move != app.preferences.hide_move:
            app.remember(msgspec.structs.replace(app.preferences, hide_move=session.hides_move))
        if self._job.done():
            self._finish()
            return
        if not app.window.is_aside:  # the user has called the window up
            self._go_home()
            return
        app.note_monitors(session.last_shots)
        self._strip.refresh(app.monitors)
        for window, bar in zip_longest(self._bars, session.bars_to_show()):
            if bar and window["background"] != bar[1]:
                window.configure(background=bar[1])
            window.put(bar and bar[0])
        self.later(REFRESH_MS, self._refresh)

    def _finish(self) -> None:
        if (error := self._job.exception()) and not isinstance(error, StoppedByUser):
            self.app.end(error)
        elif not error and (draft := self._job.result()):
            self.app.calibrate(draft)
        else:
            self._go_home()

    def _go_home(self) -> None:
        self.app.home(" ".join(map(words.sentence, self._session.warnings)))
