"""The part of the home page that says how far to play."""

import tkinter as tk
from tkinter import ttk

from bot.app import theme
from bot.app.pages.page import Page
from bot.app.play_job import Aim, Goal
from bot.app.theme import px
from bot.engine.events import LARGEST_COUNT
from bot.games import registry
from bot.runs import history
from solver.errors import BadInput
from solver.wording import in_digits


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
        self._achievement = self._choice(self, Aim.ACHIEVEMENT)
        self._no_cheat = self._choice(self, Aim.NO_CHEAT)
        page.caption(self._no_cheat, "The achievement for a win without c&heating")
        line = ttk.Frame(self)
        some = self._choice(line, Aim.WINS)
        page.caption(some, "A number of &wins:")
        some.configure(command=self._ask_for_number)
        some.pack(side="left")
        self._wins = ttk.Spinbox(line, from_=1, to=LARGEST_COUNT, width=5, font=theme.BODY)
        self._wins.set(1)
        self._wins.pack(side="left", padx=px(8))
        for event in ("<Button-1>", "<Key-Up>", "<Key-Down>", *(f"<Key-{n}>" for n in range(10))):
            self._wins.bind(event, lambda _: self._choose_wins())
        self._resume = self._choice(self, Aim.RESUME)
        for row, choice in enumerate((self._achievement, self._no_cheat, line, self._resume)):
            choice.grid(row=row, sticky="w")
        self._refresh()

    @property
    def no_cheat(self) -> bool:
        return self._aim.get() == Aim.NO_CHEAT

    def offer(self, game: str, win_count: int | None) -> None:
        """`game` is empty while none is known."""
        if (game, win_count) != (self._game, self._count):
            self._game, self._count = game, win_count
            self._refresh()

    def chosen(self) -> Goal:
        """Raises `BadInput`."""
        aim, wins = Aim(self._aim.get()), self._wins.get().strip()
        if aim is Aim.RESUME and self._unfinished:
            start = self._unfinished.start
            return Goal(aim, no_cheat=start.no_cheat, game=start.game)
        if aim is not Aim.WINS:
            return Goal(aim, no_cheat=self.no_cheat, game=self._game)
        if not (wins.isdecimal() and len(wins) < len(str(LARGEST_COUNT)) and int(wins)):
            raise BadInput("the number of wins must be a whole number, from 1 up")
        return Goal(aim, int(wins), game=self._game)

    def _choice(self, parent: tk.Misc, aim: Aim) -> ttk.Radiobutton:
        return ttk.Radiobutton(parent, variable=self._aim, value=aim, command=self._touch)

    def _touch(self) -> None:
        self._touched = True

    def _choose_wins(self) -> None:
        self._aim.set(Aim.WINS)
        self._touch()

    def _ask_for_number(self) -> None:
        self._touch()
        self._wins.focus_set()
        self._wins.selection_range(0, "end")

    def _refresh(self) -> None:
        game = registry.load(self._game or next(iter(registry.GAMES)))
        left = None if self._count is None else max(game.usual_goal - self._count, 0)
        what = in_digits(game.usual_goal, "win")
        if left is not None:
            what += f", {left} to go" if left else ", already earned"
        self._page.caption(self._achievement, f"The &achievement for {what}")
        # A game that is minimised is not known yet, and its run should still be offered.
        runs = map(history.unfinished, [self._game] if self._game else registry.GAMES)
        run = self._unfinished = next(filter(None, runs), None)
        if run:
            done, goal = run.tally.progress
            so_far = f"{done} of {in_digits(goal or run.goal, 'win')}"
            self._page.caption(self._resume, f"&Go on with the unfinished run: {so_far}")
        offered = {
            self._achievement: game.has_counter,
            self._no_cheat: game.takes("no_cheat"),
            self._resume: bool(run),
        }
        for choice, wanted in offered.items():
            choice.state(["!disabled" if wanted else "disabled"])
            choice.grid() if wanted else choice.grid_remove()
        gone = [str(choice["value"]) for choice, wanted in offered.items() if not wanted]
        if not self._touched or self._aim.get() in gone:
            self._aim.set(Aim.ACHIEVEMENT if game.has_counter and left != 0 else Aim.WINS)
