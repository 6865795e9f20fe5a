"""How a run ended, and what to do next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import ttk

from PIL import Image, ImageTk

from bot.app import theme, words
from bot.app.pages.page import Page
from bot.app.pages.review import ReviewPage, tiles
from bot.app.pages.runs import open_report, saved_and_shown
from bot.app.picture import Picture, Scene
from bot.app.play_job import Aim, PlayJob
from bot.app.shell import Shell
from bot.app.theme import px
from bot.engine.feed import Tally
from bot.errors import CouldNot, Exit, Kind, Problem, bug
from bot.files import images
from bot.games.wordle.game import Wordle
from bot.jobs import bug_report
from bot.jobs.run import Result
from bot.runs.rounds import Round
from bot.runs.wording import duration
from solver.errors import BadInput
from solver.wording import in_digits
from templates.pixels import Pixels, side_by_side

VERDICTS = {
    Exit.DONE: ("Done", theme.GOOD, theme.TICK),
    Exit.STOPPED: ("Stopped", theme.DOUBT, theme.BARS),
}
FAILED = ("Failed", theme.BAD, theme.CROSS)


class EndingPage(Page):
    def __init__(self, app: Shell, end: Result | BaseException, job: PlayJob | None) -> None:
        super().__init__(app)
        self.job, run = job, job.run if job else None
        tally, folder = (run.tally, run.folder) if run else (Tally(), None)
        error = end if isinstance(end, BaseException) else None
        if isinstance(end, BaseException):
            problem = end.problem if isinstance(end, CouldNot) else bug(end)
            if isinstance(end, BadInput):
                problem = Problem(Kind.FAILED, str(end))
            end = Result(Exit.COULD_NOT, str(problem), tally, folder, problem=problem)
        verdict, colour, sign = VERDICTS.get(end.status, FAILED)
        failed = end.status not in VERDICTS
        cause, cure = map(words.sentence, end.cause_and_cure if failed else (end.reason, ""))
        app.window.title(f"Charlatan: {verdict.lower()}")
        self.head(verdict, colour=colour)
        self.remark(cause, theme.TEXT)
        self._notes = ttk.Frame(self.body)
        self._notes.pack(side="bottom", fill="x")
        if cure:
            self._note("What to do", colour, theme.STRONG)
            theme.paragraph(self._notes, cure, theme.TEXT)
        for warning in job.warnings if job else ():
            self._note(words.sentence(warning), theme.DOUBT, theme.SMALL)
        self._news = theme.label(self._notes)
        game = run.game if run else None
        played = Round.last_in(end.tally) if isinstance(game, Wordle) else None
        # After a failure in mid-game, the picture says more than the rows do.
        if isinstance(game, Wordle) and played and (played.outcome or not end.frame):
            self.set_icon(theme.badge(sign, colour, px(44)))
            self._show_round(game, played, end.tally)
        elif end.frame and self._show_frame(end.frame):
            self.set_icon(theme.badge(sign, colour, px(44)))
        else:
            self._show_verdict(end.tally, theme.badge(sign, colour, px(132)))

        self.default_button("OK", app.home)
        if end.folder:
            self.button("Open the &report", partial(self._open_report, end.folder))
        if failed:
            # A journal that could be written only in part is still worth sending.
            save = partial(bug_report.save, bug_report.usual_path(), folder, end.reason, error)
            self.button("Save a &bug report", partial(self._offer_bug_report, save))
        unfinished = end.status is not Exit.DONE and end.folder and end.tally.wins
        if job and job.run and unfinished and job.goal.aim is not Aim.DEMO:
            goal = replace(job.goal, aim=Aim.RESUME, game=job.run.game.name)
            self.button("&Go on", partial(app.play, goal))

    def _note(self, text: str, colour: str, face: str) -> ttk.Label:
        note = theme.paragraph(self._notes, text, colour, face)
        note.pack(pady=(px(8), 0))
        return note

    def _show_frame(self, frame: Path) -> bool:
        with suppress(BadInput):
            scene = Scene(images.load(frame))
            picture = Picture(self.body)
            picture.pack(fill="both", expand=True)
            picture.show(scene)
            return True
        return False

    def _show_verdict(self, tally: Tally, badge: Image.Image) -> None:
        middle = ttk.Frame(self.body)
        middle.pack(expand=True)
        self._badge = ImageTk.PhotoImage(badge)
        ttk.Label(middle, image=self._badge).pack(pady=(0, px(16)))
        if tally.goal:
            theme.label(middle, in_digits(tally.wins, "win"), theme.LARGE).pack()
            theme.label(middle, _facts(tally), colour=theme.QUIET).pack()

    def _show_round(self, game: Wordle, played: Round, tally: Tally) -> None:
        def review() -> None:
            page = ReviewPage(self.app, game, lambda: played.board(game), back=self)
            self.app.show(page, keep_old=True)

        middle = ttk.Frame(self.body)
        middle.pack(expand=True)
        size = min(42, 230 // len(played.rows), 300 // len(played.rows[0][0]))
        tiles(middle, played.rows, size).pack(side="left", padx=(0, px(24)))
        beside = ttk.Frame(middle)
        beside.pack(side="left")
        upshot = theme.label(beside, played.upshot(game), theme.TITLE)
        upshot.configure(wraplength=px(260))
        upshot.pack(anchor="w")
        theme.label(beside, in_digits(tally.wins, "win")).pack(anchor="w", pady=(px(8), 0))
        theme.label(beside, _facts(tally), colour=theme.QUIET).pack(anchor="w")
        button = ttk.Button(beside, command=review)
        self.caption(button, "Re&view this game")
        button.pack(anchor="w", pady=(px(12), 0))

    def _open_report(self, folder: Path) -> None:
        self.when_done(self.app.thinking_worker.submit(open_report, folder), self._tell)

    def _offer_bug_report(self, save: Callable[..., Path]) -> None:
        """With no game to crop it to, the screen goes in only once the user has seen it."""
        if not (self.job and self.job.last_shots) or self.job.has_found_game:
            self._save_bug_report(save)
            return
        screen = side_by_side([shot.image for shot in self.job.last_shots])

        def answer(include: bool) -> None:
            self._save_bug_report(partial(save, screen if include else None))

        self.app.show(ScreenQuestion(self, screen, answer), keep_old=True)

    def _save_bug_report(self, save: Callable[[], Path]) -> None:
        self.when_done(self.app.screen_worker.submit(lambda: saved_and_shown(save())), self._tell)

    def _tell(self, news: str) -> None:
        self._news.destroy()
        self._news = self._note(news, theme.ACCENT, theme.SMALL)


def _facts(tally: Tally) -> str:
    facts = [f"{duration(tally.seconds)} of play"] if tally.seconds else []
    facts += [f"{tally.seconds_a_win:.1f} s a win"] if tally.wins else []
    if tally.is_count_read:
        facts.append(f"the game counts {tally.win_count}")
    return "  ·  ".join(facts)


# Shows a picture of the whole screen, and asks whether it may go into a bug report.


WHY = (
    "No game was found, so this is your whole screen, at full size in the report. It helps us see "
    "why. Leave it out if it shows anything private."
)


class ScreenQuestion(Page):
    """It stands in for the page that asked, and gives way to it again."""

    def __init__(self, asker: Page, screen: Pixels, on_answer: Callable[[bool], None]) -> None:
        super().__init__(app := asker.app)
        self._asker, self._on_answer, self.job = asker, on_answer, asker.job
        self.head("Include this picture?", WHY)
        picture = Picture(self.body)
        picture.pack(fill="both", expand=True)
        picture.show(Scene(screen))
        self.default_button("Leave it out", partial(self._answer, False))
        self.button("&Include it", partial(self._answer, True))
        self.shortcuts["Escape"] = self.button("Cancel", partial(app.show, self._asker)).invoke

    def _answer(self, include: bool) -> None:
        self.app.show(self._asker)
        self._on_answer(include)
