"""A run under way. The strip shows it; the window waits in the task bar, for the keyboard."""

from concurrent.futures import wait
from tkinter import ttk

from bot.app import theme
from bot.app.drafts import Draft
from bot.app.pages.page import Page
from bot.app.play_job import PlayJob
from bot.app.shell import Shell
from bot.app.strip import Strip
from bot.app.theme import px
from bot.desktop import hotkeys
from bot.errors import StoppedByUser

REFRESH_MS = 150
LET_GO_SECONDS = 5


class PlayingPage(Page):
    def __init__(self, app: Shell, job: PlayJob) -> None:
        super().__init__(app)
        self.head("Paused", f"The game is yours until you go on, here or with {hotkeys.PAUSE}.")
        self.job = self._job = job
        self._was_in_view = False
        self._strip = Strip(self, job)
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
        self._wins.configure(text=status.headline)
        self._bar.configure(value=status.share or 0)
        title = f"Charlatan: {'paused' if job.paused else status.headline}"
        if title != self.app.window.title():
            self.app.window.title(title)
        self.app.note_monitors(job.last_shots)
        self._strip.refresh([] if self._was_in_view else self.app.monitors)
        self.later(REFRESH_MS, self._refresh)

    def _finish(self) -> None:
        outcome = self._future.exception() or self._future.result()
        if isinstance(outcome, StoppedByUser):
            self.app.home()
        elif isinstance(outcome, Draft):
            self.app.calibrate(outcome)
        else:
            self.app.end(outcome)
