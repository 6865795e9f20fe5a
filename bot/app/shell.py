"""What the pages share: the window, the preferences, two workers, and the ways between pages."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tkinter import ttk

from bot.app import preferences, survey
from bot.app.drafts import Draft, Sample
from bot.app.play_job import Goal
from bot.app.window import Window
from bot.engine.game_picture import Screenshot
from bot.jobs.run import Result
from templates.geometry import Point
from templates.pixels import Pixels


class Shell(ABC):
    """No page knows another: `App` says which page each way leads to."""

    def __init__(self) -> None:
        # Before there is a window: it might hide the game, and opening the screen is what makes
        # Windows give this process true pixels.
        self.first_shots = survey.capture_if_possible()
        """The screen before our window opened, until the home page has looked at that."""
        self.window = Window()
        self.monitors = [self.window.screen]
        self.note_monitors(self.first_shots)
        self.preferences = preferences.load()
        self.screen_worker = ThreadPoolExecutor(max_workers=1)
        """For all that opens the desktop, which only one job may have at a time."""
        self.thinking_worker = ThreadPoolExecutor(max_workers=1)
        self.likely_game: str | None = None
        """The last one seen."""

    def note_monitors(self, shots: Sequence[survey.MonitorPicture]) -> None:
        self.monitors = [shot.monitor for shot in shots if not shot.hosted] or self.monitors

    def remember(self, chosen: preferences.Preferences) -> str:
        """Returns what the user should be told of it, if anything."""
        self.preferences, kept = chosen, preferences.save(chosen)
        return f"The damaged file of options is kept as {kept}" if kept else ""

    @abstractmethod
    def show(self, page: ttk.Frame, *, keep_old: bool = False) -> None: ...

    @abstractmethod
    def home(self, notice: str = "") -> None: ...

    @abstractmethod
    def options(self) -> None: ...

    @abstractmethod
    def screenshot(self, load: Callable[[], Pixels] | None, no_cheat: bool) -> None: ...

    @abstractmethod
    def pictures(self, folder: Path, answers: Path | None = None, notice: str = "") -> None: ...

    @abstractmethod
    def runs(self) -> None: ...

    @abstractmethod
    def profiles(self) -> None: ...

    @abstractmethod
    def calibrate(
        self,
        source: Sequence[Screenshot] | Sample | Draft,
        clicked: Point | None = None,
        then: Callable[[str], None] | None = None,
    ) -> None:
        """`clicked` is a card to correct. `then` is given a notice, and shows the next page."""

    @abstractmethod
    def calibrate_from_screen(self) -> None: ...

    @abstractmethod
    def play(self, goal: Goal) -> None: ...

    @abstractmethod
    def coach(self, no_cheat: bool) -> None: ...

    @abstractmethod
    def end(self, outcome: Result | BaseException) -> None: ...
