"""The app: which page is shown, its keys, and how it starts and ends."""

import os
import signal
import tkinter as tk
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from tkinter import ttk

from bot.app import survey
from bot.app.coach_job import CoachJob
from bot.app.drafts import Draft, Sample
from bot.app.pages.at_work import CoachingPage, PlayingPage
from bot.app.pages.calibration import CalibrationPage
from bot.app.pages.ending import EndingPage
from bot.app.pages.home import HomePage
from bot.app.pages.options import OptionsPage
from bot.app.pages.page import Page
from bot.app.pages.pictures import PicturesPage
from bot.app.pages.profiles import ProfilesPage
from bot.app.pages.runs import RunsPage
from bot.app.pages.screenshot import ScreenshotPage
from bot.app.play_job import Goal, PlayJob
from bot.app.shell import Shell
from bot.app.window import Window
from bot.desktop.locks import DisplayLock
from bot.engine.game_picture import Screenshot
from bot.errors import AlreadyOpen, CouldNot, Exit
from bot.jobs.run import Result
from templates.geometry import Point
from templates.pixels import Pixels

LETTERS = [f"Alt-{letter}" for letter in ascii_lowercase]
KEYS = ("Return", "Escape", "Left", "Right", "Control-o", "Control-v", *LETTERS)


class App(Shell):
    def __init__(self) -> None:
        super().__init__()
        window = self.window
        self.page: Page = HomePage(self)
        self.page.pack(fill="both", expand=True)
        for key in KEYS:
            window.bind(f"<{key}>", partial(self._press, key))
        window.bind("<KP_Enter>", partial(self._press, "Return"))
        window.protocol("WM_DELETE_WINDOW", self.close)
        window.createcommand("::tk::mac::Quit", self.close)
        window.createcommand("::tk::mac::ReopenApplication", window.come_forward)  # the Dock
        window.report_callback_exception = lambda kind, error, trace: self.end(error)
        window.open_on(self.monitors[0])

    def home(self, notice: str = "") -> None:
        self.show(HomePage(self, notice))

    def options(self) -> None:
        self.show(OptionsPage(self))

    def screenshot(self, load: Callable[[], Pixels] | None, no_cheat: bool) -> None:
        self.show(ScreenshotPage(self, load, no_cheat))

    def pictures(self, folder: Path, answers: Path | None = None, notice: str = "") -> None:
        self.show(PicturesPage(self, folder, answers, notice))

    def runs(self) -> None:
        self.show(RunsPage(self))

    def profiles(self) -> None:
        self.show(ProfilesPage(self))

    def calibrate(
        self,
        source: Sequence[Screenshot] | Sample | Draft,
        clicked: Point | None = None,
        then: Callable[[str], None] | None = None,
    ) -> None:
        self.show(CalibrationPage(self, source, clicked, then or self.home))

    def calibrate_from_screen(self) -> None:
        def begin(shots: list[survey.MonitorPicture]) -> None:
            self.calibrate([shot.screenshot for shot in shots])

        self.window.step_aside()
        job = self.screen_worker.submit(survey.capture_to_calibrate, self.preferences.games())
        self.page.when_done(job, begin, self.end)

    def play(self, goal: Goal) -> None:
        self.window.step_aside()
        job = PlayJob(goal, self.preferences, self.likely_game)
        self._replace_page(PlayingPage(self, job))

    def coach(self, no_cheat: bool) -> None:
        self.window.step_aside()
        job = CoachJob(no_cheat, self.preferences, self.likely_game)
        self._replace_page(CoachingPage(self, job))

    def end(self, outcome: Result | BaseException) -> None:
        self.show(EndingPage(self, outcome, self.page.job))
        self.window.bell()

    def close(self) -> None:
        """A run under way stops, with nothing held."""
        self.window.withdraw()
        self.page.destroy()
        # Tk's own way out waits for an open dialog, and Python's waits for the workers.
        os._exit(Exit.DONE)

    def show(self, page: ttk.Frame, *, keep_old: bool = False) -> None:
        assert isinstance(page, Page)
        self._replace_page(page, keep_old=keep_old)
        self.window.come_forward() if self.window.is_aside else self.window.lift_again()

    def _replace_page(self, page: Page, *, keep_old: bool = False) -> None:
        old, self.page = self.page, page
        old.pack_forget() if keep_old else old.destroy()
        page.pack(fill="both", expand=True)
        page.focus_set()

    def _press(self, key: str, event: "tk.Event[tk.Misc]") -> None:
        if key == "Return" and isinstance(event.widget, ttk.Button):
            event.widget.invoke()
        elif action := self.page.shortcuts.get(key):
            action()


def main(calibrating: Sample | None = None) -> None:
    """Show the app. Closing it, or a signal that would interrupt a command, ends the process.

    If it is open already, that window is brought up and `AlreadyOpen` is raised.
    """
    lock = DisplayLock("app")
    with ExitStack() as stack:
        # A command that wants a place pointed out gets a window of its own for that.
        if not calibrating:
            try:
                stack.enter_context(lock.held())
            except CouldNot as refusal:
                lock.knock()
                raise AlreadyOpen(refusal.problem) from None
        app = App()
        if calibrating:
            app.calibrate(calibrating)
        # Tk would swallow a KeyboardInterrupt that was raised inside one of its callbacks.
        for number in signal.valid_signals():
            if signal.getsignal(number) is signal.default_int_handler:
                signal.signal(number, lambda *_: app.close())
        _wake(app.window, None if calibrating else lock)
        app.window.mainloop()


def _wake(window: Window, lock: DisplayLock | None) -> None:
    """Python sees a signal only when Tk calls it. A second launch is noticed then too."""
    window.after(200, _wake, window, lock)
    if lock and lock.take_knock():
        window.come_forward()
