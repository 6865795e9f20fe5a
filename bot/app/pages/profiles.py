"""The stored profiles, to export, import or undo."""

from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog

from bot.app import words
from bot.app.pages.page import Page
from bot.app.shell import Shell
from bot.app.table import Table
from bot.games import registry
from bot.jobs import profiles
from bot.jobs.profiles import Listed
from bot.runs.wording import date

KINDS = [("Profiles", ".json"), ("All files", "*")]


class ProfilesPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.head("Profiles")
        widths = {"Game": 170, "Name": 90, "Changed": 125, "Holds": 150}
        self._table = Table[Listed](self.body, widths)
        self._table.pack(fill="both", expand=True)
        self.shortcuts["Escape"] = self.default_button("Close", app.options).invoke
        self.button("&Undo its last change", self._undo)
        self.button("&Export…", self._export)
        self.button("&Import…", self._import)
        self._do(lambda: "Each is one edition of a game, as you have taught it.")

    def _do(self, job: Callable[[], str]) -> None:
        def show(done: tuple[str, list[Listed]]) -> None:
            self.remark(words.sentence(done[0]))
            self._table.show(
                [(p, (registry.GAMES[p.game], p.name, date(p.changed), p.holds)) for p in done[1]]
            )

        self.when_done(
            self.app.thinking_worker.submit(lambda: (job(), [*profiles.listing()])), show
        )

    def _undo(self) -> None:
        if chosen := self._table.chosen:
            self._do(lambda: profiles.undo(chosen.game, chosen.name).words)

    def _export(self) -> None:
        if (chosen := self._table.chosen) and (
            file := filedialog.asksaveasfilename(
                parent=self, title="Export - Charlatan", initialfile=chosen.path.name
            )
        ):
            self._do(lambda: profiles.export(chosen.game, chosen.name, Path(file)).words)

    def _import(self) -> None:
        if file := filedialog.askopenfilename(
            parent=self, title="Import - Charlatan", filetypes=KINDS
        ):
            self._do(lambda: profiles.import_from(Path(file), None).words)
