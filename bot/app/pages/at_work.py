"""A run or the coach at work. The strip shows it, and the window stays aside."""

from concurrent.futures import wait
from itertools import zip_longest
from tkinter import ttk

import msgspec

from bot.app import outlines, theme, words
from bot.app.coach_job import CoachJob
from bot.app.drafts import Draft
from bot.app.overlay import Overlay
from bot.app.pages.page import Page
from bot.app.pages.review import ReviewPage
from bot.app.play_job import PlayJob
from bot.app.shell import Shell
from bot.app.strip import Strip
from bot.app.theme import px
from bot.desktop import hotkeys
from bot.errors import StoppedByUser

RUN_REFRESH_MS = 150
LET_GO_SECONDS = 5


class PlayingPage(Page):
    """A run under way. The strip shows it; the window waits in the task bar, for the keyboard."""

    def __init__(self, app: Shell, job: PlayJob) -> None:
        super().__init__(app)
        self.head("Paused", f"The game is yours until you go on, here or with {hotkeys.PAUSE}.")
        self.job = self._job = job
        self._was_in_view = False
        self._strip = Strip(self, job)
        self._warnings = theme.paragraph(self.body, colour=theme.DOUBT, face=theme.SMALL)
        self._wins = theme.label(self.body, face=theme.LARGE)
        self._wins.pack(expand=True, anchor="s")
        self._bar = ttk.Progressbar(self.body, maximum=1, length=px(320))
        self._bar.pack(expand=True, anchor="n", pady=px(16))
        self.default_button("Go on", job.toggle)
        self.shortcuts["Escape"] = self.button("&Stop", self._stop).invoke
        self._future = app.screen_worker.submit(job.play)
        self.later(0, self._refresh)

    def destroy(self) -> None:
        self._job.cancel()
        if self._job.run:
            wait([self._future], LET_GO_SECONDS)
        super().destroy()

    def _stop(self) -> None:
        if self._job.run:
            self._job.cancel()
        else:
            self.app.home()

    def _refresh(self) -> None:
        job = self._job
        if self._future.done():
            self._finish()
            return
        in_view = not self.app.window.is_aside
        if in_view and not self._was_in_view:  # the user has called the window up
            job.requests.pause = True
            self.focus_force()
        elif in_view and not job.paused:
            self.app.window.step_aside()
        self._was_in_view = in_view and job.paused
        status = job.status()
        self._warnings.configure(text="\n".join(map(words.sentence, job.warnings)))
        self._wins.configure(text=status.headline)
        self._bar.configure(value=status.share or 0)
        title = f"Charlatan: {'paused' if job.paused else status.headline}"
        if title != self.app.window.title():
            self.app.window.title(title)
        self.app.note_monitors(job.last_shots)
        self._strip.refresh([] if self._was_in_view else self.app.monitors)
        self.later(RUN_REFRESH_MS, self._refresh)

    def _finish(self) -> None:
        outcome = self._future.exception() or self._future.result()
        if isinstance(outcome, StoppedByUser):
            self.app.home()
        elif isinstance(outcome, Draft):
            self.app.calibrate(outcome)
        else:
            self.app.end(outcome)


COACH_REFRESH_MS = 60


class CoachingPage(Page):
    """The coach at work. The strip and the outlines show its hints, and the window stays aside."""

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
        self.later(COACH_REFRESH_MS, self._refresh)

    def _finish(self) -> None:
        if (error := self._future.exception()) and not isinstance(error, StoppedByUser):
            self.app.end(error)
        elif not error and (draft := self._future.result()):
            self.app.calibrate(draft)
        else:
            self._go_home()

    def _go_home(self) -> None:
        if self._job.finished:
            game, played = self._job.finished
            self.app.show(ReviewPage(self.app, game, lambda: played.board(game)))
        else:
            self.app.home(" ".join(map(words.sentence, self._job.warnings)))
