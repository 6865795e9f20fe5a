"""Past runs, and what can be done with one: its report, its bug report, and going on."""

from functools import partial
from pathlib import Path

from bot.app import words
from bot.app.pages.page import Page
from bot.app.play_job import Aim, Goal
from bot.app.shell import Shell
from bot.app.table import Table
from bot.errors import CouldNot
from bot.files import pages
from bot.games import registry
from bot.jobs import bug_report
from bot.runs import history, report
from bot.runs.history import History
from bot.runs.wording import date
from solver.errors import BadInput


def open_report(run: Path) -> str:
    page = report.write(run, lambda warning: None)
    return f"Opened {page}" if pages.show(page) else f"Open this in a browser: {page}"


def saved_and_shown(bundle: Path) -> str:
    """The user sees what a bug report holds before they send it."""
    try:
        return f"Saved {bundle}. See every picture in it before you send it: {open_report(bundle)}"
    except (CouldNot, BadInput):  # it holds no run
        return f"Saved {bundle}"


class RunsPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.head("Runs", "Reading…")
        widths = {"Began": 125, "Game": 160, "Wins": 80, "Ending": 150}
        self._table = Table[History](self.body, widths, self._choose)
        self._table.pack(fill="both", expand=True)
        self.default_button("Close", app.home)
        self.button("Open the &report", self._open)
        self.button("Save a &bug report", self._save)
        self._go_on = self.button("&Go on", lambda: None)
        self._go_on.state(["disabled"])
        self.when_done(app.thinking_worker.submit(_all), self._show)

    def _show(self, found: tuple[list[History], set[Path]]) -> None:
        runs, self._resumable = found
        self.remark("There is no run yet.")
        self._table.show(
            [(r, (date(r.began), registry.GAMES[r.start.game], r.wins, r.ending[0])) for r in runs]
        )

    def _choose(self, run: History) -> None:
        self.remark(words.sentence(run.ending[1]))
        goal = Goal(Aim.RESUME, no_cheat=run.start.no_cheat, game=run.start.game)
        self._go_on.configure(command=partial(self.app.play, goal))
        self._go_on.state(["!disabled" if run.folder in self._resumable else "disabled"])

    def _open(self) -> None:
        if run := self._table.chosen:
            self.when_done(self.app.thinking_worker.submit(open_report, run.folder), self.remark)

    def _save(self) -> None:
        if run := self._table.chosen:
            self.remark("Saving…")
            save = partial(bug_report.save, bug_report.usual_path(), run.folder, run.ending[1])
            self.when_done(
                self.app.screen_worker.submit(lambda: saved_and_shown(save())), self.remark
            )


def _all() -> tuple[list[History], set[Path]]:
    runs = list(history.latest_first(lambda warning: None))
    kinds = {(run.start.game, run.start.no_cheat) for run in runs}
    unfinished = (history.unfinished(game, no_cheat=no_cheat) for game, no_cheat in kinds)
    return runs, {run.folder for run in unfinished if run}
