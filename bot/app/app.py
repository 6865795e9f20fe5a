"""What the pages share: the window, the preferences, two workers, and the ways between them."""

import os
import signal
import tkinter as tk
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from string import ascii_lowercase
from tkinter import ttk

from bot.app import preferences, sightings
from bot.app.drafts import Draft, Sample
from bot.app.goal import Goal
from bot.app.pages.calibration import CalibrationPage
from bot.app.pages.ending import EndingPage
from bot.app.pages.home import HomePage
from bot.app.pages.options import OptionsPage
from bot.app.pages.page import Page
from bot.app.pages.playing import PlayingPage
from bot.app.pages.screenshot import ScreenshotPage
from bot.app.session import Session
from bot.app.window import Window
from bot.desktop.locks import DisplayLock
from bot.engine.game_picture import Screenshot
from bot.errors import CouldNot, Exit
from bot.run import Result
from templates.pixels import Pixels

KEYS = ("Return", "Escape", "Control-o", "Control-v", *(f"Alt-{key}" for key in ascii_lowercase))


class App:
    def __init__(self) -> None:
        # Before there is a window: it might hide the game, and opening the screen is what makes
        # Windows give this process true pixels.
        shots = sightings.capture_if_possible()
        self.window = window = Window()
        self.monitors = [window.screen]
        self.note_monitors(shots)
        self.preferences = preferences.load()
        self.screen_worker = ThreadPoolExecutor(max_workers=1)
        """For all that opens the desktop, which only one job may have at a time."""
        self.thinking_worker = ThreadPoolExecutor(max_workers=1)
        self.clear_shots = shots
        """The screen with none of our windows on it, until the home page has looked at that."""
        self.sighting: sightings.Sighting | None = None
        self.likely_game: str | None = None
        """The last one seen."""
        self.page: Page = HomePage(self)
        self.page.pack(fill="both", expand=True)
        for key in KEYS:
            window.bind(f"<{key}>", partial(self._press, key))
        window.bind("<KP_Enter>", partial(self._press, "Return"))
        window.protocol("WM_DELETE_WINDOW", self.close)
        window.createcommand("::tk::mac::Quit", self.close)
        window.report_callback_exception = lambda kind, error, trace: self.end(error)
        window.open_on(self.monitors[0])

    def home(self, notice: str = "") -> None:
        self.show(HomePage(self, notice))

    def options(self) -> None:
        self.show(OptionsPage(self))

    def screenshot(self, load: Callable[[], Pixels] | None, no_cheat: bool) -> None:
        self.show(ScreenshotPage(self, load, no_cheat))

    def calibrate(self, source: Sequence[Screenshot] | Sample | Draft) -> None:
        self.show(CalibrationPage(self, source))

    def calibrate_from_screen(self) -> None:
        def begin(shots: list[sightings.Shot]) -> None:
            self.sighting, self.clear_shots = None, shots
            self.calibrate([shot.screenshot for shot in shots])

        self.window.step_aside()
        self.page.when_done(
            self.screen_worker.submit(sightings.capture_once_clear), begin, self.end
        )

    def play(self, goal: Goal) -> None:
        self.window.step_aside()
        self.show(
            PlayingPage(self, Session(goal, self.preferences, self.likely_game)), forward=False
        )

    def end(self, outcome: Result | BaseException) -> None:
        self.show(EndingPage(self, outcome, self.page.session))
        self.window.bell()

    def note_monitors(self, shots: Sequence[sightings.Shot]) -> None:
        self.monitors = [shot.monitor for shot in shots if not shot.hosted] or self.monitors

    def remember(self, chosen: preferences.Preferences) -> str:
        """Returns what the user should be told of it, if anything."""
        self.preferences, kept = chosen, preferences.save(chosen)
        return f"The damaged file of options is kept as {kept}" if kept else ""

    def close(self) -> None:
        """A run under way stops, with nothing held."""
        self.window.withdraw()
        self.page.destroy()
        # Tk's own way out waits for an open dialog, and Python's waits for the workers.
        os._exit(Exit.DONE)

    def show(self, page: Page, *, forward: bool = True, keep_old: bool = False) -> None:
        old, self.page = self.page, page
        old.pack_forget() if keep_old else old.destroy()
        page.pack(fill="both", expand=True)
        page.focus_set()
        if forward and self.window.state() in ("iconic", "withdrawn"):
            self.window.come_forward()

    def _press(self, key: str, event: "tk.Event[tk.Misc]") -> None:
        if key == "Return" and isinstance(event.widget, ttk.Button):
            event.widget.invoke()
        elif action := self.page.shortcuts.get(key):
            action()


def main(calibrating: Sample | None = None) -> None:
    """Show the app. Closing it, or a signal that would interrupt a command, ends the process.

    If it is open already, that window is brought up and `CouldNot` is raised.
    """
    lock = DisplayLock("app")
    with ExitStack() as stack:
        # A command that wants a place pointed out gets a window of its own for that.
        if not calibrating:
            try:
                stack.enter_context(lock.held())
            except CouldNot:
                lock.knock()
                raise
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
