"""The part of the home page that says how far to play."""

import tkinter as tk
from tkinter import ttk

from bot.app import theme, words
from bot.app.goal import Aim, Goal
from bot.app.pages.page import Page
from bot.app.theme import px
from bot.engine.events import LARGEST_COUNT
from bot.games import registry
from bot.runs import history
from solver.errors import BadInput


class GoalForm(ttk.Frame):
    """It follows the game in sight, until the user makes a choice."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.body)
        self._page = page
        self._game = ""
        self._count: int | None = None
        self._touched = False
        self._unfinished: history.History | None = None
        self._aim = tk.StringVar(self, Aim.ACHIEVEMENT)
        self._no_cheat = tk.BooleanVar(self)
        self._achievement = self._choice(self, Aim.ACHIEVEMENT)
        self._achievement.grid(row=0, column=0, sticky="w")
        line = ttk.Frame(self)
        line.grid(row=1, column=0, sticky="w")
        some = self._choice(line, Aim.WINS)
        page.caption(some, "A number of &wins:")
        some.pack(side="left")
        self._wins = ttk.Spinbox(line, from_=1, to=LARGEST_COUNT, width=5, font=theme.BODY)
        self._wins.set(1)
        self._wins.pack(side="left", padx=px(8))
        for event in ("<Button-1>", "<Key-Up>", "<Key-Down>", *(f"<Key-{n}>" for n in range(10))):
            self._wins.bind(event, lambda _: some.invoke())
        self._resume = self._choice(self, Aim.RESUME)
        self._resume.grid(row=2, column=0, sticky="w")
        self._switch = ttk.Checkbutton(
            self, variable=self._no_cheat, command=self._refresh, style="Switch.TCheckbutton"
        )
        page.caption(self._switch, "Without c&heating")
        self._switch.grid(row=1, column=1, sticky="e")
        self.columnconfigure(0, weight=1)
        self._refresh()

    @property
    def no_cheat(self) -> bool:
        return self._no_cheat.get()

    def offer(self, game: str, win_count: int | None) -> None:
        """`game` is empty while none is known."""
        if (game, win_count) != (self._game, self._count):
            self._game, self._count = game, win_count
            self._refresh()

    def chosen(self) -> Goal:
        """Raises `BadInput`."""
        aim, wins = Aim(self._aim.get()), self._wins.get().strip()
        if aim is Aim.RESUME and self._unfinished:
            return Goal(aim, no_cheat=self._unfinished.start.no_cheat)
        if aim is not Aim.WINS:
            return Goal(aim, no_cheat=self.no_cheat)
        if not (wins.isdecimal() and len(wins) < len(str(LARGEST_COUNT)) and int(wins)):
            raise BadInput("the number of wins must be a whole number, from 1 up")
        return Goal(aim, int(wins), self.no_cheat)

    def _choice(self, parent: tk.Misc, aim: Aim) -> ttk.Radiobutton:
        return ttk.Radiobutton(parent, variable=self._aim, value=aim, command=self._touch)

    def _touch(self) -> None:
        self._touched = True

    def _refresh(self) -> None:
        game = registry.load(self._game or next(iter(registry.GAMES)))
        can_cheat = "no_cheat" in game.flags
        honest = can_cheat and self.no_cheat
        left = None if self._count is None else max(game.usual_goal - self._count, 0)
        what = "a win without cheating" if honest else words.counted(game.usual_goal, "win")
        if left is not None and not honest:
            what += f", {left} to go" if left else ", already earned"
        self._page.caption(self._achievement, f"The &achievement: {what}")
        run = history.unfinished(self._game, no_cheat=honest) if self._game else None
        self._unfinished = run
        if run:
            done, goal = run.tally.progress
            so_far = f"{done} of {words.counted(goal or run.goal, 'win')}"
            self._page.caption(self._resume, f"&Go on with the unfinished run: {so_far}")
        offered = {self._achievement: game.has_counter, self._resume: run, self._switch: can_cheat}
        for widget, wanted in offered.items():
            widget.state(["!disabled" if wanted else "disabled"])
            widget.grid() if wanted else widget.grid_remove()
        gone = {Aim.ACHIEVEMENT: not game.has_counter, Aim.RESUME: not run}
        if not self._touched or gone.get(Aim(self._aim.get())):
            earned = left == 0 and not honest
            self._aim.set(Aim.ACHIEVEMENT if game.has_counter and not earned else Aim.WINS)
