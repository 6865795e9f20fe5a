"""The first page: what is seen, what stands in the way, the goal, and Start."""

from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from bot import doctor
from bot.app import placing, preferences, sightings, theme, words
from bot.app.goal import Aim, Goal
from bot.app.pages.goal_form import GoalForm
from bot.app.pages.page import Page
from bot.app.pages.screenshot import choose_file
from bot.app.picture import Picture, Scene
from bot.app.sightings import GameFinder, Sighting
from bot.app.theme import px
from bot.files import images
from bot.games import registry
from solver.errors import BadInput

if TYPE_CHECKING:
    from bot.app.app import App

SEARCH_MS = 1500
NO_GAME = (
    "Open MOLEK-SYNTEZ solitaire, SHENZHEN I/O solitaire or Wordle,\nand it will show up here."
)
HIDDEN = "If its art is new, press Calibrate. If it is behind this window, press Start."


class HomePage(Page):
    def __init__(self, app: "App", notice: str = "") -> None:
        super().__init__(app)
        self._notice = notice
        self._finder: GameFinder | None = None
        self._goal = GoalForm(self)
        self._goal.pack(side="bottom", fill="x", pady=(px(10), 0))
        self._objections = ttk.Frame(self.body)
        self._objections.pack(side="bottom", fill="x")
        self._picture = Picture(self.body)
        self._picture.pack(fill="both", expand=True)
        self.default_button("Start", self._start)
        self.button("&Demo", lambda: app.play(Goal(Aim.DEMO)))
        self.button("&Calibrate", app.calibrate_from_screen)
        self.button("&Screenshot", lambda: app.screenshot(None, self._goal.no_cheat))
        self.button("&Options", app.options)
        self.shortcuts["Control-o"] = self._open
        self.shortcuts["Control-v"] = lambda: app.screenshot(
            images.from_clipboard, self._goal.no_cheat
        )
        del self.shortcuts["Escape"]
        self._show(app.sighting)
        if app.clear_shots:
            self.head("Charlatan", notice or "Looking for a game…")
        self._capture()
        self.when_done(app.screen_worker.submit(_objections), self._object)

    def _start(self) -> None:
        try:
            self.app.play(self._goal.chosen())
        except BadInput as error:
            self.complain(error)

    def _open(self) -> None:
        if load := choose_file(self):
            self.app.screenshot(load, self._goal.no_cheat)

    def _capture(self) -> None:
        app = self.app
        shots, app.clear_shots = app.clear_shots, []
        if shots:
            self._read(shots)
        elif app.window.winfo_viewable():
            capture = partial(sightings.capture_if_possible, without=app.window.box)
            self.when_done(app.screen_worker.submit(capture), self._read)
        else:
            self.later(SEARCH_MS, self._capture)

    def _read(self, shots: list[sightings.Shot]) -> None:
        self.app.note_monitors(shots)
        self.when_done(self.app.thinking_worker.submit(partial(self._search, shots)), self._see)

    def _search(self, shots: list[sightings.Shot]) -> Sighting | None:
        self._finder = self._finder or GameFinder(self.app.preferences, self.app.likely_game)
        return self._finder.best(shots) if shots else None

    def _see(self, seen: Sighting | None) -> None:
        """A board that now lies behind this window is taken to be still there."""
        app, old = self.app, self.app.sighting
        behind = old and old.board and placing.overlap(old.board, app.window.box)
        if seen is not old and not (behind and not (seen and seen.reads)):
            app.sighting = seen
            self._show(seen)
        self.later(SEARCH_MS, self._capture)

    def _show(self, seen: Sighting | None) -> None:
        name = (seen and seen.game) or self.app.preferences.game
        self._goal.offer(name, seen.win_count if seen else None)
        if not (seen and seen.game):
            self.head("No game in sight", self._notice or HIDDEN)
            self._picture.show(None, NO_GAME)
            return
        self.app.likely_game, count = seen.game, seen.win_count
        counted = "" if count is None else f" The game counts {words.counted(count, 'win')}."
        self.head(registry.load(seen.game).title, f"Ready to play.{counted}")
        if self._notice:
            self.remark(self._notice, theme.GOOD)
        elif not seen.reads:
            self.remark(words.sentence(seen.result), theme.DOUBT)
        self._picture.show(Scene(seen.shot.image, seen.result))

    def _object(self, findings: list[doctor.Finding]) -> None:
        for finding in findings:
            vital = finding.health is doctor.Health.FAILED
            subject = f"{finding.check} " if finding.detail.startswith("is ") else ""
            text = f"{words.sentence(subject + finding.detail)} {words.sentence(finding.cure)}"
            colour = theme.BAD if vital else theme.DOUBT
            theme.paragraph(self._objections, text, colour, theme.SMALL).pack(pady=(px(6), 0))


def _objections() -> list[doctor.Finding]:
    # The user's hand is on the mouse, which would fail the test of the pointer.
    findings = list(doctor.examine(move_pointer=False))
    preferences.load(
        lambda problem: findings.append(
            doctor.Finding("options", doctor.Health.WARNING, problem.cause, problem.cure)
        )
    )
    return [finding for finding in findings if finding.health is not doctor.Health.OK]
