"""The first page: what is seen, what stands in the way, the goal, and Start."""

from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from bot.app import preferences, survey, theme, words
from bot.app.pages.goal_form import GoalForm
from bot.app.pages.page import Page
from bot.app.pages.screenshot import choose_file
from bot.app.picture import Picture, Scene
from bot.app.play_job import Aim, Goal
from bot.app.shell import Shell
from bot.app.survey import GameRecogniser, MonitorPicture, Recognition
from bot.app.theme import px
from bot.desktop import hotkeys
from bot.files import images
from bot.games import registry
from bot.jobs import doctor
from bot.vision.reading import CutOff
from solver.errors import BadInput
from solver.wording import in_digits

NO_GAME = "Charlatan plays these:"
HIDDEN = "Open a game. If it is in full screen or on a win screen, press Start."
NEW_ART = "If it is in plain view, its art is new: press Calibrate."
OUT_OF_VIEW = "It is open, but out of view. Start brings it to the front."
CUT_OFF = "Bring its whole board into view. If its art is new, press Calibrate."
MAYBE_BEHIND_US = "This window may hide the game. It steps aside when you press Start."
BEHIND_US = "This window lies over the game. It steps aside when you press Start."
KEYS = f"{hotkeys.PAUSE} pauses a run, and {hotkeys.STOP} stops it."


class HomePage(Page):
    def __init__(self, app: Shell, notice: str = "") -> None:
        super().__init__(app)
        self._notice = notice
        self._goal = GoalForm(self)
        self._goal.pack(side="bottom", fill="x", pady=(px(10), 0))
        self._objections = ttk.Frame(self.body)
        self._objections.pack(side="bottom", fill="x")
        self._picture = Picture(self.body)
        self._picture.pack(fill="both", expand=True)
        self.default_button("Start", self._start)
        coach = self.button("Coach &me", lambda: app.coach(self._goal.no_cheat))
        coach.pack(side="right")
        self.button("&Demo", lambda: app.play(Goal(Aim.DEMO)))
        self.button("&Calibrate", app.calibrate_from_screen)
        self.button("&Screenshot", lambda: app.screenshot(None, self._goal.no_cheat))
        self.button("R&uns", app.runs)
        self.button("&Options", app.options)
        self.shortcuts["Control-o"] = self._open
        self.shortcuts["Control-v"] = lambda: app.screenshot(
            images.from_clipboard, self._goal.no_cheat
        )
        del self.shortcuts["Escape"]
        self._goal.offer(app.preferences.game or app.likely_game or "", None)
        self.head("Charlatan", notice or "Looking for a game…")
        Preview(self, self._show)
        self.when_done(app.screen_worker.submit(_objections), self._object)

    def _start(self) -> None:
        try:
            self.app.play(self._goal.chosen())
        except BadInput as error:
            self.complain(error)

    def _open(self) -> None:
        if load := choose_file(self):
            self.app.screenshot(load, self._goal.no_cheat)

    def _show(self, seen: Recognition | None) -> None:
        # Part of one game may well be the whole of another, in art that is new to us.
        is_part = bool(seen and isinstance(seen.result, CutOff) and not seen.may_be_hidden_by_us)
        if is_part or not (seen and seen.game):
            self._show_no_board(seen, is_part)
            return
        self._goal.offer(seen.game, seen.win_count)
        self.app.likely_game, count = seen.game, seen.win_count
        counted = "" if count is None else f" The game counts {in_digits(count, 'win')}."
        self.head(registry.load(seen.game).title, f"Ready to play.{counted} {KEYS}")
        if self._notice:
            self.remark(self._notice, theme.GOOD)
        elif seen.may_be_hidden_by_us:
            self.remark(BEHIND_US, theme.DOUBT)
        elif not seen.reads:
            self.remark(words.sentence(seen.result), theme.DOUBT)
        self._picture.show(
            Scene(seen.shot.image, None if seen.may_be_hidden_by_us else seen.result)
        )

    def _show_no_board(self, seen: Recognition | None, is_part: bool) -> None:
        app, hidden = self.app, seen and seen.shot.hidden_game
        if hidden and hidden in app.preferences.games():
            app.likely_game = hidden
            self.head(registry.load(hidden).title, self._notice or OUT_OF_VIEW)
            self._picture.show(None, "Its picture shows here while it is in view.")
        else:
            advice = CUT_OFF if is_part else f"{HIDDEN} {NEW_ART}"
            if seen and seen.may_be_hidden_by_us:
                advice = MAYBE_BEHIND_US
            self.head("No game in sight", self._notice or advice)
            titles = [registry.load(game).title for game in app.preferences.games()]
            self._picture.show(None, "\n".join([NO_GAME, *titles]))
        self._goal.offer(app.preferences.game or app.likely_game or "", None)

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
    with hotkeys.listening(lambda: None, lambda: None, (), lambda warning: None) as warnings:
        findings += [doctor.Finding("keys", doctor.Health.WARNING, each) for each in warnings]
    return [finding for finding in findings if finding.health is not doctor.Health.OK]


# Keeps the home page's picture of the game up to date, though our own window may lie over it.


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
