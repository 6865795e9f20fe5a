"""The coach at work. The strip and the outlines show its hints, and the window stays aside."""

from itertools import zip_longest

import msgspec

from bot.app import outlines, words
from bot.app.coach_job import CoachJob
from bot.app.overlay import Overlay
from bot.app.pages.page import Page
from bot.app.shell import Shell
from bot.app.strip import Strip
from bot.errors import StoppedByUser

REFRESH_MS = 60


class CoachingPage(Page):
    def __init__(self, app: Shell, job: CoachJob) -> None:
        super().__init__(app)
        self._job = job
        app.window.title("Charlatan: coaching")
        self._strip = Strip(self, job)
        self._bars = [
            Overlay(self, "Charlatan outline", takes_clicks=False)
            for _ in range(outlines.MOST_BARS)
        ]
        self._future = app.screen_worker.submit(job.watch)
        self.later(0, self._refresh)

    def destroy(self) -> None:
        self._job.cancel()
        super().destroy()

    def _refresh(self) -> None:
        app, job = self.app, self._job
        if job.hides_move != app.preferences.hide_move:
            app.remember(msgspec.structs.replace(app.preferences, hide_move=job.hides_move))
        if self._future.done():
            self._finish()
            return
        if not app.window.is_aside:  # the user has called the window up
            self._go_home()
            return
        app.note_monitors(job.last_shots)
        self._strip.refresh(app.monitors)
        for window, bar in zip_longest(self._bars, job.bars_to_show()):
            if bar and window["background"] != bar[1]:
                window.configure(background=bar[1])
            window.put(bar and bar[0])
        self.later(REFRESH_MS, self._refresh)

    def _finish(self) -> None:
        if (error := self._future.exception()) and not isinstance(error, StoppedByUser):
            self.app.end(error)
        elif not error and (draft := self._future.result()):
            self.app.calibrate(draft)
        else:
            self._go_home()

    def _go_home(self) -> None:
        self.app.home(" ".join(map(words.sentence, self._job.warnings)))
